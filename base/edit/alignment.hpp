#pragma once

#include <cairn/merge.hpp>

namespace cairn::edit {

inline constexpr std::size_t unmatched = ~std::size_t{0};

/// Which children of two versions of a list or an array are the same record.
struct Alignment {
    /// For each child of one version, its position in the other, or `unmatched`.
    std::vector<std::size_t> forward;
    std::vector<std::size_t> backward;
    /// For each child of the first version: whether it is matched, but out of order with the rest.
    std::vector<bool> has_moved;
};

/// `key` is the key field's id, or null.
Alignment align(const Node& before, const Node& after, const std::string* key);

/// The key field that applies to the children of the record at `path`, or null.
const std::string* key_for(const std::vector<KeyField>& keys, const RecordPath& path);
/// Whether `key` finds a field at or below `node`, which lies at `path`.
bool is_used(const KeyField& key, const Node& node, RecordPath& path);
/// The value of a record's key field, or null.
const Node* key_of(const Node& record, const std::string* key);
/// What a record is known by among its siblings: its id and its key. Empty where it has neither.
std::string label_of(const Node& record, const std::string* key);

/// Equal for records that have the same id and data.
std::uint64_t fingerprint_of(const Node& record);

bool is_numeric_array(const Node& node);

} // namespace cairn::edit
