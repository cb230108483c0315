#pragma once

#include <string>
#include <string_view>
#include <vector>

// Finds where things lie in XML that the parser has already accepted, since libxml2 doesn't tell exact offsets.
namespace cairn::config {

/// Offsets into the text. An element that closes its own tag has its content at the `/>`.
struct ElementSpan {
    std::size_t start = 0;
    std::size_t content_start = 0;
    std::size_t content_end = 0;
    std::size_t end = 0;
    bool closes_itself = false;
};

/// In the order of their start tags.
std::vector<ElementSpan> find_elements(std::string_view text);

/// All the comments in an element's content, joined.
std::string comments_in(std::string_view content);

/// The tag's name as it is spelt. `tag` starts with `<`.
std::string_view tag_name(std::string_view tag);

/// The start tag, given without its `>` or `/>`, less the attribute `name`.
std::string without_attribute(std::string_view tag, std::string_view name);

} // namespace cairn::config
