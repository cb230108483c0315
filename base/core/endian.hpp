#pragma once

#include <cstddef>
#include <cstdint>

namespace cairn::core {

std::uint16_t load_big_16(const std::byte* from);
std::uint32_t load_big_32(const std::byte* from);

} // namespace cairn::core
