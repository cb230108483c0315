#pragma once

#include "merge/piece.hpp"

namespace cairn::edit {

/// Reports each addition that may be an object which its side took out of a conflict, or which both sides removed. No
/// identity shows that, so it goes by the data, and only ever refuses.
void report_lookalikes(Piece& root, Side winner);

} // namespace cairn::edit
