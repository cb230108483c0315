#pragma once

#include <string_view>

namespace cairn::io {

/// Whether a relative name with `/` matches a pattern as in `.gitattributes`. `*` and `?` match within one part of the
/// name, and a part `**` matches any number of folders. A pattern without a `/` matches the last part, at any depth.
bool matches_pattern(std::string_view pattern, std::string_view name);

} // namespace cairn::io
