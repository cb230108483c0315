#pragma once

#include <optional>
#include <string_view>
#include <utility>

namespace cairn::backend {

/// Follows a file's indentation, to find the first start tag that stands at another depth than the tags give it. Where
/// the file has no proper end, that is the only sign of a lost tag.
class IndentationCheck {
public:
    /// Takes the text between two tags.
    void text(std::string_view piece) {
        if (const std::size_t line_end = piece.rfind('\n'); line_end != std::string_view::npos) {
            indent_ = 0;
            piece.remove_prefix(line_end + 1);
        }
        if (piece.find_first_not_of(" \t") != std::string_view::npos) indent_.reset();
        if (indent_) *indent_ += piece.size();
    }

    /// Returns whether this tag is out of place. One that doesn't start its line, or is between two levels, never is.
    bool start_element() {
        const std::optional<std::size_t> indent = std::exchange(indent_, std::nullopt);
        const std::size_t depth = depth_++;
        if (!indent || depth == 0) return false;
        if (!step_) step_ = *indent / depth;
        return step_ != 0U && *indent % *step_ == 0 && *indent / *step_ != depth;
    }

    void end_element() {
        indent_.reset();
        --depth_;
    }

private:
    /// Of the next tag, if that starts its line.
    std::optional<std::size_t> indent_;
    /// What each level adds, as the first indented record shows.
    std::optional<std::size_t> step_;
    std::size_t depth_ = 0;
};

} // namespace cairn::backend
