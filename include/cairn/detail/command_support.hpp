#pragma once

#include <cairn/byte_stream.hpp>

#include <string>
#include <string_view>

// What only the `cairn` command needs from the library.
namespace cairn::detail {

/// Whether the path has `[*]` or a condition, so that it may match any number of records. It fails if it is no path.
CAIRN_API Result<bool> is_query(std::string_view path);

/// A file's first characters in UTF-8, without a byte-order mark and leading spaces. `start` may end anywhere.
CAIRN_API std::string start_of_text(Bytes start);

} // namespace cairn::detail
