#pragma once

#include <cairn/option_text.hpp>

#include <functional>
#include <memory>

namespace cairn {

/// Where an option's value comes from. Each layer hides those before it.
enum class Layer : std::uint8_t { code, shipped, user, override };

/// What a settings screen needs to show one option. Values are text, as `Config::set` takes them.
struct OptionInfo {
    /// A value of `flags` is any of the `choices`, joined by `|`.
    enum class Kind : std::uint8_t { free, boolean, integer_range, real_range, choice, flags };

    std::string section{};
    std::string name{};
    std::string value{};
    Layer layer = Layer::code;
    /// What `reset` goes back to. Nothing for an option that only the user's file knows.
    std::optional<std::string> default_value{};
    Kind kind = Kind::free;
    double minimum = 0; ///< For ranges.
    double maximum = 0;
    std::vector<std::string> choices{};
    std::string description{};

    /// `Section.Option`, as consoles and overrides take it. A part is in double quotes if it would be misread
    /// otherwise.
    [[nodiscard]] CAIRN_API std::string full_name() const;
};

/// The optional parts of a declaration.
struct OptionDetails {
    /// It becomes the comment above the option when that is created.
    std::string description{};
    /// `Name` or `Section.Name`. They are read where the option itself is absent.
    std::vector<std::string> formerly{};
};

template <class T>
struct Choice {
    std::string label;
    T value;
};

namespace detail {

class Settings;

/// What a declaration makes of some text.
struct Verdict {
    std::optional<std::string> legal_text{}; ///< In its standard spelling.
    bool was_clamped = false;
};

/// One declaration of an option, as the store sees it.
class CAIRN_API Declaration {
public:
    virtual ~Declaration();

    [[nodiscard]] virtual Verdict judge(std::string_view text) const = 0;
    /// Takes `info.value`, which is legal, as the value.
    virtual void adopt() = 0;

    Result<void> set(std::string text) const;

    OptionInfo info;
    std::weak_ptr<Settings> settings;
    std::vector<std::weak_ptr<std::function<void()>>> listeners;
};

template <class T>
class TypedDeclaration : public Declaration {
public:
    explicit TypedDeclaration(T initial) : value(std::move(initial)) {}

    [[nodiscard]] virtual std::string format(const T& any) const = 0;

    T value;
};

template <class T>
class FreeDeclaration : public TypedDeclaration<T> {
public:
    using TypedDeclaration<T>::TypedDeclaration;

    [[nodiscard]] Verdict judge(std::string_view text) const override {
        const std::optional<T> parsed = TextOf<T>::parse(text);
        return parsed ? Verdict{format(*parsed)} : Verdict{};
    }
    void adopt() override { this->value = TextOf<T>::parse(this->info.value).value_or(this->value); }
    [[nodiscard]] std::string format(const T& any) const override { return TextOf<T>::format(any); }
};

/// For a number that is too large for its type: whether it is above zero. Nothing for other text.
CAIRN_API std::optional<bool> overflows_upward(std::string_view text, Type type);

template <class T>
class RangeDeclaration final : public FreeDeclaration<T> {
public:
    RangeDeclaration(T initial, T minimum, T maximum)
        : FreeDeclaration<T>(clamped(initial, minimum, maximum)), minimum_(minimum), maximum_(maximum) {}

    [[nodiscard]] Verdict judge(std::string_view text) const override {
        if (const std::optional<T> number = TextOf<T>::parse(text)) {
            const bool is_outside = *number < minimum_ || *number > maximum_;
            return {this->format(clamped(*number, minimum_, maximum_)), is_outside};
        }
        const std::optional<bool> is_upward = overflows_upward(text, type_of_scalar<T>());
        if (!is_upward) return {};
        return {this->format(*is_upward ? maximum_ : minimum_), true};
    }

private:
    /// Unlike `std::clamp`, it is defined for bounds in the wrong order.
    static T clamped(T number, T minimum, T maximum) {
        if (number < minimum) return minimum;
        return number > maximum ? maximum : number;
    }

    T minimum_;
    T maximum_;
};

template <class T>
class ChoiceDeclaration final : public TypedDeclaration<T> {
public:
    ChoiceDeclaration(T initial, std::vector<Choice<T>> choices)
        : TypedDeclaration<T>(std::move(initial)), choices_(std::move(choices)) {
        for (const Choice<T>& choice : choices_) this->info.choices.push_back(choice.label);
    }

    [[nodiscard]] Verdict judge(std::string_view text) const override {
        Verdict verdict;
        for (const Choice<T>& choice : choices_) {
            if (text == choice.label || (!verdict.legal_text && is_label(text, choice.label)))
                verdict.legal_text = choice.label;
        }
        return verdict;
    }
    void adopt() override {
        for (const Choice<T>& choice : choices_) {
            if (choice.label == this->info.value) this->value = choice.value;
        }
    }
    [[nodiscard]] std::string format(const T& any) const override {
        for (const Choice<T>& choice : choices_) {
            if (choice.value == any) return choice.label;
        }
        return {};
    }

private:
    std::vector<Choice<T>> choices_;
};

} // namespace detail

/// Keeps a callback in place for as long as it lives.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;

private:
    template <class>
    friend class Option;

    std::shared_ptr<std::function<void()>> listener_;
};

/// A declared option. It is parsed when it changes, so `*option` is a plain read, and always a legal value.
/// It stays valid across reloads, and keeps its last value after its `Config` is gone.
template <class T>
class Option {
public:
    /// Moving copies too, so a handle is never empty.
    Option(const Option&) = default;
    Option& operator=(const Option&) = default;
    ~Option() = default;

    const T& operator*() const { return declaration_->value; }
    const T* operator->() const { return &declaration_->value; }

    /// Fails, and changes nothing, if the value isn't legal.
    Result<void> set(const T& value) const { return declaration_->set(declaration_->format(value)); }

    /// Calls `callback` after each real change, whether by the game, an override or an edit of the file.
    Subscription on_change(std::function<void(const T&)> callback) const {
        Subscription subscription;
        subscription.listener_ = std::make_shared<std::function<void()>>(
            [declaration = declaration_, call = std::move(callback)] { call(declaration->value); });
        std::erase_if(declaration_->listeners, [](const auto& listener) { return listener.expired(); });
        declaration_->listeners.push_back(subscription.listener_);
        return subscription;
    }

private:
    friend class Config;
    friend class ConfigChanges;

    explicit Option(std::shared_ptr<detail::TypedDeclaration<T>> declaration) : declaration_(std::move(declaration)) {}

    std::shared_ptr<detail::TypedDeclaration<T>> declaration_;
};

} // namespace cairn
