#include "backend/json/json_conflicts.hpp"

#include "backend/json/json_text.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace cairn::backend {
namespace {

/// The text between two markers, without the commas that stand next to them.
struct MarkedText {
    /// The line before it. Empty for the file's start.
    std::string_view marker{};
    std::string text{};
    /// The first and the last character that is data, and where the data ends. All are 0 if it has none.
    char first = 0;
    char last = 0;
    std::size_t end = 0;

    [[nodiscard]] bool has_data() const { return end != 0; }
    void add_comma() { text.insert(end, 1, ','); }
};

std::vector<MarkedText> split_at_markers(std::string_view json) {
    std::vector<MarkedText> sections(1);
    std::size_t comma = std::string::npos;
    while (!json.empty()) {
        MarkedText& section = sections.back();
        const char c = json[0];
        const bool is_marker = c == '<' || c == '|' || c == '=' || c == '>';
        std::size_t size = std::max<std::size_t>(c == '"' ? json_string_size(json) : json_comment_size(json), 1);
        if (is_marker) {
            if (comma != std::string::npos) section.text.erase(std::exchange(comma, std::string::npos), 1);
            size = std::min(json.find_first_of("\r\n"), json.size() - 1) + 1;
            if (json.substr(size - 1).starts_with("\r\n")) ++size;
            sections.push_back({json.substr(0, size)});
        } else if (c != ',' || section.has_data()) {
            if (c == ',') comma = section.text.size();
            section.text += json.substr(0, size);
        }
        if (!is_marker && c != ',' && c != '/' && !core::is_space(c)) {
            if (!section.has_data()) section.first = c;
            section.last = c;
            section.end = section.text.size();
            comma = std::string::npos;
        }
        json.remove_prefix(size);
    }
    return sections;
}

void place_commas(MarkedText& before, std::span<MarkedText> sides, const MarkedText& after) {
    const bool has_previous = before.has_data() && before.last != '[' && before.last != '{';
    const bool is_last = after.first == ']' || after.first == '}';
    if (is_last && has_previous && (!sides.front().has_data() || !sides.back().has_data())) {
        const std::size_t start = before.text.find_last_of("\r\n", before.end - 1) + 1;
        for (MarkedText& side : sides) {
            side.text.insert(0, before.text, start);
            if (side.has_data()) side.text.insert(before.end - start, 1, ',');
        }
        before.text.resize(start);
        return;
    }
    if (has_previous) before.add_comma();
    for (MarkedText& side : sides) {
        if (side.has_data() && !is_last && after.has_data()) side.add_comma();
    }
}

} // namespace

std::string with_valid_sides(std::string_view json) {
    std::vector<MarkedText> sections = split_at_markers(json);
    std::size_t before = 0;
    for (std::size_t index = 1; index < sections.size(); ++index) {
        if (!sections[index].marker.starts_with('>')) continue;
        if (index > before + 1)
            place_commas(sections[before], std::span(sections).subspan(before + 1, index - before - 1),
                         sections[index]);
        before = index;
    }
    std::string result;
    for (const MarkedText& section : sections) result.append(section.marker).append(section.text);
    return result;
}

} // namespace cairn::backend
