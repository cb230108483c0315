#include "backend/layout/text_builder.hpp"

namespace cairn::layout {
namespace {

/// Takes a line and its end off `text`, and returns the line. Nothing for the last one, which has no end.
std::optional<std::string_view> take_line(std::string_view& text) {
    const std::size_t end = text.find_first_of("\r\n");
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    return line;
}

} // namespace

void TextBuilder::put(std::string_view piece, const Text* source) {
    if (source != &original_) {
        while (const std::optional<std::string_view> line = take_line(piece))
            text.append(*line).append(original_.newline);
    }
    text += piece;
}

std::string TextBuilder::shifted(std::string_view space, std::string_view from, std::string_view to) {
    std::string result;
    while (const std::optional<std::string_view> line = take_line(space)) {
        result.append(*line).append("\n");
        const bool is_empty = space.starts_with('\r') || space.starts_with('\n');
        if (is_empty || !space.starts_with(from)) continue;
        result += to;
        space.remove_prefix(from.size());
    }
    return result.append(space);
}

void TextBuilder::put_gap(std::string_view gap, const Text* source, std::string_view from, std::string_view to) {
    while (from != to && !gap.empty()) {
        const std::size_t space = std::min(gap.find_first_of("/<"), gap.size());
        put(shifted(gap.substr(0, space), from, to));
        gap.remove_prefix(space);
        const std::size_t comment = original_.syntax.comment_size(gap);
        put(gap.substr(0, comment), source);
        gap.remove_prefix(comment);
    }
    put(gap, source);
}

void TextBuilder::put_space(std::string_view space, std::string_view indent) {
    if (std::exchange(must_break_, false) && count_breaks(space) == 0) {
        text.append(original_.newline).append(indent);
    } else {
        put(space);
    }
}

void TextBuilder::put_on_own_lines(const Comments& comments, std::string_view space, std::string_view indent) {
    std::size_t breaks = std::max<std::size_t>(count_breaks(space), 1);
    for (const Comment* comment : comments) {
        if (!text.empty()) put(std::string(std::exchange(breaks, 1), '\n'));
        const bool is_marker = comment->kind == Comment::Kind::conflict_marker;
        put(is_marker ? printable(comment->text) : std::string(indent) + original_.syntax.comment(*comment, true));
        must_break_ = true;
    }
}

void TextBuilder::put_beside(const Comments& comments) {
    for (const Comment* const& comment : comments) {
        put(' ' + original_.syntax.comment(*comment, &comment == &comments.back()));
        must_break_ = true;
    }
}

} // namespace cairn::layout
