#pragma once

#include <cairn/result.hpp>

#include <string>
#include <string_view>

namespace cairn::core {

/// Reads hex digits in either case, with any white space, from text that may come in pieces.
class HexDecoder {
public:
    /// Appends the bytes that `text` completes to `bytes`, a string with any allocator.
    template <class String>
    Status decode(std::string_view text, String& bytes) {
        for (const char c : text) {
            const Step step = take(c);
            if (step == Step::bad_digit) return bad_digit(c);
            if (step == Step::byte_done) bytes += static_cast<char>(byte_);
        }
        return {};
    }

    /// Fails if half a byte is left.
    Status finish() const;

private:
    enum class Step : std::uint8_t { more, byte_done, bad_digit };

    Step take(char c);
    static Error bad_digit(char c);

    unsigned byte_ = 0;
    bool has_half_ = false;
};

Result<std::string> from_hex(std::string_view text);

} // namespace cairn::core
