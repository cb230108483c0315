#pragma once

#include "backend/layout/syntax.hpp"

// The children of a list or an array in a text, and what stands between them.
namespace cairn::layout {

/// The text before a child, or before the closing bracket, in its parts. Only `space` may hold the comma.
struct Gap {
    /// The rest of the line before, as far as it holds comments, or if the line ends there.
    std::string trail{};
    /// Where the comma stood in the trail, if it did.
    std::optional<std::size_t> comma{};
    /// Whether the trail ends in a comment that runs to the end of its line.
    bool needs_break = false;
    std::string_view space{};
    /// From the first comment after that to the end.
    std::string comments{};
    bool has_comma = false;
};

std::size_t count_breaks(std::string_view text);
/// The blanks at the start of the text's last line. `otherwise` if it has only one line.
std::string_view last_indent(std::string_view text, std::string_view otherwise);

class Outline;

/// A record in a text, with its surroundings.
struct Passage : Spelled {
    /// That of the line that it starts on.
    std::string_view indent{};
    /// Null for the top.
    std::shared_ptr<const Outline> siblings{};
    std::size_t position = 0;

    /// Whether it is one of the words of a listed array.
    [[nodiscard]] bool is_word() const { return text->syntax.form() == Form::xml && span.open == span.content; }
};

/// The outermost value of a text whose records lie in `source`.
Passage top_of(const Text& text, std::shared_ptr<const edit::Source> source);

class Outline : public std::enable_shared_from_this<Outline> {
public:
    /// Null unless the record is a list or an array whose children can be told apart in the text.
    static std::shared_ptr<const Outline> of(const Passage& parent);
    Outline(const Passage& holder, edit::Stretch stored, std::vector<Span> spans);

    [[nodiscard]] std::size_t size() const { return spans_.size(); }
    Passage operator[](std::size_t position) const;
    /// With the position `size()`, it is the text before the closing bracket.
    [[nodiscard]] std::string_view text_before(std::size_t position) const;
    [[nodiscard]] Gap gap_before(std::size_t position) const;

    const Passage parent;
    const edit::Stretch records;

private:
    std::vector<Span> spans_;
    /// By the position of each child whose line has another indent than that of the child before.
    std::map<std::size_t, std::string_view> indents_;
};

/// What an outline and its matches take for each child.
inline constexpr std::size_t outline_bytes_per_child = sizeof(Span) + 2 * sizeof(std::size_t);

} // namespace cairn::layout
