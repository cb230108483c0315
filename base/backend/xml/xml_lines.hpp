#pragma once

#include <cairn/backend.hpp>

namespace cairn::backend {

/// As `XmlBackend::line_of`, for many paths in one pass.
std::vector<std::size_t> xml_lines_of(ByteSource& source, std::span<const RecordPath> paths, const Limits& limits);

} // namespace cairn::backend
