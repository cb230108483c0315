#pragma once

#include <string>
#include <string_view>
#include <vector>

// Finds where things lie in XML that the parser has already accepted, since libxml2 doesn't tell exact offsets.
namespace cairn::backend {

/// Offsets into the text. An element that closes its own tag has its content at the `/>`.
struct ElementSpan {
    std::size_t start = 0;
    std::size_t content_start = 0;
    std::size_t content_end = 0;
    std::size_t end = 0;
    bool closes_itself = false;
};

/// The end of the markup that starts at `start`. A DOCTYPE ends at its `[`, as what follows is markup again.
std::size_t end_of_markup(std::string_view text, std::size_t start);

/// In the order of their start tags.
std::vector<ElementSpan> find_elements(std::string_view text);

/// All the comments in an element's content, joined.
std::string comments_in(std::string_view content);

/// The tag's name as it is spelt. `tag` starts with `<`.
std::string_view tag_name(std::string_view tag);

/// The value of the start tag's attribute, with its quotes. Empty if it has none of that name.
std::string_view attribute_in(std::string_view tag, std::string_view name);

/// `part` must lie inside `text`.
std::string replacing(std::string_view text, std::string_view part, std::string_view replacement);

/// The start tag, given without its `>` or `/>`, less the attribute `name`.
std::string without_attribute(std::string_view tag, std::string_view name);

} // namespace cairn::backend
