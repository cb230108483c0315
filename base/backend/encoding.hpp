#pragma once

#include <cairn/result.hpp>

#include <memory>
#include <string>
#include <string_view>

// A text's encoding is what the text or the user states. libxml2 converts it.
namespace cairn::backend {

struct Encoding {
    enum class StatedBy : std::uint8_t { nobody, file, user };

    /// As libxml2 knows it. Empty for UTF-8.
    std::string name{};
    StatedBy stated_by = StatedBy::nobody;
    /// Of the byte-order mark, if there is one.
    std::size_t mark_size = 0;

    /// That of the byte-order mark, or else the one that the user has named, or else UTF-8.
    static Encoding of_text(std::string_view start, std::string_view named = {});
    /// That of the byte-order mark, or else the wide one that the first character is in, or else that of the
    /// declaration. Editors often change a file's encoding and leave its declaration.
    static Encoding of_xml(std::string_view start);

    [[nodiscard]] bool is_utf8() const { return name.empty(); }
    /// Whether it is UTF-16 or UTF-32, in which ASCII has other bytes.
    [[nodiscard]] bool is_wide() const;
};

class Converter;

/// Turns a text into UTF-8, piece by piece.
class TextDecoder {
public:
    explicit TextDecoder(Encoding encoding);
    ~TextDecoder();

    /// Appends to `text`, and may keep an unfinished line for later. At bad bytes or a NUL it appends those before, and
    /// fails with the line. The byte-order mark is no part of `bytes`.
    Status decode(std::string_view bytes, bool is_last, std::string& text);

private:
    // These append what they can, and give false at bad bytes.
    void count_lines(std::string_view text);
    bool copy(std::string_view bytes, bool is_last, std::string& text);
    Result<bool> convert(std::string_view bytes, bool is_last, std::string& text);
    [[nodiscard]] Error bad_text(std::string_view found) const;

    Encoding encoding_;
    std::unique_ptr<Converter> converter_;
    /// Bytes that are not converted yet.
    std::string waiting_;
    std::size_t line_ = 1;
    bool follows_return_ = false;
};

/// A whole file as UTF-8, without its byte-order mark.
Result<std::string> decode_text(std::string_view bytes, const Encoding& encoding);
/// UTF-8 in an encoding that has all of its characters, without a byte-order mark.
Result<std::string> encode_text(std::string_view text, const Encoding& encoding);

/// Enough of a file's first characters to tell its form, from the first that is no space. Bytes that can't be read are
/// U+FFFD.
std::string start_of_text(std::string_view start);
/// Whether `start_of_text` is empty. Only a wide encoding takes memory.
bool is_blank_start(std::string_view start);

} // namespace cairn::backend
