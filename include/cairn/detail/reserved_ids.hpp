#pragma once

#include <string_view>

// The ids that Cairn gives a meaning to. A struct's own fields never start with `$`.
namespace cairn::detail {

/// Leads the list of a variant or of an object behind a base pointer, and names its type.
inline constexpr std::string_view type_id = "$type";
/// Follows `$type` where the value is no struct.
inline constexpr std::string_view value_id = "$value";
/// A struct's schema version.
inline constexpr std::string_view version_id = "$version";
/// With the name of a base class after it: that base's schema version.
inline constexpr std::string_view base_version_prefix = "$version:";
/// The root's array of shared objects.
inline constexpr std::string_view shared_id = "$shared";
/// The only record of a shared pointer's list: an index into `$shared`.
inline constexpr std::string_view reference_id = "$ref";

/// Names the list that this one starts as a copy of, when a `Content` loads it.
inline constexpr std::string_view base_id = "$base";
/// The instructions of a patch.
inline constexpr std::string_view remove_id = "$remove";
inline constexpr std::string_view replace_id = "$replace";
inline constexpr std::string_view append_id = "$append";
inline constexpr std::string_view before_id = "$before";
inline constexpr std::string_view key_id = "$key";
inline constexpr std::string_view elements_id = "$elements";
inline constexpr std::string_view set_id = "$set";
inline constexpr std::string_view add_id = "$add";
inline constexpr std::string_view multiply_id = "$multiply";
inline constexpr std::string_view cells_id = "$cells";
inline constexpr std::string_view width_id = "$width";
inline constexpr std::string_view if_exists_id = "$if_exists";
inline constexpr std::string_view if_addon_id = "$if_addon";
inline constexpr std::string_view unless_addon_id = "$unless_addon";

/// In the base that a merge makes of two ancestors: marks a list that they disagree on.
inline constexpr std::string_view disputed_id = "$disputed";

/// In a project file: stands for the name of a file, where a path to a record could.
inline constexpr std::string_view file_id = "$file";

/// In JSON: where an editor finds the file's JSON Schema.
inline constexpr std::string_view json_schema_id = "$schema";
/// In JSON: names the type of the `$value` that follows.
inline constexpr std::string_view as_id = "$as";
/// Holds the `key` and the `value` of a JSON object's member whose key can't be an id.
inline constexpr std::string_view member_id = "$member";

/// Whether it holds the schema version of a struct, or of one of its bases.
constexpr bool is_version(std::string_view id) { return id == version_id || id.starts_with(base_version_prefix); }

/// Whether the record describes its list, and so is no field or element of it.
constexpr bool is_reserved(std::string_view id) {
    return id == type_id || is_version(id) || id == shared_id || id == json_schema_id;
}

/// A struct passes over such a record, and a `Content` leaves it out wherever it is.
constexpr bool is_comment(std::string_view id) { return id.starts_with("//"); }

/// Whether a map's key can't be stored as this id. The other instructions have a meaning only in a patch.
constexpr bool has_meaning(std::string_view id) {
    if (!id.starts_with('$')) return is_comment(id);
    return is_reserved(id) || id == value_id || id == reference_id || id == base_id || id == remove_id ||
           id == replace_id || id == append_id || id == before_id || id == key_id || id == as_id || id == member_id;
}

} // namespace cairn::detail
