#pragma once

#include <cairn/view.hpp>

namespace cairn::detail {

/// What one call to `decode` may still spend, under its limits.
class CAIRN_API Budget {
public:
    explicit Budget(const Limits& limits) : memory_left_(limits.memory_bytes), expanded_bytes_(limits.expanded_bytes) {}

    [[nodiscard]] CAIRN_INLINE bool take_memory(std::uint64_t bytes) {
        if (bytes > memory_left_) return false;
        memory_left_ -= bytes;
        return true;
    }

    /// Whether unpacking all of `source` element by element stays within the limit. It is measured only once.
    [[nodiscard]] bool allows_unpacking(const Record& source);

private:
    std::uint64_t memory_left_;
    std::uint64_t expanded_bytes_;
    bool allows_unpacking_ = false;
};

/// `skipped` is a value whose type or name is unknown, where the caller allows that. Its holder leaves it out.
enum class Outcome : std::uint8_t { done, skipped, failed };

/// The path from the root to the value being read, as a list that is linked through the stack.
struct Location {
    const Location* parent = nullptr;
    std::string_view id{};
    std::size_t index = 0; ///< Where there is no id.

    /// A link that adds no step, for a reader that works on behalf of another.
    static constexpr Location same_as(const Location& other) { return {&other, {}, no_step}; }
    static constexpr std::size_t no_step = SIZE_MAX - 1;
    /// As the `index`, says that the id is a map's key, so that one notice stands for all the entries.
    static constexpr std::size_t map_key = SIZE_MAX - 2;

    /// Whether it is the step to an element.
    [[nodiscard]] bool is_position() const { return parent != nullptr && id.empty() && index != no_step; }
};

/// All that one call to `decode` tells its caller: the first error, the notices, and the `LoadReport`.
class CAIRN_API Reporter {
public:
    /// `source` is what the root location stands for.
    Reporter(const Record& source, const LoadOptions& options, Budget& budget);
    Reporter(const Reporter&) = delete;
    Reporter& operator=(const Reporter&) = delete;
    ~Reporter();

    [[nodiscard]] bool has_failed() const { return error_.has_value(); }
    /// The result of the whole call.
    Result<void> status(Outcome outcome) const;

    Outcome fail(const Location& location, const Error& error);
    Outcome outcome_of(const Location& location, const Result<void>& status) {
        return status ? Outcome::done : fail(location, status.error());
    }
    Outcome mismatch(const Location& location, const Value& found, Type wanted);
    Outcome too_many(const Location& location, std::size_t found, std::size_t room);
    Outcome too_much_memory(const Location& location);
    /// For a key that its container has already. It is left out if `is_excused`, and otherwise fails.
    Outcome repeated(const Location& location, bool is_excused);
    /// Fails or skips, as the caller chose. `what` is "type" or "enumerator".
    Outcome unknown_name(const Location& location, std::string_view what, const Value& name);
    /// The same for any error that has the code `unknown_name`. Others fail.
    Outcome fail_or_skip(const Location& location, const Error& error);
    /// For a value that turns out to be skipped when pointers may already lead into it.
    Outcome cannot_skip(const Location& location);

    void note_fallback(const Location& location, const Value& name, std::string_view fallback);
    void note_former_name() { ++former_names_; }
    /// Unknown names that were read as another or skipped, so that keys which differed may now be equal.
    [[nodiscard]] std::size_t replaced_names() const { return replaced_names_; }
    /// Former names that were read as the current one, with the same effect.
    [[nodiscard]] std::size_t former_names() const { return former_names_; }

    void note_missing(const Location& location);
    void note_unknown(const Location& location);
    /// Gives a notice, once for all the elements of an array or a map.
    void notify_once(NoticeCode code, const Location& location, std::string_view text);

private:
    struct Seen;

    enum class MapKeys : std::uint8_t { differ, are_alike };

    /// Gives a notice for each element, except to standard error.
    void notify_each(NoticeCode code, const Location& location, std::string_view text);
    void notify(NoticeCode code, const Location& location, std::string_view text) const;
    bool is_first(const Location& location, std::string_view topic, MapKeys map_keys);

    const Record& source_;
    const LoadOptions& options_;
    Budget& budget_;
    std::size_t replaced_names_ = 0;
    std::size_t former_names_ = 0;
    std::optional<Error> error_;
    std::unique_ptr<Seen> seen_;
};

} // namespace cairn::detail
