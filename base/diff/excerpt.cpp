#include "diff/excerpt.hpp"

#include "core/path_scanner.hpp"
#include "core/text.hpp"
#include "stream/scalar.hpp"
#include "stream/text_origin.hpp"

namespace cairn::edit {
namespace {

bool is_from_json(const RecordRef& record) {
    return detail::Access::json_origin(detail::Access::as_record(record.source().view)) != nullptr;
}

void append_children(const Cells& children, Type type, bool as_json, std::string& text);

/// A container is cut short, but a value by itself never is.
void append_cell(const Cell& cell, bool as_json, std::string& text) {
    if (cell.is_container()) {
        append_children(Cells(cell), cell.type(), as_json, text);
    } else if (cell.type() == Type::string || cell.type() == Type::character) {
        text += core::escaped(text_of(cell.value().bytes));
    } else if (as_json && cell.type() == Type::boolean) {
        text += cell.value().bytes[0] != std::byte{0} ? "true" : "false";
    } else if (stream::is_listable(cell.type())) {
        const std::string number = stream::scalar_text(cell.value());
        const bool looks_whole = number.find_first_not_of("-0123456789") == std::string::npos;
        text += as_json && stream::is_real(cell.type()) && looks_whole ? number + ".0" : number;
    } else {
        text += cell.type() == Type::null ? "null" : core::to_hex(text_of(cell.value().bytes));
    }
}

void append_children(const Cells& children, Type type, bool as_json, std::string& text) {
    constexpr std::size_t longest = 400;
    text += type == Type::list ? '{' : '[';
    for (std::size_t position = 0; position < children.size(); ++position) {
        if (position != 0) text += ", ";
        if (text.size() > longest) {
            text += "...";
            break;
        }
        const std::string_view id = children.id(position);
        if (!id.empty()) text += (as_json ? core::escaped(id) : core::spelled(id, "{}[]\"\\,: ")) + ": ";
        append_cell(children[position], as_json, text);
    }
    text += type == Type::list ? '}' : ']';
}

std::string range_text(std::size_t first, std::size_t last) {
    return std::to_string(first) + (first == last ? "" : ".." + std::to_string(last));
}

} // namespace

Excerpt excerpt_of(const RecordRef& item) {
    const std::string name = item.name();
    Excerpt excerpt{stream::path_in_file(item.source().view, item.path()), name.empty() ? "." : name, item.type()};
    append_cell(item.cell(), is_from_json(item), excerpt.text);
    return excerpt;
}

std::optional<Excerpt> excerpt_of(const Stretch& records) {
    if (records.count == 0) return std::nullopt;
    Excerpt excerpt = excerpt_of(records[0]);
    if (records.count == 1) return excerpt;
    excerpt.type = records.branch->parent.type();
    excerpt.text.clear();
    append_children(records.cells(), excerpt.type, is_from_json(records[0]), excerpt.text);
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
    excerpt.name = rows.all.branch->parent.name() + '[' +
                   (rows.is_grid ? "x=" + across + ", y=" + range_text(area.top, area.bottom) : across) + ']';
    if (is_uniform) return excerpt;
    for (std::size_t index = 1; index < std::min(shown.size(), most_shown); ++index) {
        excerpt.text += ", ";
        append_cell(cells[shown[index]], is_from_json(rows.all[0]), excerpt.text);
    }
    excerpt.text = '[' + excerpt.text + (shown.size() > most_shown ? ", ...]" : "]");
    return excerpt;
}

} // namespace cairn::edit
