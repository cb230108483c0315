#pragma once

#include <cairn/detail/stand_ins.hpp>

#include "stream/scalar.hpp"

#include <map>
#include <set>
#include <vector>

namespace cairn::detail {

struct JsonOrigin {
    /// Notes a number's text, where it decides which float is the nearest, or is not the integer that it was read as.
    void note_real(double number, std::string_view text);
    void add(const JsonOrigin& other);
    /// Call it once all numbers are noted.
    void finish();

    /// Whether the value was a whole number in the text. Only an s_int64 may have come from elsewhere.
    [[nodiscard]] bool is_bare_integer(const Value& value) const;

    /// By the bits of each double that lies just between two floats: the float that its text is nearest to, or nothing
    /// if two texts disagree.
    std::map<std::uint64_t, std::optional<float>> halfway_numbers{};
    /// The bits of each double that is a whole number only by rounding its text.
    std::set<std::uint64_t> rounded_integers{};
    /// The numbers that became an s_int64, outside typed values. They are sorted.
    std::vector<std::int64_t> long_integers{};
    /// Whether any list starts with `$as`.
    bool has_typed_values = false;
};

} // namespace cairn::detail

namespace cairn::stream {

/// The ids of a map's entry, and of a `$member`.
inline constexpr std::string_view entry_key_id = "key";
inline constexpr std::string_view entry_value_id = "value";

/// Whether a JSON key must be stored in a `$member`.
bool needs_member_record(std::string_view key);

struct Member {
    std::string_view key;
    Value value;
};
/// What the record holds, if it is a `$member`.
std::optional<Member> as_member(const Entry& record);

} // namespace cairn::stream
