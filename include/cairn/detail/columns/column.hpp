#pragma once

#include <cairn/detail/layout.hpp>

// Arrays are stored by column. Only this folder and base/stream/columns know how; see docs/format.md.
namespace cairn::detail {

/// How a column is laid out. The kind of a column of bools, chars or numbers has their type's number; see `kind_for`.
enum class ColumnKind : std::uint8_t {
    strings = 8,
    blobs = 11,
    lists = 12,
    nulls = 17, ///< Only as a branch of a union.
    arrays = 18,
    dictionary = 253,
    union_of_shapes = 254,
    records = 255,
};

/// The kind for values that all have this type, unless a dictionary or a union takes its place.
constexpr ColumnKind kind_for(Type type) { return static_cast<ColumnKind>(type); }

/// The type of all the values in a column of this kind. Nothing where they may differ.
constexpr std::optional<Type> type_in(ColumnKind kind) {
    if (kind == ColumnKind::records || kind == ColumnKind::union_of_shapes) return std::nullopt;
    return kind == ColumnKind::dictionary ? Type::string : static_cast<Type>(kind);
}

/// The values of `count` elements, packed.
struct Column {
    ColumnKind kind = ColumnKind::records;
    std::size_t count = 0;
    Bytes bytes{};
};

/// The type that all of a column's values have. Nothing if they differ, or there are none.
CAIRN_API std::optional<Type> common_type(const Column& column);

/// A code is one byte, so it tells this many shapes or values apart.
inline constexpr std::size_t most_codes = 256;
inline constexpr std::size_t fewest_coded_elements = 16;

/// Whether `count` elements with `distinct` shapes make a union, or with that many values a dictionary.
constexpr bool are_few(std::size_t distinct, std::size_t count) {
    return count >= fewest_coded_elements && distinct <= most_codes && distinct <= count / 2;
}

/// What a builder knows once it has seen every value, and before it writes any.
struct ColumnPlan {
    std::uint64_t bytes = 0;
    std::size_t levels = 0; ///< Of lists and arrays, among the values and below them.
    /// Whether some part will have another kind than the format chooses, so that it must be packed again.
    bool needs_repacking = false;

    /// Counts a column that lies `levels_down` levels inside this one.
    constexpr void add(const ColumnPlan& part, std::size_t levels_down) {
        bytes += part.bytes;
        if (part.levels + levels_down > levels) levels = part.levels + levels_down;
        needs_repacking |= part.needs_repacking;
    }
};

} // namespace cairn::detail
