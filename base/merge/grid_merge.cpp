#include "diff/excerpt.hpp"
#include "merge/merger.hpp"

namespace cairn::edit {

Pieces merge_grid(Merger& merger, const Versions<Rows>& rows) {
    const std::size_t width = rows.base.width;
    const Versions<Cells> cells = rows.map([](const Rows& grid) { return grid.all.cells(); });
    std::vector<Strip> clashes;
    for (const Strip& strip : differing_strips(rows.base, rows.theirs, {})) {
        for (std::size_t x = strip.x; x < strip.x + strip.count; ++x) {
            const Piece cell =
                merger.take_whole(rows.map([&](const Rows& grid) { return grid.all.part(strip.y * width + x, 1); }));
            if (cell.role != Role::conflict || cells.ours[strip.y * width + x].is_container()) continue;
            if (clashes.empty() || clashes.back().y != strip.y || clashes.back().x + clashes.back().count != x)
                clashes.push_back({x, strip.y, 0});
            ++clashes.back().count;
        }
    }
    const Versions<Elements> all = rows.map([](const Rows& grid) { return Elements(grid.all, RepeatedIds()); });
    Pieces pieces;
    std::size_t done = 0;
    const auto merge_rows_up_to = [&](std::size_t end, Pieces& into) {
        if (end > done)
            merger.merge_run({&all.base, &all.ours, &all.theirs}, {done * width, done * width, done * width},
                             (end - done) * width, into);
        done = std::max(done, end);
    };
    std::size_t top = 0;
    // Conflicts are reported as areas, in place of their cells.
    for (const Area& area : areas_of(clashes, true)) {
        if (pieces.empty() || area.top > done) {
            merge_rows_up_to(area.top, pieces);
            pieces.push_back({{}, Role::rows});
            top = area.top;
        }
        Piece& band = pieces.back();
        const std::size_t earlier = band.parts.size();
        merge_rows_up_to(area.bottom + 1, band.parts);
        for (Piece& cell : std::span(band.parts).subspan(earlier)) {
            if (cell.role == Role::conflict && !cell.records.ours[0].cell().is_container())
                cell.conflicts = std::vector<BlockConflict>();
        }
        band.records = rows.map([&](const Rows& grid) { return grid.all.part(top * width, (done - top) * width); });
        band.conflicts.push_back(
            make_conflict(ConflictKind::changed, rows.map([&](const Rows& grid) { return excerpt_of(grid, area); })));
    }
    merge_rows_up_to(rows.base.height, pieces);
    return pieces;
}

} // namespace cairn::edit
