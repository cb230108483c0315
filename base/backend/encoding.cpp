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

struct ByteOrderMark {
    std::string_view bytes;
    std::string_view encoding;
};

/// A longer one comes before one that it starts with.
constexpr std::array<ByteOrderMark, 5> byte_order_marks{{{"\xEF\xBB\xBF", ""},
                                                         {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                         {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                         {"\xFF\xFE", "UTF-16LE"},
                                                         {"\xFE\xFF", "UTF-16BE"}}};

/// No character, and no change of a converter's state, has more bytes.
constexpr std::size_t longest_character = 8;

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
    const auto is_named = [&](const ByteOrderMark& mark) {
        return core::equal_ignoring_case(encoding.name, mark.encoding);
    };
    if (std::ranges::any_of(byte_order_marks, is_named)) return {};
    constexpr std::string_view ascii = "\\~";
    std::string bytes(ascii);
    std::string text;
    if (!converter.decode(bytes, text) || !converter.finish_decoding(text))
        return core::out_of_memory("converting text");
    if (text == ascii) return {};
    return Error(ErrorCode::invalid, "the encoding " + core::quoted(encoding.name) +
                                         " would change plain ASCII; name an exact one, such as cp932 for Shift_JIS, "
                                         "or UTF-16LE for UTF-16");
}

} // namespace

Encoding Encoding::of_text(std::string_view start, std::string_view named) {
    for (const ByteOrderMark& mark : byte_order_marks) {
        if (start.starts_with(mark.bytes)) return {std::string(mark.encoding), StatedBy::file, mark.bytes.size()};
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

TextDecoder::TextDecoder(Encoding encoding) : encoding_(std::move(encoding)) {}
TextDecoder::~TextDecoder() = default;

Status TextDecoder::decode(std::string_view bytes, bool is_last, std::string& text) {
    const std::size_t start = text.size();
    waiting_ += bytes;
    if (Status converted = convert(is_last, text); !converted) return converted;

    const std::string_view added = std::string_view(text).substr(start);
    // A converter may let half of a surrogate pair through.
    const std::size_t valid_size = encoding_.is_utf8() ? added.size() : core::valid_utf8_size(added);
    const std::size_t size = std::min(valid_size, added.find('\0'));
    for (const char c : added.substr(0, size)) {
        if (c == '\r' || (c == '\n' && !follows_return_)) ++line_;
        follows_return_ = c == '\r';
    }
    const bool is_stuck = size < added.size() || waiting_.size() >= (is_last ? 1 : longest_character);
    text.resize(start + size);
    if (!is_stuck) return {};
    return bad_text(size < valid_size ? "a NUL, so it is no text " : "bytes that aren't ");
}

/// Takes all that it can from the front of `waiting_`.
Status TextDecoder::convert(bool is_last, std::string& text) {
    if (encoding_.is_utf8()) {
        const std::size_t size = core::valid_utf8_size(waiting_);
        text.append(waiting_, 0, size);
        waiting_.erase(0, size);
        return {};
    }
    if (!converter_) {
        Result<std::unique_ptr<Converter>> found = converter_for(encoding_);
        if (!found) return found.error();
        if (encoding_.stated_by == StatedBy::user) {
            if (Status exact = check_named(encoding_, **found); !exact) return exact;
        }
        converter_ = std::move(*found);
    }
    const bool has_memory =
        converter_->decode(waiting_, text) && (!is_last || !waiting_.empty() || converter_->finish_decoding(text));
    return has_memory ? Status() : core::out_of_memory("converting text");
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
    std::string text;
    const Status decoded = TextDecoder(encoding).decode(bytes.substr(encoding.mark_size), true, text);
    if (!decoded) return decoded.error();
    return text;
}

Result<std::string> encode_text(std::string_view text, const Encoding& encoding) {
    return converter_for(encoding).and_then([&](const std::unique_ptr<Converter>& converter) -> Result<std::string> {
        std::string rest(text);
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
