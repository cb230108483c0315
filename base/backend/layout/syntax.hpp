#pragma once

#include "document/record_ref.hpp"

// Where records lie in XML or JSON that a parser has accepted, and how their parts are spelled.
namespace cairn::layout {

using edit::RecordRef;

/// A record's text in its parts, which follow one another:
///
///     label     open                content    close
///     "hp":                         7
///     "tags":   [                   "a", "b"   ]
///               <u_int8 id="hp">    7          </u_int8>
///               <null id="hp"/>
struct Span {
    /// There is one for each element of a long array, so they are kept small.
    static constexpr std::size_t longest_text = UINT32_MAX;

    static Span of(std::size_t begin, std::size_t open, std::size_t content, std::size_t close, std::size_t end) {
        const auto narrow = [](std::size_t offset) { return static_cast<std::uint32_t>(offset); };
        return {narrow(begin), narrow(open), narrow(content), narrow(close), narrow(end)};
    }

    std::uint32_t begin = 0;
    std::uint32_t open = 0;
    std::uint32_t content = 0;
    std::uint32_t close = 0;
    std::uint32_t end = 0;
};

class Syntax;

/// A whole file in UTF-8.
struct Text {
    Text(std::string_view file, const Syntax& rules);

    [[nodiscard]] std::string_view part(std::size_t begin, std::size_t end) const {
        return all.substr(begin, end - begin);
    }

    std::string_view all;
    const Syntax& syntax;
    /// Its first line end.
    std::string_view newline;
};

/// A stored record in the text that spells it.
struct Spelled {
    const Text* text;
    RecordRef record;
    Span span;

    [[nodiscard]] std::string_view label() const { return text->part(span.begin, span.open); }
    [[nodiscard]] std::string_view open() const { return text->part(span.open, span.content); }
    [[nodiscard]] std::string_view content() const { return text->part(span.content, span.close); }
    [[nodiscard]] std::string_view close() const { return text->part(span.close, span.end); }
    /// All but the label.
    [[nodiscard]] std::string_view value() const { return text->part(span.open, span.end); }
};

/// What stands around a record's content.
struct Brackets {
    std::string open{};
    std::string close{};
    /// Whether the children are the words of a listed array.
    bool holds_words = false;
};

/// One for each form. In the calls that spell a record, `standard` is how the backend writes it, `old` is what it
/// replaces, and `model` is a neighbour. The last two may be null.
class Syntax {
public:
    /// `file` shows the habits to follow where no neighbour does.
    static std::unique_ptr<Syntax> of_xml(std::string_view file);
    static std::unique_ptr<Syntax> of_json(std::string_view file);
    virtual ~Syntax() = default;

    [[nodiscard]] virtual Form form() const = 0;
    /// The outermost value.
    [[nodiscard]] virtual Span top(std::string_view file) const = 0;
    /// Nothing unless the text has just one span for each of the record's children.
    [[nodiscard]] virtual std::optional<std::vector<Span>> children(const Spelled& parent,
                                                                    const edit::Cells& records) const = 0;
    /// The size of the comment that `text` starts with, or 0.
    [[nodiscard]] virtual std::size_t comment_size(std::string_view text) const = 0;
    /// Whether a comment stands between the parts of a record, and not among its children.
    [[nodiscard]] virtual bool holds_stray_comment(const Spelled& record) const = 0;
    /// What stands before the top, less its comments and its last line end.
    [[nodiscard]] virtual std::string declarations(std::string_view prolog) const = 0;

    [[nodiscard]] virtual std::string comment(const Comment& comment, bool ends_its_line) const = 0;
    [[nodiscard]] virtual std::string label(const Spelled& standard, const Spelled* old,
                                            const Spelled* model) const = 0;
    [[nodiscard]] virtual Brackets brackets(const Spelled& standard, const Spelled* old,
                                            const Spelled* model) const = 0;
    /// For a record without children.
    [[nodiscard]] virtual std::string content(const Spelled& standard, const Spelled* like) const = 0;
    /// What follows a child on its line where no neighbour shows it.
    [[nodiscard]] virtual std::string_view usual_space() const = 0;
};

} // namespace cairn::layout
