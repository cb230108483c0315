#pragma once

#include "merge/piece.hpp"

namespace cairn::edit {

/// The root's records and comments. Each conflict gets the records of `winner`, or markers as the options say.
Node build_result(const Piece& root, Side winner, const MergeOptions& options);

} // namespace cairn::edit
