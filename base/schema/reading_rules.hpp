#pragma once

#include <cairn/detail/function_ref.hpp>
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

/// The elements of an array, or the records of a list that is no struct.
Result<Column> elements_of(const Value& value, MixedIds mixed_ids);
/// Fails unless the records are the parts of a tuple of so many.
Status check_is_tuple(Bytes records, std::size_t count);
/// For the first record of a list that is read as a map. Fails if that is a struct's `$version`, or a `$type`.
Status check_is_no_struct(const Entry& first);

/// Whether two records of one field are harmless: they have different ids, and the same value.
bool agree_under_two_ids(const Entry& one, const Entry& other);

/// Whether it is the null that a salvage puts where a `$version` may have been lost.
bool is_lost_version(const Entry& record);
/// The record that holds a version, under `id` or under one of a base's former names. Failing that, the null that says
/// that it may have been lost.
std::optional<Entry> find_version(Bytes records, std::string_view id,
                                  detail::FunctionRef<bool(std::string_view)> was_id);
/// Whether a struct in `source` that has a version must have its `$version`.
bool refuses_missing_version(MissingVersion option, const Record& source);

/// Fails if there are records, but none with a field's id. That is some other value, and not a struct whose fields are
/// all missing.
Status check_has_ids(Bytes records);
/// Whether a map with text keys is stored with them as ids.
bool has_keys_as_ids(const Value& map);

/// The `$value` of a list that has a tag, or else the tag itself, which is a string.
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
Error too_few(std::uint64_t found, std::uint64_t size);
Error too_many_mistakes(std::size_t most);
Error required_but_missing();
Error repeated_key();
/// `other_id` is that of the field's other record, where that may differ.
Error repeated_id(std::string_view id, std::string_view other_id = {});
Error base_outside_content();
/// `nearest` may be empty.
Error unknown_id(std::string_view id, std::string_view nearest);
/// `; did you mean "nearest"?`, or nothing where `nearest` is empty.
std::string suggestion(std::string_view nearest);
/// How to type a `$version`, for advice.
std::string version_record(std::string_view id, std::uint32_t version);
// `id` is that of the version's record.
Error missing_version(std::string_view id, std::uint32_t current);
Error newer_version(std::string_view id, std::uint32_t stored, std::uint32_t current);
Error unsupported_version(std::string_view id, std::uint32_t stored, std::uint32_t oldest);
Error unknown_base_version(std::string_view id);
Error not_a_version(const Entry& record);

inline constexpr std::string_view retired_id_text = "is retired, so its value is dropped";

} // namespace cairn::schema
