#pragma once

#include <cairn/backend.hpp>

namespace cairn::io {

/// Gives each error and each notice that has no line the one of its path, if the XML in `source` can be read again.
void add_lines(ByteSource& source, std::span<Error> errors, std::span<Notice> notices, const Limits& limits);

} // namespace cairn::io
