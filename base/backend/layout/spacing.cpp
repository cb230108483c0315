#include "backend/layout/spacing.hpp"

#include "backend/layout/text_builder.hpp"

namespace cairn::layout {

Spacing::Spacing(const Outline& pattern, bool is_standard, const Position& position, bool holds_words)
    : pattern_(pattern), is_standard_(is_standard), position_(position), holds_words_(holds_words),
      indent_(position.indent + position.unit) {
    if (is_standard && position.is_inline) return;
    // As in `[{`, the children may have lines though the brackets around them don't.
    is_one_line_ = pattern.parent.content().find_first_of("\r\n") == std::string_view::npos;
    for (std::size_t gap = 0; gap < pattern.size() && row_ == 0; ++gap) {
        if (count_breaks(pattern.text_before(gap)) == 0) continue;
        if (!is_standard && !has_lines_) indent_ = last_indent(space_at(gap), indent_);
        has_lines_ = true;
        row_ = gap;
    }
}

std::string Spacing::space_at(std::size_t gap) const {
    const std::string_view space = pattern_.gap_before(gap).space;
    if (!is_standard_) return TextBuilder::shifted(space, pattern_.parent.indent, position_.indent);
    const bool is_last = gap == pattern_.size();
    if (has_lines_ && count_breaks(space) != 0) return '\n' + (is_last ? position_.indent : indent_);
    if (gap == 0 || is_last) return {};
    return std::string(position_.is_inline ? pattern_.parent.text->syntax.usual_space() : " ");
}

std::string Spacing::first() const { return space_at(0); }

std::string Spacing::last() const {
    std::string space = space_at(pattern_.size());
    std::erase(space, ',');
    // Inner comments may stand further in than the bracket.
    const bool has_comments = !pattern_.gap_before(pattern_.size()).comments.empty();
    return has_comments && count_breaks(space) != 0 ? '\n' + position_.indent : space;
}

std::string Spacing::before(std::size_t child) const {
    const std::string space = space_at(child);
    return space.empty() && holds_words_ ? " " : space;
}

std::string Spacing::after(std::size_t previous, std::size_t on_line) const {
    if (pattern_.size() == 1) {
        if (has_lines_ && !holds_words_) return '\n' + indent_;
        return std::string(holds_words_ ? " " : pattern_.parent.text->syntax.usual_space());
    }
    const std::size_t next = std::min(previous + 1, pattern_.size() - 1);
    if (row_ > 1) {
        const bool ends_row = next == previous || count_breaks(pattern_.text_before(next)) != 0;
        return on_line >= (ends_row ? row_ : 2 * row_) ? '\n' + indent_ : before(1);
    }
    // A blank line on one side only sets a group apart.
    std::string earlier = before(std::clamp<std::size_t>(previous, 1, next));
    std::string later = before(next);
    return count_breaks(later) < count_breaks(earlier) ? later : earlier;
}

Position Spacing::position_of_child(std::string_view line_indent) const {
    const bool is_further_in = has_lines_ && indent_.starts_with(position_.indent);

    return {std::string(line_indent), is_further_in ? indent_.substr(position_.indent.size()) : position_.unit,
            is_one_line_ || row_ > 1, holds_words_};
}

} // namespace cairn::layout
