#pragma once

#include <cairn/result.hpp>

#include <string>
#include <string_view>

namespace cairn::backend {

/// How a file's first bytes say that its characters are stored.
struct Encoding {
    enum class Units : std::uint8_t { bytes, utf16_little, utf16_big };

    Units units = Units::bytes;
    std::size_t mark_size = 0; ///< Of the byte-order mark, if there is one.
};

/// Fails for UTF-32.
Result<Encoding> detect_encoding(std::string_view start);

/// The first characters of a file in UTF-8, from the first that is no space. `start` may end anywhere.
std::string start_of_text(std::string_view start);

/// Whether `start_of_text` is empty. Only UTF-16 takes memory.
bool is_blank_start(std::string_view start);

/// The encoding that the declaration at the start of `text` names, if it is neither UTF-8 nor UTF-16, and `encoding`
/// doesn't overrule it. Otherwise empty. Editors often change a file's encoding and leave its declaration.
std::string legacy_encoding(std::string_view text, Encoding encoding);

/// Appends the whole characters at the front of `bytes` to `text` as UTF-8, and takes them off.
/// False at a lone surrogate.
bool decode_utf16(std::string_view& bytes, Encoding::Units units, std::string& text);

struct DecodedText {
    std::string text{};
    bool was_windows_1252 = false;
};
/// A whole file as UTF-8. Without a sign of UTF-16 or UTF-8, bytes that aren't UTF-8 are taken for Windows-1252.
/// It fails at a NUL.
Result<DecodedText> decode_whole_text(std::string_view bytes);

/// `text` must be valid UTF-8.
std::string encode_utf16(std::string_view text, Encoding::Units units);

} // namespace cairn::backend
