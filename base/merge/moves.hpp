#pragma once

#include "merge/merger.hpp"

namespace cairn::edit {

/// Indexes the objects that each side put somewhere new. An object that one side moved and the other changed is then
/// merged at its new place. Any other that would be doubled, lost or brought back becomes a conflict.
void resolve_moves(Merger& merger, Piece& root, const Records& files, Side winner);

} // namespace cairn::edit
