#pragma once

#include "backend/layout/outline.hpp"

namespace cairn::layout {

using Comments = std::vector<const Comment*>;

/// Puts a text together from pieces of others, which get its line ends.
class TextBuilder {
public:
    explicit TextBuilder(const Text& original) : original_(original) { text.reserve(original.all.size()); }

    /// Only a piece of the original itself keeps its line ends as they are.
    void put(std::string_view piece, const Text* source = nullptr);
    /// The same for what stands between records. Outside its comments, the indent `from` becomes `to`.
    void put_gap(std::string_view gap, const Text* source, std::string_view from, std::string_view to);
    /// It starts a line with this indent in place of `space`, if a comment has to end and `space` doesn't end it.
    void put_space(std::string_view space, std::string_view indent);
    /// Each comment gets a line of its own, after any blank lines in `space`.
    void put_on_own_lines(const Comments& comments, std::string_view space, std::string_view indent);
    void put_beside(const Comments& comments);
    /// Says that what comes next must start a line.
    void end_line() { must_break_ = true; }

    /// `space` with the indent `from` made `to`, and with plain line feeds.
    static std::string shifted(std::string_view space, std::string_view from, std::string_view to);

    std::string text;

private:
    const Text& original_;
    bool must_break_ = false;
};

} // namespace cairn::layout
