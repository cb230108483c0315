#include <cairn/detail/command_support.hpp>

#include "edit/subsequence.hpp"
#include "edit/versions.hpp"
#include "stream/columns/cells.hpp"

// The three-way merge of diff3: lines that both sides kept are anchors, and each stretch between two is merged whole.
namespace cairn {
namespace {

class Lines {
public:
    explicit Lines(std::string_view text) : text_(text) {
        while (starts_.back() < text.size()) {
            const std::size_t line_end = text.find('\n', starts_.back());
            starts_.push_back(line_end == std::string_view::npos ? text.size() : line_end + 1);
            fingerprints.push_back(stream::mix(0, between(fingerprints.size(), fingerprints.size() + 1)));
        }
    }

    [[nodiscard]] std::string_view between(std::size_t first, std::size_t end) const {
        return text_.substr(starts_[first], starts_[end] - starts_[first]);
    }

    /// For each line, where `later` has it. The end counts as one more line.
    [[nodiscard]] std::vector<std::optional<std::size_t>> positions_in(const Lines& later) const {
        std::vector<std::optional<std::size_t>> positions(fingerprints.size());
        for (const auto [line, position] : edit::common_subsequence(fingerprints, later.fingerprints)) {
            if (between(line, line + 1) == later.between(position, position + 1)) positions[line] = position;
        }
        positions.emplace_back(later.fingerprints.size());
        return positions;
    }

    std::vector<std::uint64_t> fingerprints;

private:
    std::string_view text_;
    std::vector<std::size_t> starts_{0};
};

void merge_stretch(const edit::Versions<std::string_view>& texts, std::string_view line_end,
                   detail::MergedText& merged) {
    const auto& [base, ours, theirs] = texts;
    if (ours == base || theirs == base || ours == theirs) {
        merged.text += ours == base ? theirs : ours;
        return;
    }
    const auto add_marker = [&](std::string_view marker) {
        if (!merged.text.empty() && !merged.text.ends_with('\n')) merged.text += line_end;
        merged.text += marker;
        merged.text += line_end;
    };
    add_marker("<<<<<<< ours");
    merged.text += ours;
    add_marker("=======");
    merged.text += theirs;
    add_marker(">>>>>>> theirs");
    ++merged.conflicts;
}

} // namespace

detail::MergedText detail::merge_text(std::string_view base, std::string_view ours, std::string_view theirs) {
    const edit::Versions<Lines> lines{Lines(base), Lines(ours), Lines(theirs)};
    const auto in_ours = lines.base.positions_in(lines.ours);
    const auto in_theirs = lines.base.positions_in(lines.theirs);
    const std::string_view line_end = ours.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
    detail::MergedText merged;
    edit::Versions<std::size_t> done{0, 0, 0};
    for (std::size_t anchor = 0; anchor < in_ours.size(); ++anchor) {
        if (!in_ours[anchor] || !in_theirs[anchor]) continue;
        merge_stretch({lines.base.between(done.base, anchor), lines.ours.between(done.ours, *in_ours[anchor]),
                       lines.theirs.between(done.theirs, *in_theirs[anchor])},
                      line_end, merged);
        if (anchor + 1 < in_ours.size()) merged.text += lines.base.between(anchor, anchor + 1);
        done = {anchor + 1, *in_ours[anchor] + 1, *in_theirs[anchor] + 1};
    }
    return merged;
}

} // namespace cairn
