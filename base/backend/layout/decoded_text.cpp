#include "backend/layout/decoded_text.hpp"

#include "backend/json/json_text.hpp"
#include "backend/xml/xml_markup.hpp"
#include "core/unicode.hpp"
#include "stream/extent.hpp"

namespace cairn::layout {
namespace {

using backend::Encoding;

/// With its line feed.
std::string_view take_whole_line(std::string_view& text) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    return line;
}

} // namespace

DecodedText::DecodedText(const edit::LoadedText& loaded)
    : loaded_(&loaded), encoding_(loaded.form == Form::xml ? Encoding::of_xml(loaded.bytes)
                                                           : Encoding::of_text(loaded.bytes, loaded.encoding)) {}

Result<DecodedText> DecodedText::of(const edit::LoadedText& loaded) {
    DecodedText decoded(loaded);
    if (decoded.encoding_.is_utf8()) return decoded;
    return backend::decode_text(loaded.bytes, decoded.encoding_).transform([&](std::string text) {
        decoded.converted_ = std::move(text);
        return std::move(decoded);
    });
}

std::string_view DecodedText::text() const {
    return encoding_.is_utf8() ? std::string_view(loaded_->bytes).substr(encoding_.mark_size) : converted_;
}

std::unique_ptr<Syntax> DecodedText::syntax() const {
    return loaded_->form == Form::xml ? Syntax::of_xml(text()) : Syntax::of_json(text());
}

std::optional<std::string> DecodedText::with_escapes(std::string_view changed) const {
    const bool is_json = loaded_->form == Form::json;
    const std::unique_ptr<Syntax> rules = syntax();
    const auto decode = [&](const std::string& bytes) { return backend::decode_text(bytes, encoding_); };
    std::map<char32_t, bool> is_encodable;
    std::string result;
    // What is left of a comment or a CDATA section.
    std::size_t literal = 0;
    bool is_in_string = false;
    bool follows_backslash = false;
    while (!changed.empty()) {
        if (literal == 0 && !is_in_string)
            literal = !is_json && changed.starts_with("<![") ? backend::end_of_markup(changed, 0)
                                                             : rules->comment_size(changed);
        const std::string_view rest = changed;
        const char32_t c = core::take_utf8(changed).value_or(0);
        const std::string_view bytes = rest.substr(0, rest.size() - changed.size());
        const auto [known, is_new] = is_encodable.try_emplace(c);
        if (is_new) known->second = backend::encode_text(bytes, encoding_).and_then(decode).value_or("") == bytes;
        if (known->second) {
            result += bytes;
        } else if (literal == 0) {
            result += is_json ? backend::json_escape(c) : "&#" + std::to_string(c) + ';';
        } else {
            return std::nullopt;
        }
        if (is_json && literal == 0 && c == '"' && !follows_backslash) is_in_string = !is_in_string;
        follows_backslash = is_in_string && c == '\\' && !follows_backslash;
        literal -= std::min(literal, bytes.size());
    }
    return result;
}

// A code page may have two spellings of one character, so a line that is unchanged keeps its bytes.
Result<std::string> DecodedText::in_code_page(std::string_view changed) const {
    std::unordered_map<std::string_view, std::string_view> bytes_of_line;
    std::string_view bytes = loaded_->bytes;
    for (std::string_view old = text(); !old.empty() && !bytes.empty();) {
        const std::string_view line = take_whole_line(old);
        bytes_of_line.emplace(line, take_whole_line(bytes));
    }
    std::string result;
    while (!changed.empty()) {
        const std::string_view line = take_whole_line(changed);
        const auto known = bytes_of_line.find(line);
        const Result<std::string> encoded =
            known != bytes_of_line.end() ? std::string(known->second) : backend::encode_text(line, encoding_);
        if (!encoded) return encoded;
        result += *encoded;
    }
    return result;
}

std::string DecodedText::in_utf8(std::string_view changed) const {
    const std::string mark = "\xEF\xBB\xBF";
    if (loaded_->form == Form::json) return mark + std::string(changed);
    const std::string_view declaration = changed.substr(0, changed.find("?>"));
    const std::string_view named = backend::attribute_in(core::trim_start(declaration), "encoding");
    return mark + (named.empty() ? std::string(changed) : backend::replacing(changed, named, "\"UTF-8\""));
}

Status DecodedText::write(std::string_view changed, const Limits& limits, ByteSink& sink) const {
    const std::string_view old = loaded_->bytes;
    if (changed == text()) return sink.write(bytes_of(old));
    Result<std::string> encoded = std::string();
    if (encoding_.is_wide()) {
        encoded = backend::encode_text(changed, encoding_);
    } else if (!encoding_.is_utf8()) {
        const std::optional<std::string> escaped = with_escapes(changed);
        encoded = escaped ? in_code_page(*escaped) : in_utf8(changed);
    }
    if (!encoded) return encoded.error();
    const std::string_view bytes = encoding_.is_utf8() ? changed : *encoded;
    if (encoding_.mark_size + bytes.size() > limits.expanded_bytes) return stream::too_expanded(limits);
    return sink.write(bytes_of(old.substr(0, encoding_.mark_size))).and_then([&] {
        return sink.write(bytes_of(bytes));
    });
}

} // namespace cairn::layout
