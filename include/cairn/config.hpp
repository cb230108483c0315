#pragma once

#include <cairn/file_name.hpp>
#include <cairn/option.hpp>

#include <chrono>

namespace cairn {

struct ConfigOptions {
    /// The game's shipped defaults, which are only read.
    FileName defaults{};
    NoticeSink notices{};
    /// `poll` looks at the disk no more often than this.
    std::chrono::milliseconds poll_interval{250};
    Limits limits{};
    FileSystem* file_system = nullptr;
};

/// Which options a store takes from a command line.
enum class Overrides : std::uint8_t {
    any,   ///< Any `Section.Option`, so they may come before the game asks for its options.
    known, ///< Only those that are in one of its files, or were asked for already. Others are left for another store.
};

namespace detail {
/// Text of any kind is held as a `std::string`.
template <class T>
using OptionType = std::conditional_t<std::is_convertible_v<const T&, std::string_view>, std::string, T>;

using TextCheck = bool (*)(std::string_view);

template <class T>
bool is_readable_as(std::string_view text) {
    return TextOf<T>::parse(text).has_value();
}

struct OptionChange {
    enum class Kind : std::uint8_t { set, reset, remove };

    Kind kind;
    std::string section;
    std::string name;
    std::string text{};
    bool reads_back = true;
};
} // namespace detail

/// Changes that are applied or cancelled together, as by a menu's two buttons. Until `Config::apply`, nothing happens.
class ConfigChanges {
public:
    template <class T>
    void set(std::string_view section, std::string_view name, const T& value) {
        using Value = detail::OptionType<T>;
        add(Kind::set, section, name, detail::TextOf<Value>::format(Value(value)));
        changes_.back().reads_back = detail::is_readable_as<Value>(changes_.back().text);
    }
    template <class T>
    void set(const Option<T>& option, const std::type_identity_t<T>& value) {
        add(Kind::set, option.declaration_->info.section, option.declaration_->info.name,
            option.declaration_->format(value));
    }
    /// Goes back to the shipped value, or else to the code's default.
    void reset(std::string_view section, std::string_view name) { add(Kind::reset, section, name, {}); }
    /// Takes the option out of the user's file.
    void remove(std::string_view section, std::string_view name) { add(Kind::remove, section, name, {}); }

    void cancel() { changes_.clear(); }
    [[nodiscard]] bool empty() const { return changes_.empty(); }

private:
    friend class Config;
    using Kind = detail::OptionChange::Kind;

    void add(Kind kind, std::string_view section, std::string_view name, std::string text) {
        changes_.push_back({kind, std::string(section), std::string(name), std::move(text)});
    }

    std::vector<detail::OptionChange> changes_;
};

/// A player's settings: shipped defaults, under the user's file, under overrides that are never saved.
/// Any text is a name, and ASCII letter case makes no difference. A store and its options belong to one thread at a
/// time.
class CAIRN_API Config {
public:
    /// Always usable: a file that is missing, broken or unreadable gives defaults. Relative names are taken from the
    /// working directory as it is now.
    static Config open(const FileName& file, ConfigOptions options = {});

    /// A store that was moved from is closed: it gives defaults, and changing or saving it fails.
    Config(Config&& other) noexcept;
    Config& operator=(Config&& other) noexcept;
    /// Saves. A failure is a notice.
    ~Config();

    /// Why the user's file, or else the shipped one, can't be used. A user's file that doesn't exist is no fault.
    Result<void> status() const;

    /// The stored value. An option that no file has is created with `fallback`. Bad text is a notice.
    template <class T>
    detail::OptionType<T> get(std::string_view section, std::string_view name, const T& fallback) {
        using Value = detail::OptionType<T>;
        std::optional<Value> value;
        const auto accept = [&value](std::string_view text) {
            value = detail::TextOf<Value>::parse(text);
            return value.has_value();
        };
        const auto default_text = [&fallback] { return detail::TextOf<Value>::format(Value(fallback)); };
        read(section, name, detail::is_readable_as<Value>, accept, default_text);
        return value ? std::move(*value) : Value(fallback);
    }

    /// Ends any override too. Fails, and changes nothing, on a value that a declaration forbids.
    template <class T>
    Result<void> set(std::string_view section, std::string_view name, const T& value) {
        ConfigChanges changes;
        changes.set(section, name, value);
        return apply(changes);
    }
    Result<void> reset(std::string_view section, std::string_view name);
    Result<void> remove(std::string_view section, std::string_view name);
    /// All of them or none, with callbacks only after all are in. On success `changes` is emptied.
    Result<void> apply(ConfigChanges& changes);

    /// Declares an option of any type. A bool or a described enum is known as such to `list`.
    template <class T>
    Option<detail::OptionType<T>> option(std::string_view section, std::string_view name, const T& fallback,
                                         const OptionDetails& details = {}) {
        using Value = detail::OptionType<T>;
        auto declaration = std::make_shared<detail::FreeDeclaration<Value>>(Value(fallback));
        if constexpr (std::is_same_v<T, bool>) declaration->info.kind = OptionInfo::Kind::boolean;
        if constexpr (NamedEnum<T>) {
            declaration->info.kind =
                detail::description<T>.are_flags ? OptionInfo::Kind::flags : OptionInfo::Kind::choice;
            for (const Enumerator<T>& each : enumerators_of<T>()) declaration->info.choices.emplace_back(each.name());
        }
        return declare<Value>(section, name, std::move(declaration), details);
    }

    /// A stored number outside the bounds is read as the nearer one.
    template <detail::Scalar T>
    Option<T> range(std::string_view section, std::string_view name, T fallback, std::type_identity_t<T> minimum,
                    std::type_identity_t<T> maximum, const OptionDetails& details = {}) {
        auto declaration = std::make_shared<detail::RangeDeclaration<T>>(fallback, minimum, maximum);
        declaration->info.kind = std::is_integral_v<T> ? OptionInfo::Kind::integer_range : OptionInfo::Kind::real_range;
        declaration->info.minimum = static_cast<double>(minimum);
        declaration->info.maximum = static_cast<double>(maximum);
        return declare<T>(section, name, std::move(declaration), details);
    }

    /// The file holds the label. `fallback` must be one of the values.
    template <class T>
    Option<detail::OptionType<T>> choice(std::string_view section, std::string_view name, const T& fallback,
                                         std::vector<Choice<detail::OptionType<T>>> choices,
                                         const OptionDetails& details = {}) {
        using Value = detail::OptionType<T>;
        auto declaration = std::make_shared<detail::ChoiceDeclaration<Value>>(Value(fallback), std::move(choices));
        declaration->info.kind = OptionInfo::Kind::choice;
        return declare<Value>(section, name, std::move(declaration), details);
    }

    /// Every option: in the order of the user's file, then of the shipped one, then of the code.
    [[nodiscard]] std::vector<OptionInfo> list() const;

    /// For a console. `full_name` is `Section.Option`, as `OptionInfo::full_name` gives it. An option that nothing
    /// knows is an error.
    Result<OptionInfo> describe(std::string_view full_name) const;
    Result<void> set_text(std::string_view full_name, std::string_view text);

    /// Takes overrides from lines of `Section.Option = value  # comment`, all or none. `source` names them in errors.
    Result<void> override_from_text(std::string_view text, const std::string& source = {});
    /// Takes overrides from words such as `--Video.Width=1280`, with or without the dashes, and returns the others.
    std::vector<std::string> override_from_words(const std::vector<std::string>& words,
                                                 Overrides taken = Overrides::any);

    /// Merges this store's changes into the file as it is now, atomically. Without changes, nothing is written.
    Result<void> save();
    /// Picks up edits to the files, and says whether there were any. Cheap enough for every frame.
    /// A file that is broken, empty or gone, as in the middle of an editor's save, changes no option.
    bool poll();

private:
    explicit Config(std::shared_ptr<detail::Settings> settings);

    void read(std::string_view section, std::string_view name, detail::TextCheck is_readable,
              const std::function<bool(std::string_view)>& accept, const std::function<std::string()>& default_text);
    void enrol(const std::shared_ptr<detail::Declaration>& declaration, const OptionDetails& details);

    template <class T>
    Option<T> declare(std::string_view section, std::string_view name,
                      std::shared_ptr<detail::TypedDeclaration<T>> declaration, const OptionDetails& details) {
        declaration->info.section = section;
        declaration->info.name = name;
        declaration->info.default_value = declaration->format(declaration->value);
        enrol(declaration, details);
        return Option<T>(std::move(declaration));
    }

    std::shared_ptr<detail::Settings> settings_;
};

} // namespace cairn
