#pragma once

#include "document/record_ref.hpp"

// Sequences whose cells are told apart by their position alone.
namespace cairn::edit {

/// Where one grid's first cell lies in another.
struct Offset {
    std::ptrdiff_t x = 0;
    std::ptrdiff_t y = 0;

    friend bool operator==(const Offset&, const Offset&) = default;
};

/// Neighbouring cells in one row.
struct Strip {
    std::size_t x;
    std::size_t y;
    std::size_t count;
};

/// A sequence as rows.
struct Rows {
    /// Nothing unless the item is declared as a grid, and has whole rows of anonymous cells.
    static std::optional<Rows> of_grid(const RecordRef& item);
    static Rows single(const RecordRef& item);

    [[nodiscard]] bool has_size_of(const Rows& other) const { return width == other.width && height == other.height; }
    [[nodiscard]] std::size_t position(const Strip& strip) const { return strip.y * width + strip.x; }
    /// The position of the cell that lies at `x` and `y` in a grid where these rows have this offset.
    [[nodiscard]] std::optional<std::size_t> position_under(std::size_t x, std::size_t y, Offset offset) const;

    Stretch all;
    std::size_t width = 0;
    std::size_t height = 0;
    bool is_grid = false;
};

/// The cells of `after` that differ from those of `before`, where the two overlap.
std::vector<Strip> differing_strips(const Rows& before, const Rows& after, Offset offset);
/// The cells of `rows` that `other` doesn't cover.
std::vector<Strip> uncovered_strips(const Rows& rows, const Rows& other, Offset offset_of_other);

/// A rectangle around some strips.
struct Area {
    std::size_t left;
    std::size_t right;
    std::size_t top;
    std::size_t bottom;
    /// In reading order.
    std::vector<Strip> strips;

    [[nodiscard]] std::size_t count() const;
};

/// Joins strips that touch, and in a grid also those that are near, until there are few areas. They are in reading
/// order.
std::vector<Area> areas_of(const std::vector<Strip>& strips, bool is_grid);

} // namespace cairn::edit
