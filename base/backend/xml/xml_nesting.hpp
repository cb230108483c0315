#pragma once

#include <cairn/error.hpp>

#include <string_view>
#include <vector>

namespace cairn::backend {

/// The elements that are open while a file is parsed. It can tell which of them lacks its end tag.
class OpenElements {
public:
    /// `name` must last as long as the element is open.
    void open(const char* name, std::size_t line, std::size_t namespaces) {
        const std::size_t outer_namespaces = this->namespaces();
        Element& element = elements_.emplace_back(); // Filled in place, which is measurably faster.
        element.name = name;
        element.line = line;
        element.indent = indent_;
        element.namespaces = outer_namespaces + namespaces;
        indent_ = unknown;
    }
    void close() {
        const Element& closed = elements_.back();
        // Such an end tag was probably meant for the parent, and so on outward until a name doesn't match.
        const bool is_outdented = indent_ < closed.indent && closed.indent != unknown;
        if (is_outdented && elements_.size() > 1) {
            std::size_t& suspect_line = elements_[elements_.size() - 2].suspect_line;
            if (suspect_line == 0) suspect_line = closed.suspect_line != 0 ? closed.suspect_line : closed.line;
        }
        elements_.pop_back();
        indent_ = unknown;
    }
    /// These take the text between two tags, for the indentation of the second.
    void indent(std::size_t spaces) { indent_ = spaces; }
    void text(std::string_view piece) {
        std::size_t line_start = piece.size();
        while (line_start != 0 && (piece[line_start - 1] == ' ' || piece[line_start - 1] == '\t')) --line_start;
        const bool ends_in_indentation = line_start != 0 && piece[line_start - 1] == '\n';
        indent_ = ends_in_indentation ? piece.size() - line_start : unknown;
    }

    [[nodiscard]] bool empty() const { return elements_.empty(); }
    /// How many namespace declarations are in force.
    [[nodiscard]] std::size_t namespaces() const { return empty() ? 0 : elements_.back().namespaces; }

    /// What is wrong with an end tag that doesn't match, and with a file that ends here. An element must be open.
    [[nodiscard]] Error wrong_end_tag(std::string_view name, std::size_t line) const;
    [[nodiscard]] std::string why_unfinished() const;

private:
    static constexpr std::size_t unknown = ~std::size_t{0};

    struct Element {
        const char* name;
        std::size_t line;
        std::size_t indent;
        std::size_t namespaces;
        /// Of an element inside this one that seems to have taken an end tag that wasn't its own.
        std::size_t suspect_line = 0;
    };

    std::vector<Element> elements_;
    std::size_t indent_ = unknown;
};

} // namespace cairn::backend
