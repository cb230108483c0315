#pragma once

#include "patch/patcher.hpp"

namespace cairn::edit {

inline constexpr std::string_view column_id = "x";
inline constexpr std::string_view row_id = "y";
inline constexpr std::string_view cell_value_id = "value";
inline constexpr std::string_view cell_rows_id = "rows";

/// Carries out a list's `$cells`. The target is a flat sequence with a width, or else an array of rows.
Status set_cells(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules);

} // namespace cairn::edit
