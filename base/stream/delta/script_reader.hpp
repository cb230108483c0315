#pragma once

#include "stream/delta/format.hpp"

namespace cairn::stream::delta {

/// A delta's two areas, inflated.
struct Areas {
    Bytes script;
    Bytes data;
};

/// The size of what the steps give. Nothing if they break the format, reach outside the base, or leave data over.
std::optional<std::uint64_t> check_steps(const Areas& areas, Bytes base);

/// Writes what steps that were checked give.
void run_steps(const Areas& areas, Bytes base, std::byte* result);

} // namespace cairn::stream::delta
