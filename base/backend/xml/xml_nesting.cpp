#include "backend/xml/xml_nesting.hpp"

#include <algorithm>

namespace cairn::backend {

Error OpenElements::wrong_end_tag(std::string_view name, std::size_t line) const {
    const Element& innermost = elements_.back();
    const std::string open_name = innermost.name;
    const std::string found = "</" + std::string(name) + '>';
    if (std::ranges::none_of(elements_, [&](const Element& element) { return element.name == name; })) {
        return Error(ErrorCode::damaged, "is not well-formed XML: wanted </" + open_name + "> for the tag on line " +
                                             std::to_string(innermost.line) + ", found " + found)
            .with_line(line);
    }
    std::string cause = "this <" + open_name + "> is left open";
    if (innermost.line == line) {
        cause += ", or its < should be written &lt;";
    } else if (innermost.suspect_line == 0 && (innermost.indent == unknown || innermost.indent == 0)) {
        cause += ", or one inside it is";
    }
    cause += ": wanted </" + open_name + "> before the " + found + " on line " + std::to_string(line);
    return Error(ErrorCode::damaged, cause)
        .with_line(innermost.suspect_line != 0 ? innermost.suspect_line : innermost.line);
}

std::string OpenElements::why_unfinished() const {
    const Element& innermost = elements_.back();
    return "is cut short, or the <" + std::string(innermost.name) + "> on line " + std::to_string(innermost.line) +
           " is left open, or a comment or a quote is";
}

} // namespace cairn::backend
