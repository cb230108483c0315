#include "backend/xml/xml_markup.hpp"

#include "core/text.hpp"

namespace cairn::backend {
namespace {

std::size_t past(std::string_view text, std::string_view ending, std::size_t from) {
    const std::size_t found = text.find(ending, from);
    return found == std::string_view::npos ? text.size() : found + ending.size();
}

template <class Visit>
void for_each_markup(std::string_view text, Visit visit) {
    for (std::size_t start = text.find('<'); start != std::string_view::npos;) {
        const std::size_t end = end_of_markup(text, start);
        visit(start, text.substr(start, end - start));
        start = text.find('<', end);
    }
}

/// Calls `visit(name, attribute)`. The attribute starts with the space before it.
template <class Visit>
void for_each_attribute(std::string_view tag, Visit visit) {
    if (tag.empty()) return;
    std::size_t start = 1 + tag_name(tag).size();
    for (std::size_t quote = tag.find_first_of("\"'", start); quote != std::string_view::npos;
         quote = tag.find_first_of("\"'", start)) {
        const std::string_view attribute = tag.substr(start, past(tag, tag.substr(quote, 1), quote + 1) - start);
        visit(core::trim(attribute.substr(0, attribute.find('='))), attribute);
        start += attribute.size();
    }
}

} // namespace

std::size_t end_of_markup(std::string_view text, std::size_t start) {
    const std::string_view markup = text.substr(start);
    if (markup.starts_with("<!--")) return past(text, "-->", start + 4);
    if (markup.starts_with("<![CDATA[")) return past(text, "]]>", start);
    if (markup.starts_with("<?")) return past(text, "?>", start);
    const std::string_view stops = markup.starts_with("<!") ? "\"'>[" : "\"'>";
    std::size_t at = text.find_first_of(stops, start);
    while (at != std::string_view::npos && (text[at] == '"' || text[at] == '\'')) {
        at = text.find_first_of(stops, past(text, text.substr(at, 1), at + 1));
    }
    return at == std::string_view::npos ? text.size() : at + 1;
}

std::vector<ElementSpan> find_elements(std::string_view text) {
    std::vector<ElementSpan> elements;
    std::vector<std::size_t> open;
    for_each_markup(text, [&](std::size_t start, std::string_view markup) {
        const std::size_t end = start + markup.size();
        if (markup.starts_with("<!") || markup.starts_with("<?")) return;
        if (markup.ends_with("/>")) {
            elements.push_back({start, end - 2, end - 2, end, true});
        } else if (!markup.starts_with("</")) {
            open.push_back(elements.size());
            elements.push_back({start, end, end, end});
        } else if (!open.empty()) {
            elements[open.back()].content_end = start;
            elements[open.back()].end = end;
            open.pop_back();
        }
    });
    return elements;
}

std::string comments_in(std::string_view content) {
    std::string comments;
    for_each_markup(content, [&](std::size_t /*start*/, std::string_view markup) {
        if (markup.starts_with("<!--")) comments += markup;
    });
    return comments;
}

std::string_view tag_name(std::string_view tag) { return tag.substr(1, tag.find_first_of(" \t\r\n/>") - 1); }

std::string_view attribute_in(std::string_view tag, std::string_view name) {
    std::string_view value;
    for_each_attribute(tag, [&](std::string_view own_name, std::string_view attribute) {
        if (core::equal_ignoring_case(own_name, name)) value = attribute.substr(attribute.find_first_of("\"'"));
    });
    return value;
}

std::string replacing(std::string_view text, std::string_view part, std::string_view replacement) {
    return std::string(text).replace(static_cast<std::size_t>(part.data() - text.data()), part.size(), replacement);
}

std::string without_attribute(std::string_view tag, std::string_view name) {
    std::string kept(tag.substr(0, 1 + tag_name(tag).size()));
    for_each_attribute(tag, [&](std::string_view own_name, std::string_view attribute) {
        if (!core::equal_ignoring_case(own_name, name)) kept += attribute;
    });
    return kept;
}

} // namespace cairn::backend
