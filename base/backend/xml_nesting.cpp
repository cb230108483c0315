#include "backend/xml_nesting.hpp"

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
    return Error(ErrorCode::damaged, "this <" + open_name + "> is left open: wanted </" + open_name + "> before the " +
                                         found + " on line " + std::to_string(line))
        .with_line(innermost.suspect_line != 0 ? innermost.suspect_line : innermost.line);
}

Error OpenElements::cut_short(std::size_t line) const {
    const Element& innermost = elements_.back();
    return Error(ErrorCode::damaged, "is cut short, or the <" + std::string(innermost.name) + "> on line " +
                                         std::to_string(innermost.line) + " is left open, or a comment or a quote is")
        .with_line(line);
}

} // namespace cairn::backend
