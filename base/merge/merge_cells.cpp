#include "merge/merger.hpp"

#include "diff/excerpt.hpp"
#include "diff/resize.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

/// The result has the size of the *leading* side, which is one that resized the grid, or else ours. Its cells are kept,
/// except where the other side has an edit. Positions are those in the result.
class CellMerger {
public:
    CellMerger(Merger& merger, const Versions<Rows>& rows)
        : merger_(merger), rows_(rows), cells_(rows.map([](const Rows& version) { return version.all.cells(); })),
          leader_(is_resized(Side::theirs) && !is_resized(Side::ours) ? Side::theirs : Side::ours),
          follower_(other_than(leader_)) {}

    Obstacle run(Node& into) {
        if (Obstacle obstacle = find_offsets()) return obstacle;
        if (Obstacle obstacle = find_edits()) return obstacle;
        if (!edits_.empty()) note_placement();
        const std::vector<Area> areas = areas_of(find_conflicts(), rows_.base.is_grid);
        for (const Area& area : areas) report(area);
        const Side winner = merger_.options.winner;
        std::size_t done = 0;
        const Bands marked_bands = winner == Side::neither ? bands_of(areas) : Bands();
        for (const auto& [first, end] : marked_bands) {
            const auto add_band = [&, from = first, to = end](Side side) { add(from, to, side, into); };
            add(done, first, leader_, into);
            add_conflict(into, [&] { add_band(Side::ours); }, [&] { add_band(Side::theirs); });
            done = end;
        }
        add(done, rows_[leader_].all.count, winner == Side::neither ? leader_ : winner, into);
        return std::nullopt;
    }

private:
    /// The first and the end position of each stretch that gets conflict markers.
    using Bands = std::vector<std::pair<std::size_t, std::size_t>>;

    [[nodiscard]] bool is_resized(Side side) const { return !rows_[side].has_size_of(rows_.base); }
    [[nodiscard]] std::size_t width() const { return rows_[leader_].width; }

    Obstacle find_offsets() {
        const std::optional<Placement> placement = find_placement(rows_.base, rows_[leader_]);
        if (!placement || (placement->is_by_default && has_shifted_layer(rows_.base, rows_[leader_])))
            return clash(leader_, "resized it so that it is unclear where the cells went", "changed it");
        offsets_.base = placement->offset;
        is_placed_by_default_ = placement->is_by_default;
        if (!is_resized(follower_)) {
            offsets_[follower_] = placement->offset;
            return std::nullopt;
        }
        const std::optional<Placement> other = find_placement(rows_.base, rows_[follower_]);
        if (rows_.ours.has_size_of(rows_.theirs) && other && other->offset == placement->offset) return std::nullopt;
        return "both sides resized it, in different ways";
    }

    void note_placement() {
        const RecordRef& grid = rows_[leader_].all.branch->parent;
        const auto [x, y] = offsets_.base;
        if (is_placed_by_default_) {
            merger_.note(grid, "nothing shows which edges were resized, so its cells stay at the top left");
        } else if (x != 0 || y != 0) {
            merger_.note(grid, "it was resized, and its cells seem to have shifted by " + std::to_string(x) + ", " +
                                   std::to_string(y) + ", so the other side's edits did too");
        }
    }

    /// Where a version's cell lies in the result.
    [[nodiscard]] std::optional<std::size_t> in_result(Side side, std::size_t position) const {
        const Offset back{-offsets_[side].x, -offsets_[side].y};
        return rows_[leader_].position_under(position % rows_[side].width, position / rows_[side].width, back);
    }

    [[nodiscard]] std::optional<std::size_t> in_version(Side side, std::size_t position) const {
        return rows_[side].position_under(position % width(), position / width(), offsets_[side]);
    }

    Obstacle find_edits() {
        const Rows& unedited = is_resized(follower_) ? rows_[leader_] : rows_.base;
        for (const Strip& strip : differing_strips(unedited, rows_[follower_], {})) {
            for (std::size_t index = 0; index < strip.count; ++index) {
                const std::optional<std::size_t> position = in_result(follower_, unedited.position(strip) + index);
                if (!position) return clash(leader_, "cropped it", "changed cells that were cut off");
                edits_.push_back(*position);
            }
        }
        for (const Side side : {Side::base, follower_}) {
            for (const auto& [commented, notes] : rows_[side].all.branch->parent.notes().children) {
                if (const std::optional<std::size_t> position = in_result(side, commented)) edits_.push_back(*position);
            }
        }
        std::ranges::sort(edits_);
        edits_.erase(std::ranges::unique(edits_).begin(), edits_.end());
        return std::nullopt;
    }

    /// Lists in cells are merged like any others, unless markers around whole rows are needed anyway.
    std::vector<Strip> find_conflicts() {
        bool needs_markers = false;
        for (const std::size_t position : edits_) {
            const Cell ours = cells_.ours[*in_version(Side::ours, position)];
            const Cell theirs = cells_.theirs[*in_version(Side::theirs, position)];
            const std::optional<std::size_t> origin = in_version(Side::base, position);
            const auto is_unchanged = [&](const Cell& cell) { return origin && cells_.base[*origin] == cell; };
            if (ours == theirs || is_unchanged(ours) || is_unchanged(theirs)) continue;
            conflicts_.push_back(position);
            needs_markers = needs_markers || !origin || !ours.is_container() || !theirs.is_container();
        }
        if (!needs_markers) conflicts_.clear();
        std::vector<Strip> strips;
        for (const std::size_t position : conflicts_) {
            const Strip cell{position % width(), position / width(), 1};
            const bool extends_last_strip =
                !strips.empty() && strips.back().y == cell.y && strips.back().x + strips.back().count == cell.x;
            if (extends_last_strip) {
                ++strips.back().count;
            } else {
                strips.push_back(cell);
            }
        }
        return strips;
    }

    void report(const Area& area) {
        const auto excerpt = [&](Side side) { return excerpt_of(rows_[side], area, offsets_[side]); };
        const std::string what = area.count() == 1 ? "it" : std::to_string(area.count()) + " of these cells";
        merger_.conflicts.push_back(
            {"both sides changed " + what, excerpt(Side::base), excerpt(Side::ours), excerpt(Side::theirs)});
    }

    [[nodiscard]] Bands bands_of(const std::vector<Area>& areas) const {
        Bands bands;
        for (const Area& area : areas) {
            const std::size_t first = rows_.base.is_grid ? area.top * width() : area.left;
            const std::size_t end = rows_.base.is_grid ? (area.bottom + 1) * width() : area.right + 1;
            if (bands.empty() || bands.back().second < first) bands.emplace_back(first, end);
            bands.back().second = std::max(bands.back().second, end);
        }
        return bands;
    }

    void add(std::size_t first, std::size_t end, Side winner, Node& into) {
        const Stretch& leading = rows_[leader_].all;
        for (auto edit = std::ranges::lower_bound(edits_, first); edit != edits_.end() && *edit < end; ++edit) {
            merger_.take(leading.part(first, *edit - first), into);
            first = *edit + 1;
            const auto cell_of = [&](Side side) {
                const std::optional<std::size_t> position = in_version(side, *edit);
                return position ? rows_[side].all.part(*position, 1) : leading.part(*edit, 1);
            };
            const bool is_conflict = std::ranges::binary_search(conflicts_, *edit);
            if (is_conflict && winner == Side::base) {
                into.children.push_back(disputed_value({}));
            } else if (is_conflict) {
                append(into.children, cell_of(winner));
            } else {
                merger_.merge({cell_of(Side::base), cell_of(Side::ours), cell_of(Side::theirs)}, into);
            }
        }
        merger_.take(leading.part(first, end - first), into);
    }

    Merger& merger_;
    const Versions<Rows>& rows_;
    Versions<Cells> cells_;
    Side leader_;
    Side follower_;
    Versions<Offset> offsets_{};
    bool is_placed_by_default_ = false;
    /// In order.
    std::vector<std::size_t> edits_;
    std::vector<std::size_t> conflicts_;
};

} // namespace

Obstacle merge_cells(Merger& merger, const Versions<Rows>& rows, Node& into) {
    return CellMerger(merger, rows).run(into);
}

} // namespace cairn::edit
