#pragma once

#include <cairn/tree.hpp>

namespace cairn::edit {

/// Why three versions of a list or an array can't safely be merged child by child, if that is so.
/// `key` is the key field's id, or null.
std::optional<std::string> whole_conflict(const Node& base, const Node& ours, const Node& theirs,
                                          const std::string* key);

/// Whether a merge that changed a sequence's length has a new value more often than either side has.
bool repeats_an_addition(const Node& base, const Node& ours, const Node& theirs, const std::vector<Node>& merged);

} // namespace cairn::edit
