#pragma once

#include "stream/columns/cells.hpp"

namespace cairn::edit {

/// What counts as the same data.
struct Equality {
    /// JSON has one type of number, so there `2` and `2.0` are the same.
    bool is_json = false;

    [[nodiscard]] bool operator()(const stream::Cells& a, const stream::Cells& b) const;
    /// Equal for the same data.
    [[nodiscard]] std::uint64_t fingerprint(const stream::Cells& records) const;
};

} // namespace cairn::edit
