#include "diff/excerpt.hpp"

#include "core/path_scanner.hpp"
#include "core/text.hpp"
#include "stream/scalar.hpp"

namespace cairn::edit {
namespace {

void append_children(const Cells& children, Type type, std::string& text);

/// A container is cut short, but a value by itself never is.
void append_cell(const Cell& cell, std::string& text) {
    if (cell.is_container()) {
        append_children(Cells(cell), cell.type(), text);
    } else if (cell.type() == Type::string || cell.type() == Type::character) {
        text += core::escaped(text_of(cell.value().bytes));
    } else if (stream::is_listable(cell.type())) {
        text += stream::scalar_text(cell.value());
    } else {
        text += cell.type() == Type::null ? "null" : core::to_hex(text_of(cell.value().bytes));
    }
}

void append_children(const Cells& children, Type type, std::string& text) {
    constexpr std::size_t longest = 400;
    text += type == Type::list ? '{' : '[';
    for (std::size_t position = 0; position < children.size(); ++position) {
        if (position != 0) text += ", ";
        if (text.size() > longest) {
            text += "...";
            break;
        }
        if (!children.id(position).empty()) text += core::spelled(children.id(position), "{}[]\"\\,: ") + ": ";
        append_cell(children[position], text);
    }
    text += type == Type::list ? '}' : ']';
}

std::string range_text(std::size_t first, std::size_t last) {
    return std::to_string(first) + (first == last ? "" : ".." + std::to_string(last));
}

} // namespace

Excerpt excerpt_of(const Item& item) {
    Excerpt excerpt{item.path(), item.parent() != nullptr ? item.name() : ".", item.type()};
    append_cell(item.cell(), excerpt.text);
    return excerpt;
}

std::optional<Excerpt> excerpt_of(const Stretch& records) {
    if (records.count == 0) return std::nullopt;
    Excerpt excerpt = excerpt_of(records[0]);
    if (records.count == 1) return excerpt;
    excerpt.type = records.children->parent.type();
    excerpt.text.clear();
    append_children(records.cells(), excerpt.type, excerpt.text);
    return excerpt;
}

std::optional<Excerpt> excerpt_of(const Rows& rows, const Area& area, Offset offset) {
    constexpr std::size_t most_shown = 12;
    const Cells cells = rows.all.cells();
    std::vector<std::size_t> shown;
    bool is_uniform = true;
    for (const Strip& strip : area.strips) {
        for (std::size_t x = strip.x; x < strip.x + strip.count; ++x) {
            if (!is_uniform && shown.size() > most_shown) break;
            const std::optional<std::size_t> position = rows.position_under(x, strip.y, offset);
            if (!position) continue;
            if (shown.size() <= most_shown) shown.push_back(*position);
            is_uniform = is_uniform && cells[*position] == cells[shown[0]];
        }
    }
    if (shown.empty()) return std::nullopt;

    Excerpt excerpt = excerpt_of(rows.all[shown[0]]);
    const std::string across = range_text(area.left, area.right);
    excerpt.name = rows.all.children->parent.name() + '[' +
                   (rows.is_grid ? "x=" + across + ", y=" + range_text(area.top, area.bottom) : across) + ']';
    if (is_uniform) return excerpt;
    for (std::size_t index = 1; index < std::min(shown.size(), most_shown); ++index) {
        excerpt.text += ", ";
        append_cell(cells[shown[index]], excerpt.text);
    }
    excerpt.text = '[' + excerpt.text + (shown.size() > most_shown ? ", ...]" : "]");
    return excerpt;
}

} // namespace cairn::edit
