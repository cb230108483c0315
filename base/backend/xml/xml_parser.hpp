#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/limits.hpp>
#include <cairn/xml_notes.hpp>

#include <algorithm>
#include <memory_resource>

namespace cairn::backend {

struct XmlAttribute {
    std::string_view name;
    std::string_view value;
};

struct XmlElement {
    std::string_view name;
    std::span<const XmlAttribute> attributes;
    /// Namespace declarations, and attributes of XML itself and of XML Schema, which say nothing about the data.
    std::span<const XmlAttribute> schema_attributes;
    std::size_t line;
};

/// Receives a file's content in order, as UTF-8 that lasts for the call. An error stops the parsing, and gets the
/// current line unless it has one. The parser sets no limit on depth, so the handler must.
class XmlHandler {
public:
    virtual ~XmlHandler() = default;

    virtual Status start_element(const XmlElement& element) = 0;
    virtual Status end_element() = 0;
    /// One text may come in several pieces. `last_line` is where this one ends.
    virtual Status text(std::string_view /*piece*/, std::size_t /*last_line*/) { return {}; }
    /// The same for a piece that is known to be one line end and some spaces.
    virtual Status indentation(std::string_view piece, std::size_t last_line) { return text(piece, last_line); }
    virtual void comment(std::string_view /*text*/, Comment::Kind /*kind*/) {}
    /// The parser is about to fail, as an end tag of this name doesn't match the open element.
    virtual void wrong_end_tag(std::string_view /*name*/) {}
    /// The parser has failed where the file is cut short, or is overwritten with zeros.
    virtual void breaks_off() {}
};

/// The line on which `rest`, the end of a piece of text, starts.
inline std::size_t line_of_rest(std::string_view rest, std::size_t last_line) {
    return last_line - std::min(last_line - 1, static_cast<std::size_t>(std::ranges::count(rest, '\n')));
}

/// Streams `source` through libxml2. Nothing else is ever opened, and entities are refused.
Status parse_xml(ByteSource& source, XmlHandler& handler, const Limits& limits,
                 std::pmr::memory_resource* memory = nullptr);

} // namespace cairn::backend
