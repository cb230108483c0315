#pragma once

#include "backend/binary/part_format.hpp"

namespace cairn::backend {

/// What is left of a part's three areas.
struct PartAreas {
    AreaReader stored;
    AreaReader deflated;
    AreaReader script;
};

/// Fills `values`, which has room for at least one of `width` bytes, from the filter that the script describes next.
/// False if that breaks the format. It allocates nothing.
bool unfilter_run(PartAreas& areas, std::size_t width, std::span<std::byte> values);

} // namespace cairn::backend
