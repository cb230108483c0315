
#include "backend/json/json_text.hpp"
#include "backend/layout/syntax.hpp"
#include "core/unicode.hpp"

#include <cairn/detail/reserved_ids.hpp>

namespace cairn::layout {
namespace {

using backend::json_comment_size;

/// Each call takes the offset where something starts, and returns the one after it.
class JsonScanner {
public:
    explicit JsonScanner(std::string_view text) : text_(text) {}

    /// Spaces, comments, commas and colons.
    [[nodiscard]] std::size_t skip_gap(std::size_t at) const {
        while (at < text_.size()) {
            const char c = text_[at];
            if (c != '/' && c != ',' && c != ':' && !core::is_space(c)) break;
            at += std::max<std::size_t>(c == '/' ? json_comment_size(text_.substr(at)) : 0, 1);
        }
        return at;
    }

    [[nodiscard]] std::size_t skip_string(std::size_t at) const {
        return at + backend::json_string_size(text_.substr(at));
    }

    /// `begin` is where its key starts, if it has one.
    [[nodiscard]] Span value(std::size_t begin, std::size_t at) const {
        if (text_[at] == '{' || text_[at] == '[') {
            const std::size_t end = skip_container(at);
            return Span::of(begin, at, at + 1, end - 1, end);
        }
        const std::size_t end =
            text_[at] == '"' ? skip_string(at) : std::min(text_.find_first_of(",]}/ \t\r\n", at), text_.size());
        return Span::of(begin, at, at, end, end);
    }

private:
    [[nodiscard]] std::size_t skip_container(std::size_t at) const {
        std::size_t depth = 0;
        do {
            const char c = text_[at];
            if (c == '{' || c == '[') ++depth;
            if (c == '}' || c == ']') --depth;
            if (c == '"') {
                at = skip_string(at);
            } else {
                at = c == '/' ? skip_gap(at) : at + 1;
            }
        } while (depth != 0 && at < text_.size());
        return at;
    }

    std::string_view text_;
};

std::string_view key_in(std::string_view label) { return label.substr(0, JsonScanner(label).skip_string(0)); }
std::string_view colon_in(std::string_view label) { return label.substr(key_in(label).size()); }

/// Where the writer made up a key, or put the record into an object that names its type, the two differ.
bool may_spell(std::string_view key, std::string_view id) {
    key = key.substr(1, key.size() - 2);
    return key == id || key.find('\\') != std::string_view::npos || id == detail::member_id ||
           (id.empty() && key == detail::value_id);
}

class JsonSyntax final : public Syntax {
public:
    explicit JsonSyntax(std::string_view file)
        : escapes_unicode_(file.find("\\u") != std::string_view::npos && std::ranges::all_of(file, is_ascii)) {
        const JsonScanner scanner(file);
        for (std::size_t at = scanner.skip_gap(0); at < file.size(); at = scanner.skip_gap(at)) {
            const std::size_t end = file[at] == '"' ? scanner.skip_string(at) : at + 1;
            const std::string_view gap = file.substr(end, scanner.skip_gap(end) - end);
            at = end;
            if (core::trim(gap) != ":" || !is_plain_colon(gap)) continue;
            colon_ = gap;
            break;
        }
    }

    [[nodiscard]] Form form() const override { return Form::json; }

    [[nodiscard]] Span top(std::string_view file) const override {
        const JsonScanner scanner(file);
        const std::size_t start = scanner.skip_gap(0);
        return scanner.value(start, start);
    }

    [[nodiscard]] std::optional<std::vector<Span>> children(const Spelled& parent,
                                                            const edit::Cells& records) const override {
        const bool is_object = parent.open() == "{";
        if (parent.open().empty() || parent.record.id() == detail::member_id ||
            (is_object && parent.record.type() != Type::list))
            return std::nullopt;
        const JsonScanner scanner(parent.text->all);
        std::vector<Span> spans;
        spans.reserve(records.size());
        for (std::size_t at = scanner.skip_gap(parent.span.content); at < parent.span.close;
             at = scanner.skip_gap(spans.back().end)) {
            if (spans.size() == records.size()) return std::nullopt;
            const std::size_t key_end = is_object ? scanner.skip_string(at) : at;
            const std::string_view id = records.id(spans.size());
            if (is_object ? !may_spell(parent.text->part(at, key_end), id) : !id.empty()) return std::nullopt;
            spans.push_back(scanner.value(at, scanner.skip_gap(key_end)));
        }
        return spans.size() == records.size() ? std::optional(std::move(spans)) : std::nullopt;
    }

    [[nodiscard]] std::size_t comment_size(std::string_view text) const override { return json_comment_size(text); }

    [[nodiscard]] bool holds_stray_comment(const Spelled& record) const override {
        return colon_in(record.label()).find('/') != std::string_view::npos;
    }

    [[nodiscard]] std::string declarations(std::string_view /*prolog*/) const override { return {}; }

    [[nodiscard]] std::string comment(const Comment& comment, bool ends_its_line) const override {
        return backend::json_comment(comment.text, ends_its_line);
    }

    [[nodiscard]] std::string label(const Spelled& standard, const Spelled* old, const Spelled* model) const override {
        if (standard.label().empty()) return {};
        const std::string_view key = key_in(standard.label());
        const std::string_view id = standard.record.id();
        const bool has_old_key = old != nullptr && !old->label().empty() && old->record.id() == id &&
                                 ((!id.empty() && id != detail::member_id) || key_in(old->label()) == key ||
                                  old->record.cell() == standard.record.cell());
        if (has_old_key) return std::string(old->label());
        const Spelled* like = old != nullptr ? old : model;
        const std::string_view colon = like != nullptr ? colon_in(like->label()) : "";
        // More spaces than one line its value up with others, which would take another number here.
        return escaped(key) + std::string(is_plain_colon(colon) ? colon : colon_);
    }

    [[nodiscard]] Brackets brackets(const Spelled& standard, const Spelled* /*old*/,
                                    const Spelled* /*model*/) const override {
        return {std::string(standard.open()), std::string(standard.close())};
    }

    [[nodiscard]] std::string content(const Spelled& standard, const Spelled* /*like*/) const override {
        return escaped(standard.content());
    }

    [[nodiscard]] std::string_view usual_space() const override { return colon_.ends_with(' ') ? " " : ""; }

private:
    static bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
    static bool is_plain_colon(std::string_view gap) {
        return gap == ":" || gap == ": " || gap == " : " || gap == " :" || gap == ":\t";
    }

    [[nodiscard]] std::string escaped(std::string_view text) const {
        if (!escapes_unicode_) return std::string(text);
        std::string result;
        while (!text.empty()) {
            const char32_t c = core::take_utf8(text).value_or(0xFFFD);
            result += c < 0x80 ? std::string(1, static_cast<char>(c)) : backend::json_escape(c);
        }
        return result;
    }

    bool escapes_unicode_;
    std::string_view colon_ = ": ";
};

} // namespace

std::unique_ptr<Syntax> Syntax::of_json(std::string_view file) { return std::make_unique<JsonSyntax>(file); }

} // namespace cairn::layout
