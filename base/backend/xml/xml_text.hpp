#pragma once

#include <cairn/xml_notes.hpp>

#include <string>
#include <string_view>

// Putting arbitrary bytes into XML so that they stay text.
namespace cairn::backend {

/// Whether XML 1.0 can carry `text`: UTF-8 without most control characters.
bool is_xml_text(std::string_view text);
/// Whether `text` can name an element. Colons are left out, since they mean namespaces.
bool is_xml_name(std::string_view text);

enum class XmlPlace : unsigned char { content, attribute };

/// The reference that must stand for `c`, or empty where `c` stands for itself.
constexpr std::string_view xml_escape(char c, XmlPlace place) {
    const bool is_attribute = place == XmlPlace::attribute;
    switch (c) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '\r': return is_attribute ? "&#13;" : "&#xD;";
    case '"': return is_attribute ? "&quot;" : "";
    case '\t': return is_attribute ? "&#9;" : "";
    case '\n': return is_attribute ? "&#10;" : "";
    default: return {};
    }
}

std::string xml_escaped(std::string_view text, XmlPlace place);

/// `<!--text-->`, with whatever a comment can't hold spelt another way.
std::string xml_comment(std::string_view text);
/// The same, or a processing instruction where the comment is one and can be.
std::string xml_markup(const Comment& comment);

} // namespace cairn::backend
