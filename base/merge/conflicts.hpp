#pragma once

#include "merge/piece.hpp"

// Making conflicts, and wording them.
namespace cairn::edit {

/// `detail` follows the words that the kind has. `side` is the one that removed, moved, resized or pointed.
BlockConflict make_conflict(ConflictKind kind, const Versions<std::optional<Excerpt>>& excerpts, Side side = Side::ours,
                            std::string_view detail = {});

/// Whether two ancestors disagreed on anything in these records.
bool is_disputed(const Cells& records);

/// Makes a conflict of a piece that has no parts.
void report(Piece& piece, ConflictKind kind, std::string_view detail = {});
/// The same, where what each version has tells the kind.
void report(Piece& piece);
/// Makes one conflict of all the parts. What all versions have at the start and at the end stays outside the markers.
void report_whole(Piece& piece, ConflictKind kind, std::string_view detail = {});

} // namespace cairn::edit
