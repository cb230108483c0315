#pragma once

#include <cairn/detail/attributes.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace cairn {

/// Borrowed bytes.
using Bytes = std::span<const std::byte>;

inline Bytes bytes_of(std::string_view text CAIRN_LIFETIMEBOUND) {
    return {reinterpret_cast<const std::byte*>(text.data()), text.size()};
}
inline std::string_view text_of(Bytes bytes CAIRN_LIFETIMEBOUND) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// `text` made safe for one line of a terminal or a log: control characters and broken UTF-8 become `\xNN`.
CAIRN_API std::string printable(std::string_view text);

/// The library's version, such as "2.0.0".
CAIRN_API std::string_view version();

} // namespace cairn
