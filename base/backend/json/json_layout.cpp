#include "backend/json/json_layout.hpp"
#include "backend/json/json_text.hpp"

namespace cairn::backend {

void JsonLayout::open(std::string_view bracket, std::size_t values_a_line) {
    out_.put(bracket);
    levels_.push_back({values_a_line});
}

void JsonLayout::close(std::string_view bracket, const Comments& inside) {
    put_on_own_lines(inside);
    const Level level = levels_.back();
    levels_.pop_back();
    if (!inside.empty() || (!level.is_empty && level.values_a_line != 0)) start_line(levels_.size() - 1);
    out_.put(bracket);
}

void JsonLayout::start_value(const Comments& before) {
    put_on_own_lines(before);
    Level& level = levels_.back();
    if (level.values_a_line != 0 && level.on_line % level.values_a_line == 0) {
        start_line(levels_.size() - 1);
    } else if (!level.is_empty) {
        out_.put(" ");
    }
    ++level.on_line;
    level.is_empty = false;
}

void JsonLayout::end_value(bool is_last, const Comments& beside, const Comments& after) {
    if (!is_last) out_.put(",");
    for (const Comment* const& comment : beside) {
        out_.put(" ");
        out_.put(json_comment(comment->text, &comment == &beside.back()));
        levels_.back().on_line = 0;
    }
    put_on_own_lines(after);
}

void JsonLayout::start_line(std::size_t depth) {
    if (has_started_) out_.put("\n");
    has_started_ = true;
    out_.put_spaces(depth * 2);
}

void JsonLayout::put_on_own_lines(const Comments& comments) {
    for (const Comment* comment : comments) {
        if (comment->kind == Comment::Kind::conflict_marker) {
            start_line(0);
            out_.put(printable(comment->text));
        } else {
            start_line(levels_.size() - 1);
            out_.put(json_comment(comment->text, true));
        }
        levels_.back().on_line = 0;
    }
}

} // namespace cairn::backend
