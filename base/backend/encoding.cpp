#include "backend/encoding.hpp"

#include <cairn/detail/command_support.hpp>

#include "backend/xml/xml_library.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

namespace cairn::backend {
namespace {

using namespace std::string_view_literals;
using StatedBy = Encoding::StatedBy;

struct UnicodeForm {
    std::string_view encoding;
    std::string_view byte_order_mark;
    std::string_view line_feed;
};

/// A longer mark comes before one that it starts with.
constexpr std::array<UnicodeForm, 5> unicode_forms{{{"", "\xEF\xBB\xBF", "\n"},
                                                    {"UTF-32LE", "\xFF\xFE\0\0"sv, "\n\0\0\0"sv},
                                                    {"UTF-32BE", "\0\0\xFE\xFF"sv, "\0\0\0\n"sv},
                                                    {"UTF-16LE", "\xFF\xFE", "\n\0"sv},
                                                    {"UTF-16BE", "\xFE\xFF", "\0\n"sv}}};

std::string_view line_feed_in(const Encoding& encoding) {
    for (const UnicodeForm& form : unicode_forms) {
        if (core::equal_ignoring_case(encoding.name, form.encoding)) return form.line_feed;
    }
    return "\n";
}

/// The end of the first line feed that ends after `from`, or 0.
std::size_t end_of_line(std::string_view bytes, std::size_t from, std::string_view line_feed) {
    const std::size_t unit = line_feed.size();
    std::size_t start = bytes.find(line_feed, from / unit * unit);
    while (start != std::string_view::npos && start % unit != 0) start = bytes.find(line_feed, start + 1);
    return start != std::string_view::npos ? start + unit : 0;
}

Encoding stated_as(std::string_view name, StatedBy stated_by) {
    const bool is_utf8 = core::equal_ignoring_case(name, "utf-8") || core::equal_ignoring_case(name, "utf8");
    return {std::string(is_utf8 ? "" : name), stated_by};
}

/// What the first bytes of XML state, by its standard's appendix F.
Encoding by_first_bytes(std::string_view start) {
    Encoding marked = Encoding::of_text(start);
    if (marked.stated_by == StatedBy::file || start.size() < 2) return marked;
    const auto is_ascii_text = [](char c) { return (c >= ' ' && c <= '~') || core::is_space(c); };
    if (is_ascii_text(start[0]) && start.substr(1, 3) == "\0\0\0"sv) return {"UTF-32LE", StatedBy::file};
    if (start.starts_with("\0\0\0"sv) && start.size() > 3 && is_ascii_text(start[3]))
        return {"UTF-32BE", StatedBy::file};
    if (is_ascii_text(start[0]) && start[1] == '\0') return {"UTF-16LE", StatedBy::file};
    if (start[0] == '\0' && is_ascii_text(start[1])) return {"UTF-16BE", StatedBy::file};
    return {};
}

std::string_view declared_encoding(std::string_view text) {
    text = core::trim_start(text);
    if (!text.starts_with("<?xml") || text.size() < 6 || !core::is_space(text[5])) return {};
    const std::string_view declaration = text.substr(0, text.find("?>"));
    const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (quote == std::string_view::npos) return {};
    const std::string_view rest = declaration.substr(quote + 1);
    return rest.substr(0, rest.find(declaration[quote]));
}

Result<std::unique_ptr<Converter>> converter_for(const Encoding& encoding) {
    errno = 0;
    if (std::unique_ptr<Converter> converter = Converter::find(encoding.name)) return converter;
    if (errno == ENOMEM) return core::out_of_memory("converting text");
    const std::string cause = "the encoding " + core::quoted(encoding.name) + " is not supported";
    if (encoding.stated_by == StatedBy::user)
        return Error(ErrorCode::invalid, cause + "; give a name such as windows-1252, or save the file as UTF-8");
    return Error(ErrorCode::damaged, cause + "; save the file as UTF-8").with_line(1);
}

/// Refuses a name that leaves the byte order open, or under which ASCII would change. By its standard, Shift_JIS has a
/// yen sign in place of the backslash, but programs that write it mean a backslash.
Status check_named(const Encoding& encoding, Converter& converter) {
    if (encoding.is_wide()) return {};
    constexpr std::string_view ascii = "\\~\n";
    std::string_view bytes = ascii;
    std::string text;
    if (!converter.decode(bytes, text)) return core::out_of_memory("converting text");
    if (text == ascii) return {};
    return Error(ErrorCode::invalid, "the encoding " + core::quoted(encoding.name) +
                                         " would change plain ASCII; name an exact one, such as cp932 for Shift_JIS, "
                                         "or UTF-16LE for UTF-16");
}

} // namespace

Encoding Encoding::of_text(std::string_view start, std::string_view named) {
    for (const UnicodeForm& form : unicode_forms) {
        if (start.starts_with(form.byte_order_mark))
            return {std::string(form.encoding), StatedBy::file, form.byte_order_mark.size()};
    }
    return named.empty() ? Encoding() : stated_as(named, StatedBy::user);
}

Encoding Encoding::of_xml(std::string_view start) {
    Encoding first = by_first_bytes(start);
    if (first.stated_by == StatedBy::file) return first;
    const std::string_view declared = declared_encoding(start);
    const bool is_stale = core::lower(declared).starts_with("utf-16") || core::equal_ignoring_case(declared, "utf16");
    return stated_as(is_stale ? "" : declared, StatedBy::file);
}

bool Encoding::is_wide() const { return line_feed_in(*this).size() > 1; }

TextDecoder::TextDecoder(Encoding encoding) : encoding_(std::move(encoding)) {}
TextDecoder::~TextDecoder() = default;

Status TextDecoder::decode(std::string_view bytes, bool is_last, std::string& text) {
    const std::size_t start = text.size();
    const Result<bool> is_sound = encoding_.is_utf8() ? copy(bytes, is_last, text) : convert(bytes, is_last, text);
    if (!is_sound) return is_sound.error();

    const std::string_view added = std::string_view(text).substr(start);
    // A converter may let half of a surrogate pair through.
    const std::size_t valid_size = encoding_.is_utf8() ? added.size() : core::valid_utf8_size(added);
    const std::size_t size = std::min(valid_size, added.find('\0'));
    count_lines(added.substr(0, size));
    if (*is_sound && size == added.size()) return {};
    text.resize(start + size);
    return bad_text(size < valid_size ? "a NUL, so it is no text " : "bytes that aren't ");
}

void TextDecoder::count_lines(std::string_view text) {
    if (text.empty()) return;
    const auto ends_line = [](char before, char c) { return (c == '\r') | ((c == '\n') & (before != '\r')); };
    std::uint32_t ends = ends_line(follows_return_ ? '\r' : ' ', text.front()) ? 1 : 0;
    // Without a jump, so that compilers vectorise it.
    for (std::size_t index = 1; index < text.size(); ++index) ends += ends_line(text[index - 1], text[index]) ? 1U : 0U;
    line_ += ends;
    follows_return_ = text.back() == '\r';
}

bool TextDecoder::copy(std::string_view bytes, bool is_last, std::string& text) {
    constexpr std::size_t longest_character = 4;
    const std::string joined = waiting_.empty() ? std::string() : waiting_ + std::string(bytes);
    if (!joined.empty()) bytes = joined;
    const std::size_t size = core::valid_utf8_size(bytes);
    text += bytes.substr(0, size);
    waiting_ = bytes.substr(size);
    return waiting_.size() < (is_last ? 1 : longest_character);
}

// Some of libxml2's converters drop bad bytes and half a character without a word, and some hold a last letter back. So
// each gets one line at a time, and has succeeded only if the line feed comes out.
Result<bool> TextDecoder::convert(std::string_view bytes, bool is_last, std::string& text) {
    if (!converter_) {
        Result<std::unique_ptr<Converter>> found = converter_for(encoding_);
        if (!found) return found.error();
        if (encoding_.stated_by == StatedBy::user) {
            if (const Status exact = check_named(encoding_, **found); !exact) return exact.error();
        }
        converter_ = std::move(*found);
    }
    const std::string_view line_feed = line_feed_in(encoding_);
    const std::size_t searched = waiting_.size();
    waiting_ += bytes;
    if (is_last) waiting_ += line_feed;
    if (waiting_.size() > Converter::most_bytes)
        return Error(ErrorCode::limit, "a line is longer than 256 MiB; save the file as UTF-8").with_line(line_);

    std::size_t done = 0;
    for (std::size_t end = end_of_line(waiting_, searched, line_feed); end != 0;
         end = end_of_line(waiting_, end, line_feed)) {
        std::string_view line = std::string_view(waiting_).substr(done, end - done);
        const std::size_t start = text.size();
        if (!converter_->decode(line, text)) return core::out_of_memory("converting text");
        if (!line.empty() || text.size() == start || text.back() != '\n') return false;
        done = end;
    }
    waiting_.erase(0, done);
    if (is_last && waiting_.empty()) text.pop_back();
    return !is_last || waiting_.empty();
}

Error TextDecoder::bad_text(std::string_view found) const {
    const std::string name = encoding_.is_utf8() ? "UTF-8" : printable(encoding_.name);
    std::string cause = "holds " + std::string(found);
    if (encoding_.stated_by == StatedBy::file) {
        cause += "in its encoding, " + name;
    } else {
        cause += "in " + name +
                 "; name its encoding with the option `encoding` (cairn convert --encoding), or save it as UTF-8";
    }
    return Error(ErrorCode::damaged, cause).with_line(line_);
}

Result<std::string> decode_text(std::string_view bytes, const Encoding& encoding) {
    constexpr std::size_t piece_size = std::size_t{64} << 10U;
    TextDecoder decoder(encoding);
    std::string text;
    for (bytes.remove_prefix(encoding.mark_size); !bytes.empty();) {
        const std::string_view piece = bytes.substr(0, piece_size);
        bytes.remove_prefix(piece.size());
        if (const Status decoded = decoder.decode(piece, bytes.empty(), text); !decoded) return decoded.error();
    }
    return text;
}

Result<std::string> encode_text(std::string_view text, const Encoding& encoding) {
    return converter_for(encoding).and_then([&](const std::unique_ptr<Converter>& converter) -> Result<std::string> {
        std::string_view rest = text;
        std::string bytes;
        if (!converter->encode(rest, bytes) || !rest.empty()) return core::out_of_memory("converting text");
        return bytes;
    });
}

std::string start_of_text(std::string_view start) {
    const Encoding encoding = by_first_bytes(start);
    start.remove_prefix(encoding.mark_size);
    if (!encoding.is_wide()) return std::string(core::trim_start(start));
    std::string text;
    if (!TextDecoder(encoding).decode(start, true, text)) core::append_utf8(text, 0xFFFD);
    return std::string(core::trim_start(text));
}

bool is_blank_start(std::string_view start) {
    const Encoding encoding = by_first_bytes(start);
    return encoding.is_wide() ? start_of_text(start).empty()
                              : core::trim_start(start.substr(encoding.mark_size)).empty();
}

} // namespace cairn::backend

std::string cairn::detail::start_of_text(Bytes start) { return backend::start_of_text(text_of(start)); }
