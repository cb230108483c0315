#pragma once

#include <cairn/block_merge.hpp>

#include "edit/item.hpp"

namespace cairn::edit {

enum class Detail : std::uint8_t {
    summary,    ///< With renames, areas and sizes.
    each_record ///< A change for each cell, and a rename as a removal and an addition.
};

std::vector<Change> changes_between(const Item& before, const Item& after, Detail detail);

} // namespace cairn::edit
