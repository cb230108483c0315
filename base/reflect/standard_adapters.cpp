#include <cairn/detail/reflect/codecs/standard_adapters.hpp>

#include "core/text.hpp"
#include "core/unicode.hpp"

namespace cairn::detail {

Status check_utf8(std::string_view text) {
    if (core::is_utf8(text)) return {};
    return Error(ErrorCode::damaged, "wanted UTF-8, found " + core::quoted(text));
}

} // namespace cairn::detail
