#pragma once

#include <cairn/record_path.hpp>

#include "stream/columns/array_builder.hpp"

namespace cairn::detail {

/// A list or an array that an `Output` is in the middle of. Positions count from the start of the stream.
struct OpenRecord {
    std::size_t header;
    std::size_t value;
    std::optional<ArrayBuilder> array{};
};

/// The path to the innermost open record of an unfinished stream, or to the record `next_id` that would follow.
RecordPath path_to(Bytes stream, std::span<const OpenRecord> open, std::optional<std::string_view> next_id);

} // namespace cairn::detail
