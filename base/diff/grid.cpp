#include "diff/grid.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

/// The first and the end of the coordinates, below `size`, that are covered by `other_size` from `offset` on.
std::pair<std::size_t, std::size_t> overlap(std::size_t size, std::size_t other_size, std::ptrdiff_t offset) {
    const auto clamped = [&](std::ptrdiff_t coordinate) {
        return std::min(static_cast<std::size_t>(std::max<std::ptrdiff_t>(coordinate, 0)), size);
    };
    return {clamped(offset), clamped(offset + static_cast<std::ptrdiff_t>(other_size))};
}

std::vector<Area> join_strips(const std::vector<Strip>& strips, std::size_t reach) {
    std::vector<Area> done;
    std::vector<Area> open;
    for (const Strip& strip : strips) {
        Area joined{strip.x, strip.x + strip.count - 1, strip.y, strip.y, {strip}};
        std::vector<Area> apart;
        for (Area& area : open) {
            if (area.bottom + reach < strip.y) {
                done.push_back(std::move(area));
            } else if (area.right + reach < joined.left || joined.right + reach < area.left) {
                apart.push_back(std::move(area));
            } else {
                area.strips.insert(area.strips.end(), joined.strips.begin(), joined.strips.end());
                joined = {std::min(area.left, joined.left), std::max(area.right, joined.right),
                          std::min(area.top, joined.top), strip.y, std::move(area.strips)};
            }
        }
        apart.push_back(std::move(joined));
        open = std::move(apart);
    }
    std::ranges::move(open, std::back_inserter(done));
    return done;
}

} // namespace

std::optional<Rows> Rows::of_grid(const RecordRef& item) {
    const std::optional<std::size_t> declared = item.grid_width();
    if (!declared) return std::nullopt;
    const std::size_t width = *declared;
    const Stretch all(item);
    if (all.count != 0 && (width == 0 || all.count % width != 0)) return std::nullopt;
    for (std::size_t position = 0; item.type() == Type::list && position < all.count; ++position) {
        if (!all.branch->cells.id(position).empty()) return std::nullopt;
    }
    return Rows{all, width, all.count != 0 ? all.count / width : 0, true};
}

Rows Rows::single(const RecordRef& item) {
    const Stretch all(item);
    return {all, all.count, 1};
}

std::optional<std::size_t> Rows::position_under(std::size_t x, std::size_t y, Offset offset) const {
    // A cell before the first wraps round to a large number.
    const std::size_t own_x = x - static_cast<std::size_t>(offset.x);
    const std::size_t own_y = y - static_cast<std::size_t>(offset.y);
    return own_x < width && own_y < height ? std::optional(own_y * width + own_x) : std::nullopt;
}

std::vector<Strip> differing_strips(const Rows& before, const Rows& after, Offset offset) {
    std::vector<Strip> strips;
    const Cells old_cells = before.all.cells();
    const Cells new_cells = after.all.cells();
    const auto [left, right] = overlap(after.width, before.width, offset.x);
    const auto [top, bottom] = overlap(after.height, before.height, offset.y);
    for (std::size_t y = top; y < bottom && left < right; ++y) {
        const Cells old_row = old_cells.part(*before.position_under(left, y, offset), right - left);
        const Cells new_row = new_cells.part(y * after.width + left, right - left);
        for (std::size_t x = old_row.common_length(new_row); x < new_row.size();) {
            const std::size_t first = x;
            while (x < new_row.size() && old_row[x] != new_row[x]) ++x;
            strips.push_back({left + first, y, x - first});
            x += old_row.part(x).common_length(new_row.part(x));
        }
    }
    return strips;
}

std::vector<Strip> uncovered_strips(const Rows& rows, const Rows& other, Offset offset_of_other) {
    const auto [left, right] = overlap(rows.width, other.width, offset_of_other.x);
    const auto [top, bottom] = overlap(rows.height, other.height, offset_of_other.y);
    std::vector<Strip> strips;
    for (std::size_t y = 0; y < rows.height; ++y) {
        if (y < top || y >= bottom) {
            strips.push_back({0, y, rows.width});
            continue;
        }
        if (left != 0) strips.push_back({0, y, left});
        if (right != rows.width) strips.push_back({right, y, rows.width - right});
    }
    return strips;
}

std::size_t Area::count() const {
    std::size_t sum = 0;
    for (const Strip& strip : strips) sum += strip.count;
    return sum;
}

std::vector<Area> areas_of(const std::vector<Strip>& strips, bool is_grid) {
    constexpr std::size_t few = 16;
    std::vector<Area> areas;
    if (!is_grid) {
        for (const Strip& strip : strips) areas.push_back({strip.x, strip.x + strip.count - 1, 0, 0, {strip}});
        return areas;
    }
    areas = join_strips(strips, 1);
    for (std::size_t reach = 4; areas.size() > few; reach *= 4) areas = join_strips(strips, reach);
    const auto start_of = [](const Strip& strip) { return std::pair(strip.y, strip.x); };
    for (Area& area : areas) std::ranges::sort(area.strips, {}, start_of);
    std::ranges::sort(areas, {}, [&](const Area& area) { return start_of(area.strips[0]); });
    return areas;
}

} // namespace cairn::edit
