#include "backend/layout/syntax.hpp"
#include "backend/xml/xml_markup.hpp"
#include "backend/xml/xml_text.hpp"
#include "core/text.hpp"

namespace cairn::layout {
namespace {

using backend::attribute_in;
using backend::end_of_markup;

bool is_declaration(std::string_view markup) { return markup.starts_with("<?xml") && core::is_space(markup[5]); }
bool is_tag(std::string_view markup) { return !markup.starts_with("<!") && !markup.starts_with("<?"); }

std::size_t xml_comment_size(std::string_view text) {
    return text.starts_with("<!--") || text.starts_with("<?") ? end_of_markup(text, 0) : 0;
}

Span element_at(std::string_view text, std::size_t start) {
    const std::size_t content = end_of_markup(text, start);
    std::size_t close = content;
    std::size_t end = content;
    for (std::size_t depth = text[content - 2] == '/' ? 0 : 1; depth != 0;) {
        close = text.find('<', end);
        end = end_of_markup(text, close);
        const std::string_view markup = text.substr(close, end - close);
        if (markup.starts_with("</")) {
            --depth;
        } else if (is_tag(markup) && !markup.ends_with("/>")) {
            ++depth;
        }
    }
    return Span::of(start, start, content, close, end);
}

/// Whether the old tags can stand around the new content.
bool can_keep_tags(const Spelled& old, const Spelled& standard) {
    if (old.close().empty() || old.record.type() != standard.record.type()) return false;
    if (attribute_in(old.open(), "enc").empty() != attribute_in(standard.open(), "enc").empty()) return false;
    if (attribute_in(old.open(), "of").empty()) return true;
    const edit::Cells before(old.record.cell());
    const edit::Cells after(standard.record.cell());
    return !attribute_in(standard.open(), "of").empty() && !before.empty() && before[0].type() == after[0].type();
}

class XmlSyntax final : public Syntax {
public:
    explicit XmlSyntax(std::string_view file)
        : quote_(quote_in(file.substr(std::min(file.find(" id="), file.size()), 5), '"')) {}

    [[nodiscard]] Form form() const override { return Form::xml; }

    [[nodiscard]] Span top(std::string_view file) const override {
        std::size_t start = file.find('<');
        while (!is_tag(file.substr(start))) start = file.find('<', end_of_markup(file, start));
        return element_at(file, start);
    }

    [[nodiscard]] std::optional<std::vector<Span>> children(const Spelled& parent,
                                                            const edit::Cells& records) const override {
        const std::string_view text = parent.text->all;
        std::vector<Span> spans;
        spans.reserve(records.size());
        for (std::size_t at = parent.span.content; at < parent.span.close;) {
            const std::size_t gap = core::is_space(text[at]) ? 1 : xml_comment_size(text.substr(at));
            if (gap != 0) {
                at += gap;
                continue;
            }
            if (text[at] == '<' && is_tag(text.substr(at))) {
                spans.push_back(element_at(text, at));
            } else {
                const std::size_t end = text.find_first_of("<& \t\r\n", at);
                // A reference or a CDATA section may hide any number of words.
                if (end == at || text[end] == '&') return std::nullopt;
                spans.push_back(Span::of(at, at, at, end, end));
            }
            at = spans.back().end;
        }
        return spans.size() == records.size() ? std::optional(std::move(spans)) : std::nullopt;
    }

    [[nodiscard]] std::size_t comment_size(std::string_view text) const override { return xml_comment_size(text); }

    [[nodiscard]] bool holds_stray_comment(const Spelled& record) const override {
        if (record.record.cell().is_container()) return false;
        const std::string_view content = record.content();
        for (std::size_t at = content.find('<'); at != std::string_view::npos;
             at = content.find('<', end_of_markup(content, at))) {
            if (xml_comment_size(content.substr(at)) != 0) return true;
        }
        return false;
    }

    [[nodiscard]] std::string declarations(std::string_view prolog) const override {
        std::string kept;
        for (prolog = core::trim_start(prolog); !prolog.empty(); prolog = core::trim_start(prolog)) {
            const std::size_t size =
                prolog[0] == '<' ? end_of_markup(prolog, 0) : std::min(prolog.find('<'), prolog.size());
            if (is_declaration(prolog) || xml_comment_size(prolog) == 0)
                kept.append(core::trim(prolog.substr(0, size))).append("\n");
            prolog.remove_prefix(size);
        }
        return std::string(core::trim(kept));
    }

    [[nodiscard]] std::string comment(const Comment& comment, bool /*ends_its_line*/) const override {
        return backend::xml_markup(comment);
    }

    [[nodiscard]] std::string label(const Spelled& /*standard*/, const Spelled* /*old*/,
                                    const Spelled* /*model*/) const override {
        return {};
    }

    [[nodiscard]] Brackets brackets(const Spelled& standard, const Spelled* old, const Spelled* model) const override {
        const Spelled* like = old != nullptr ? old : model;
        Brackets tags{std::string(standard.open()), std::string(standard.close())};
        if (tags.open.empty()) {
            const std::string name(type_name(standard.record.type()));
            tags = {'<' + name + '>', "</" + name + '>'};
        }
        const char quote = quote_in(like != nullptr ? like->open() : "", quote_);
        if (tags.open.find('\'') == std::string::npos) std::ranges::replace(tags.open, '"', quote);

        if (old != nullptr && can_keep_tags(*old, standard)) {
            const std::string_view old_id = attribute_in(old->open(), "id");
            const std::string_view new_id = attribute_in(tags.open, "id");
            if (old->record.id() == standard.record.id()) {
                tags = {std::string(old->open()), std::string(old->close())};
            } else if (!old_id.empty() && !new_id.empty()) {
                tags = {backend::replacing(old->open(), old_id, new_id), std::string(old->close())};
            }
        }
        tags.holds_words = !attribute_in(tags.open, "of").empty();
        return tags;
    }

    [[nodiscard]] std::string content(const Spelled& standard, const Spelled* like) const override {
        const bool are_bools =
            like != nullptr && like->record.type() == Type::boolean && standard.record.type() == Type::boolean;
        if (!are_bools || core::trim(like->content()).size() == 1) return std::string(standard.content());
        return standard.content() == "1" ? "true" : "false";
    }

    [[nodiscard]] std::string_view usual_space() const override { return ""; }

private:
    static char quote_in(std::string_view tag, char usual) {
        const std::size_t first = tag.find_first_of("\"'");
        return first != std::string_view::npos ? tag[first] : usual;
    }

    char quote_;
};

} // namespace

std::unique_ptr<Syntax> Syntax::of_xml(std::string_view file) { return std::make_unique<XmlSyntax>(file); }

} // namespace cairn::layout
