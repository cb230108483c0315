#include "merge/conflicts.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "diff/excerpt.hpp"

namespace cairn::edit {
namespace {

std::string clash(Side side, const std::string& own_action, const std::string& other_action) {
    const bool is_ours = side == Side::ours;
    return "we " + (is_ours ? own_action : other_action) + ", and they " + (is_ours ? other_action : own_action);
}

std::string reason_for(ConflictKind kind, Side side) {
    switch (kind) {
    case ConflictKind::changed: break;
    case ConflictKind::removed: return clash(side, "removed it", "changed it");
    case ConflictKind::added: return "both sides added something here, and not the same";
    case ConflictKind::replaced: return "both sides changed it, and it may be another object, as they differ in ";
    case ConflictKind::moved:
        return clash(side, "may have moved or renamed it", "removed, moved or changed it or its new place");
    case ConflictKind::reordered: return "both sides reordered it, in ways that can't be combined";
    case ConflictKind::resized: return "one side resized a grid in it, and the other changed such a grid";
    case ConflictKind::repeated: return "both sides added it at different places, or gave two objects one identity";
    case ConflictKind::dangling: return clash(side, "pointed to it", "removed it");
    case ConflictKind::invalid: return "the two sides' changes together make a mistake: ";
    }
    return "both sides changed it";
}

} // namespace

BlockConflict make_conflict(ConflictKind kind, const Versions<std::optional<Excerpt>>& excerpts, Side side,
                            std::string_view detail) {
    return {reason_for(kind, side).append(detail), excerpts.base, excerpts.ours, excerpts.theirs, kind};
}

bool is_disputed(const Cells& records) {
    if (records.are_numbers()) return false;
    for (std::size_t at = 0; at < records.size(); ++at) {
        if (records.id(at) == detail::disputed_id || is_disputed(Cells(records[at]))) return true;
    }
    return false;
}

void report(Piece& piece, ConflictKind kind, std::string_view detail) {
    piece.role = Role::conflict;
    const auto excerpts = piece.records.map([](const Stretch& records) { return excerpt_of(records); });
    piece.conflicts = {make_conflict(kind, excerpts, piece.side, detail)};
}

void report(Piece& piece) {
    const auto& [base, ours, theirs] = piece.records;
    if (base.count == 0) {
        report(piece, ConflictKind::added);
    } else if (ours.count != 0 && theirs.count != 0) {
        report(piece, ConflictKind::changed);
    } else {
        piece.side = ours.count == 0 ? Side::ours : Side::theirs;
        report(piece, ConflictKind::removed);
    }
}

void report_whole(Piece& piece, ConflictKind kind, std::string_view detail) {
    const Records all = piece.records.map(
        [&](const Stretch& records) { return piece.role == Role::opened ? Stretch(records[0]) : records; });
    const auto excerpts =
        all.map([](const Stretch& records) { return std::optional(excerpt_of(records.branch->parent)); });
    piece.conflicts = {make_conflict(kind, excerpts, piece.side, detail)};

    const auto cells = all.map([](const Stretch& records) { return records.cells(); });
    // At least one record of each side stays between the markers.
    const std::size_t most =
        std::min(all.base.count, std::max<std::size_t>(std::min(all.ours.count, all.theirs.count), 1) - 1);
    const std::size_t start =
        std::min({cells.base.common_length(cells.ours), cells.base.common_length(cells.theirs), most});
    std::size_t end = 0;
    const auto last_of = [&](Side side) { return cells[side].part(all[side].count - end - 1, 1); };
    while (start + end < most && last_of(Side::base) == last_of(Side::ours) &&
           last_of(Side::base) == last_of(Side::theirs))
        ++end;
    piece.parts = {{all.map([&](const Stretch& records) { return records.part(0, start); })},
                   {all.map([&](const Stretch& records) { return records.part(start, records.count - start - end); }),
                    Role::conflict},
                   {all.map([&](const Stretch& records) { return records.part(records.count - end, end); })}};
}

} // namespace cairn::edit

std::string_view cairn::conflict_name(ConflictKind kind) {
    switch (kind) {
    case ConflictKind::changed: break;
    case ConflictKind::removed: return "removed";
    case ConflictKind::added: return "added";
    case ConflictKind::replaced: return "replaced";
    case ConflictKind::moved: return "moved";
    case ConflictKind::reordered: return "reordered";
    case ConflictKind::resized: return "resized";
    case ConflictKind::repeated: return "repeated";
    case ConflictKind::dangling: return "dangling";
    case ConflictKind::invalid: return "invalid";
    }
    return "changed";
}
