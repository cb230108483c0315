#pragma once

#include <cairn/error.hpp>

#include <optional>
#include <type_traits>
#include <utility>

namespace cairn {

namespace detail {
/// Prints why a `Result` was read from the wrong side, and aborts.
[[noreturn]] CAIRN_API void abort_on_misuse(const std::optional<Error>& error);

struct Access;
} // namespace detail

/// Success, or an error.
template <>
class [[nodiscard]] Result<void> {
public:
    using value_type = void;
    using error_type = Error;

    Result() = default;
    Result(const Error& error) : error_(error) {}

    [[nodiscard]] bool has_value() const { return !error_; }
    explicit operator bool() const { return has_value(); }

    /// Aborts with the error's message if there is one.
    void value() const {
        if (error_) detail::abort_on_misuse(error_);
    }
    [[nodiscard]] const Error& error() const& {
        if (!error_) detail::abort_on_misuse(error_);
        return *error_;
    }
    [[nodiscard]] Error error() const&& { return error(); }

    template <class Next>
    std::invoke_result_t<Next> and_then(Next&& next) const {
        if (error_) return *error_;
        return std::forward<Next>(next)();
    }
    template <class Change>
    auto transform(Change&& change) const {
        using To = std::remove_cvref_t<std::invoke_result_t<Change>>;
        return and_then([&] {
            if constexpr (std::is_void_v<To>) {
                std::forward<Change>(change)();
                return Result();
            } else {
                return Result<To>(std::forward<Change>(change)());
            }
        });
    }
    template <class Recover>
    Result or_else(Recover&& recover) const {
        return error_ ? Result(std::forward<Recover>(recover)(*error_)) : Result();
    }
    template <class Change>
    Result transform_error(Change&& change) const {
        return or_else(std::forward<Change>(change));
    }

private:
    std::optional<Error> error_;
};

// Xlib defines `Status` as a macro, so the headers spell the type out everywhere else.
#pragma push_macro("Status")
#undef Status
using Status = Result<void>;
#pragma pop_macro("Status")

/// A value or an error, with the member names of `std::expected`. Reading the value of an error aborts with its
/// message, in every build. A temporary gives its value away whole and never lends it, so nothing dangles.
template <class T>
class [[nodiscard]] Result {
public:
    using value_type = T;
    using error_type = Error;

    template <class From = T>
        requires(std::is_convertible_v<From, T> && !std::is_same_v<std::remove_cvref_t<From>, Error> &&
                 !std::is_same_v<std::remove_cvref_t<From>, Result>)
    Result(From&& value) : value_(std::in_place, std::forward<From>(value)) {}
    Result(const Error& error) : status_(error) {}

    [[nodiscard]] bool has_value() const { return status_.has_value(); }
    explicit operator bool() const { return has_value(); }
    [[nodiscard]] const Error& error() const& { return status_.error(); }
    [[nodiscard]] Error error() const&& { return status_.error(); }

    T& value() & {
        status_.value();
        return *value_;
    }
    const T& value() const& {
        status_.value();
        return *value_;
    }
    T value() && { return std::move(value()); }

    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(value()); }

    T* operator->() & { return std::addressof(value()); }
    const T* operator->() const& { return std::addressof(value()); }
    void operator->() const&& = delete;

    template <class Fallback = T>
    T value_or(Fallback&& fallback) const& {
        return has_value() ? value() : static_cast<T>(std::forward<Fallback>(fallback));
    }
    template <class Fallback = T>
    T value_or(Fallback&& fallback) && {
        return has_value() ? std::move(value()) : static_cast<T>(std::forward<Fallback>(fallback));
    }

    template <class Next>
    auto and_then(Next&& next) const& {
        return status_.and_then([&] { return std::forward<Next>(next)(value()); });
    }
    template <class Next>
    auto and_then(Next&& next) && {
        return status_.and_then([&] { return std::forward<Next>(next)(std::move(value())); });
    }
    template <class Change>
    auto transform(Change&& change) const& {
        return status_.transform([&]() -> decltype(auto) { return std::forward<Change>(change)(value()); });
    }
    template <class Change>
    auto transform(Change&& change) && {
        return status_.transform([&]() -> decltype(auto) { return std::forward<Change>(change)(std::move(value())); });
    }
    template <class Recover>
    Result or_else(Recover&& recover) const& {
        return has_value() ? *this : Result(std::forward<Recover>(recover)(error()));
    }
    template <class Recover>
    Result or_else(Recover&& recover) && {
        return has_value() ? std::move(*this) : Result(std::forward<Recover>(recover)(error()));
    }
    template <class Change>
    Result transform_error(Change&& change) const& {
        return or_else(std::forward<Change>(change));
    }
    template <class Change>
    Result transform_error(Change&& change) && {
        return std::move(*this).or_else(std::forward<Change>(change));
    }

private:
    friend struct detail::Access;

    /// `fill` makes the value where it will stay, and returns a `Status`.
    template <class Fill>
    Result(std::in_place_t /*tag*/, Fill&& fill) : status_(std::forward<Fill>(fill)(value_)) {}

    std::optional<T> value_;
    Result<void> status_;
};

} // namespace cairn
