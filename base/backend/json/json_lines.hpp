#pragma once

#include <cairn/backend.hpp>

namespace cairn::backend {

/// As `xml_lines_of`.
std::vector<std::size_t> json_lines_of(ByteSource& source, std::span<const RecordPath> paths, const Limits& limits);

} // namespace cairn::backend
