#include "backend/layout/outline.hpp"

#include "core/text.hpp"
#include "schema/model.hpp"

namespace cairn::layout {

Text::Text(std::string_view file, const Syntax& rules) : all(file), syntax(rules), newline("\n") {
    const std::size_t first = file.find_first_of("\r\n");
    if (first != std::string_view::npos) newline = file.substr(first, file.substr(first).starts_with("\r\n") ? 2 : 1);
}

std::size_t count_breaks(std::string_view text) {
    return static_cast<std::size_t>(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')));
}

std::string_view last_indent(std::string_view text, std::string_view otherwise) {
    const std::size_t line_end = text.find_last_of("\r\n");
    if (line_end == std::string_view::npos) return otherwise;
    text.remove_prefix(line_end + 1);
    return text.substr(0, text.find_first_not_of(" \t"));
}

Passage top_of(const Text& text, std::shared_ptr<const edit::Source> source) {
    const RecordRef root(std::move(source));
    const edit::Stretch records(root);
    // JSON has no brackets for a root that only holds a value.
    const bool is_holder = text.syntax.form() == Form::json && records.count == 1 && records[0].id().empty() &&
                           records[0].type() != Type::list;
    const Span span = text.syntax.top(text.all);
    return {{&text, is_holder ? records[0] : root, span}, last_indent(text.part(0, span.begin), "")};
}

std::shared_ptr<const Outline> Outline::of(const Passage& parent) {
    if (!parent.record.cell().is_container()) return nullptr;
    edit::Stretch stored(parent.record);
    std::optional<std::vector<Span>> spans = parent.text->syntax.children(parent, stored.cells());
    return spans ? std::make_shared<Outline>(parent, std::move(stored), std::move(*spans)) : nullptr;
}

Outline::Outline(const Passage& holder, edit::Stretch stored, std::vector<Span> spans)
    : parent(holder), records(std::move(stored)), spans_(std::move(spans)) {
    std::string_view indent = parent.indent;
    for (std::size_t position = 0; position < size(); ++position) {
        const std::string_view own = last_indent(text_before(position), indent);
        if (position == 0 || own != indent) indents_.emplace_hint(indents_.end(), position, own);
        indent = own;
    }
}

Passage Outline::operator[](std::size_t position) const {
    return {{parent.text, records[position], spans_[position]},
            std::prev(indents_.upper_bound(position))->second,
            shared_from_this(),
            position};
}

std::string_view Outline::text_before(std::size_t position) const {
    return parent.text->part(position == 0 ? parent.span.content : spans_[position - 1].end,
                             position == size() ? parent.span.close : spans_[position].begin);
}

Gap Outline::gap_before(std::size_t position) const {
    const std::string_view text = text_before(position);
    Gap gap;
    std::size_t comma = text.size();
    std::size_t first_break = text.size();
    std::size_t trail_end = 0;
    std::size_t comments_start = text.size();
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t comment = parent.text->syntax.comment_size(text.substr(at));
        const std::size_t next = at + std::max<std::size_t>(comment, 1);
        if (text[at] == ',') comma = at;
        if (text[at] == '\r' || text[at] == '\n') first_break = std::min(first_break, at);
        if (at < first_break && !core::is_space(text[at])) {
            trail_end = next;
            gap.needs_break = text.substr(at).starts_with("//");
        }
        if (comment != 0 && at > first_break) comments_start = std::min(comments_start, at);
        at = next;
    }
    if (first_break != text.size()) trail_end = first_break;
    if (first_break == text.size() && position == 0) {
        // On one line with the bracket and the first child, a comment is the child's.
        comments_start = text.size() - core::trim_start(text).size();
        trail_end = 0;
    }
    gap.trail = text.substr(0, trail_end);
    gap.space = text.substr(trail_end, comments_start - trail_end);
    gap.comments = text.substr(comments_start);
    gap.has_comma = comma != text.size();
    if (comma < trail_end) {
        gap.trail.erase(comma, 1);
        gap.comma = comma;
    } else if (gap.has_comma && comma >= comments_start) {
        gap.comments.erase(comma - comments_start, text.substr(comma).starts_with(", ") ? 2 : 1);
    }
    return gap;
}

} // namespace cairn::layout
