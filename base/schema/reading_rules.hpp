#pragma once

#include <cairn/view.hpp>

#include "stream/types.hpp"

// The rules that loading a struct and checking against its schema have in common.
namespace cairn::schema {

using detail::Column;
using detail::Entry;
using detail::MixedIds;
using detail::Value;

/// Fails unless a load under `limits` would take the document, and could unpack its arrays element by element.
Status check_unpacked_limits(View document, const Limits& limits);

/// The root's one anonymous record, if that is all it has beside `$shared`, and it is a reference or no list.
std::optional<Value> sole_value(View root);

struct Elements {
    Column column;
    /// Whether they are the records of a list that could be a struct too.
    bool are_guessed = false;
};

/// The elements of an array, or the records of a list.
Result<Elements> elements_of(const Value& value, MixedIds mixed_ids);
/// The same for the records of a tuple of so many parts.
Result<Elements> parts_of_tuple(Bytes records, std::size_t count);

/// Fails if there are records, but none with a field's id. That is some other value, and not a struct whose fields are
/// all missing.
Status check_has_ids(Bytes records);
/// Whether a map with text keys is stored with them as ids.
bool has_keys_as_ids(const Value& map);

/// The record `id` of a list that starts with `$type`, such as the type's name itself.
Result<Value> find_tagged(const Value& value, std::string_view id);
/// Whether both name integers, or both name reals. A variant's number that is stored under the type name `stored` may
/// then go to the alternative `name`, if no other alternative is of that family.
bool is_same_number_family(std::string_view stored, std::string_view name);

/// The names in "fire | ice". Blank text has none.
std::vector<std::string_view> split_flags(std::string_view text);
/// The bits of flags that are stored as a number.
std::optional<std::int64_t> flag_bits(const Value& number);

Error nameless_flags(const Value& number);
Error found_a_pointer(std::string_view wanted);
Error not_a_pointer(const Value& found);
Error no_shared_objects();
Error no_such_object(std::size_t index, std::size_t count);
Error too_many(std::uint64_t found, std::uint64_t room);
Error too_many_mistakes(std::size_t most);
Error required_but_missing();
Error repeated_key();
Error repeated_id(std::string_view first_id);
/// `nearest` may be empty.
Error unknown_id(std::string_view id, std::string_view nearest);
/// `; did you mean "nearest"?`, or nothing where `nearest` is empty.
std::string suggestion(std::string_view nearest);
/// How to type a `$version`, for advice.
std::string version_record(std::uint32_t version);
Error newer_version(std::uint32_t stored, std::uint32_t current);
Error unsupported_version(std::uint32_t stored, std::uint32_t oldest);

inline constexpr std::string_view retired_id_text = "is retired, so its value is dropped";

} // namespace cairn::schema
