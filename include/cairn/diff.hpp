#pragma once

#include <cairn/rules.hpp>
#include <cairn/tree.hpp>

// Comparing streams of any size, with results that are meant to be shown to people.
namespace cairn {

/// A record in one version, or an area of cells. Its text is safe to print. For data from JSON, it has JSON's
/// spellings, and in a file that is an array the path starts at the elements.
struct Excerpt {
    RecordPath path{}; ///< For an area, that of its first cell.
    /// The path with keys in place of positions: `items[name=axe].price`. An area is `tiles[x=3..22, y=4..5]` in a
    /// grid, and `heights[100..499]` in other numbers.
    std::string name{};
    Type type = Type::null;
    /// The value on one line. A list, an array or an area is cut short.
    std::string text{};
};

struct Change {
    enum class Kind : std::uint8_t {
        added,
        removed,
        changed,
        moved,
        renamed, ///< It has another id or key.
        resized, ///< A grid has another size, which the texts give.
    };

    Kind kind = Kind::changed;
    std::optional<Excerpt> before{}; ///< Nothing for `added`.
    std::optional<Excerpt> after{};  ///< Nothing for `removed`.
    std::size_t count = 1;           ///< For an area, how many of its cells differ.
};

/// Empty exactly when both hold the same data. A key or a grid that matches nothing in either is an error.
CAIRN_API Result<std::vector<Change>> diff(View before, View after, const Rules& rules = {}, const Limits& limits = {});
CAIRN_API Result<std::vector<Change>> diff(const Document& before, const Document& after, const Rules& rules = {},
                                           const Limits& limits = {});

} // namespace cairn
