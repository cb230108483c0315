#pragma once

#include <cairn/diff.hpp>

#include "diff/grid.hpp"

// Records and areas as people read them.
namespace cairn::edit {

Excerpt excerpt_of(const RecordRef& item);
/// Several records are named by the first. Nothing if there are none.
std::optional<Excerpt> excerpt_of(const Stretch& records);
/// The cells of `rows` under an area of a grid where `rows` has this offset. Nothing if there are none.
std::optional<Excerpt> excerpt_of(const Rows& rows, const Area& area, Offset offset = {});

} // namespace cairn::edit
