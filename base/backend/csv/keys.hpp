#pragma once

#include "backend/csv/fields.hpp"
#include "backend/csv/table_place.hpp"

// The columns that tell a table's rows apart.
namespace cairn::csv {

/// They borrow from a table's leaves.
using KeyColumns = std::vector<const Leaf*>;

/// The key that `named` gives, as in `CsvOptions`, or the declared one. Without either, each field that is named like
/// an identity, the likeliest first. It fails if there is none.
Result<std::vector<KeyColumns>> possible_keys(std::span<const Leaf> leaves, const TablePlace& place,
                                              std::string_view named);

/// Its columns' names, for a message.
std::string name_of(const KeyColumns& key);

} // namespace cairn::csv
