#include "core/hex.hpp"

#include "core/text.hpp"

namespace cairn::core {

HexDecoder::Step HexDecoder::take(char c) {
    const int digit = hex_value(c);
    if (digit < 0) return is_space(c) ? Step::more : Step::bad_digit;
    byte_ = (byte_ << 4U | static_cast<unsigned>(digit)) & 0xFFU;
    has_half_ = !has_half_;
    return has_half_ ? Step::more : Step::byte_done;
}

Error HexDecoder::bad_digit(char c) { return {ErrorCode::damaged, "wanted hex digits, found " + quoted({&c, 1})}; }

Status HexDecoder::finish() const {
    if (has_half_) return Error(ErrorCode::damaged, "an odd number of hex digits; each byte takes two");
    return {};
}

Result<std::string> from_hex(std::string_view text) {
    HexDecoder decoder;
    std::string bytes;
    if (const Status done = decoder.decode(text, bytes).and_then([&] { return decoder.finish(); }); !done) {
        return done.error();
    }
    return bytes;
}

} // namespace cairn::core
