#pragma once

#include "backend/layout/outline.hpp"

namespace cairn::layout {

/// Where a record goes in the new text.
struct Position {
    std::string indent{};
    /// What the lists around it add to the indent.
    std::string unit = "  ";
    /// Whether it shares a line with its siblings.
    bool is_inline = false;
    /// Whether it is a word of a listed array.
    bool is_word = false;
};

/// The white space around the children of one list or array, as a pattern shows it. It has plain line feeds.
class Spacing {
public:
    /// `pattern` has children. If it is from the standard text, only its line breaks count.
    Spacing(const Outline& pattern, bool is_standard, const Position& position, bool holds_words);

    [[nodiscard]] std::string first() const;
    [[nodiscard]] std::string last() const;
    /// Before the pattern's child, which isn't its first.
    [[nodiscard]] std::string before(std::size_t child) const;
    /// For a new child that follows the pattern's child `previous`, and `on_line` children on its line.
    [[nodiscard]] std::string after(std::size_t previous, std::size_t on_line) const;
    /// For a child that starts a line.
    [[nodiscard]] const std::string& indent() const { return indent_; }
    /// Where a child goes whose line has this indent.
    [[nodiscard]] Position position_of_child(std::string_view line_indent) const;

private:
    [[nodiscard]] std::string space_at(std::size_t gap) const;

    const Outline& pattern_;
    bool is_standard_;
    const Position& position_;
    bool holds_words_;
    bool is_one_line_ = true;
    /// Whether a child starts a line.
    bool has_lines_ = false;
    /// How many children the first line has, if they stand in several rows.
    std::size_t row_ = 0;
    std::string indent_;
};

} // namespace cairn::layout
