#pragma once

#include "merge/merger.hpp"

// The stages that follow the `Merger`, in their order.
namespace cairn::edit {

/// Indexes the objects that each side put somewhere new. An object that one side moved and the other changed is then
/// merged at its new place. Any other that would be doubled, lost or brought back becomes a conflict.
void resolve_moves(Merger& merger, Piece& root, const Records& files, Side winner);

/// A part of that stage. It reports each addition that may be an object which its side took out of a conflict, or which
/// both sides removed. No identity shows that, so it goes by the data, and only ever refuses. Says whether there was
/// one.
bool report_lookalikes(Piece& root, Side winner);

/// `result` is what `root` gives with this winner. For each mistake against the rules that neither side had, the
/// innermost list or array around it that both sides changed becomes a conflict. Says whether there was one.
bool report_mistakes(View result, const Versions<View>& versions, Piece& root, Side winner,
                     const MergeOptions& options);

/// The root's records and comments. Each conflict gets the records of `winner`, or markers as the options say.
Node build_result(const Piece& root, Side winner, const MergeOptions& options);

} // namespace cairn::edit
