#pragma once

#include "stream/columns/cells.hpp"

#include <unordered_map>

namespace cairn::detail {

/// Tells the lists of an encoded value whose ids are data, such as a map's, from those of its structs. It knows a list
/// by a hash of its ids, so in doubt it takes a struct for data, which only costs layout.
class DataLists {
public:
    /// What a load makes of a list. Each leaves a save less freedom than the one before.
    enum class Kind : std::uint8_t {
        fields,  ///< It takes the records in any order, and passes over comment keys.
        keys,    ///< It takes them in any order.
        ordered, ///< Everything counts.
    };

    /// `ids` starts as 0, and goes through `stream::mix` with each id.
    void add(std::uint64_t ids, Kind kind);
    /// Adds each list in the value as ordered.
    void add_all(const stream::Cell& value);
    [[nodiscard]] Kind kind_of(const stream::Cells& records) const;

private:
    std::unordered_map<std::uint64_t, Kind> kinds_;
};

} // namespace cairn::detail
