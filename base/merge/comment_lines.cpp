#include "merge/comment_lines.hpp"

#include "diff/subsequence.hpp"
#include "stream/columns/cells.hpp"

#include <algorithm>
#include <map>

namespace cairn::edit {
namespace {

using Lines = std::span<const Comment>;

bool begins_or_ends(Lines part, Lines whole) {
    return part.size() <= whole.size() &&
           (std::ranges::equal(part, whole.first(part.size())) || std::ranges::equal(part, whole.last(part.size())));
}

Comments merge_chunk(Lines base, Lines own, Lines other) {
    if (std::ranges::equal(own, base)) return {other.begin(), other.end()};
    Comments merged = comments_beyond(own, comments_beyond(base, other));
    add_lines(merged, comments_beyond(other, base));
    return merged;
}

/// For each line of the base that the side kept, its position there.
std::map<std::size_t, std::size_t> anchors_of(Lines base, Lines side) {
    const auto hashes_of = [](Lines lines) {
        std::vector<std::uint64_t> hashes;
        for (const Comment& line : lines) hashes.push_back(stream::mix(0, line.text));
        return hashes;
    };
    std::map<std::size_t, std::size_t> anchors;
    for (const auto& [origin, position] : common_subsequence(hashes_of(base), hashes_of(side))) {
        if (base[origin] == side[position]) anchors.emplace(origin, position);
    }
    return anchors;
}

Comments merge_lines(Lines base, Lines own, Lines other) {
    const std::map<std::size_t, std::size_t> in_other = anchors_of(base, other);
    Comments merged;
    std::array<std::size_t, 3> done{};
    const auto merge_up_to = [&](const std::array<std::size_t, 3>& end) {
        std::ranges::move(merge_chunk(base.first(end[0]).subspan(done[0]), own.first(end[1]).subspan(done[1]),
                                      other.first(end[2]).subspan(done[2])),
                          std::back_inserter(merged));
    };
    for (const auto& [origin, position] : anchors_of(base, own)) {
        const auto found = in_other.find(origin);
        if (found == in_other.end()) continue;
        merge_up_to({origin, position, found->second});
        merged.push_back(base[origin]);
        done = {origin + 1, position + 1, found->second + 1};
    }
    merge_up_to({base.size(), own.size(), other.size()});
    return merged;
}

Comments comments_at(Comment::Place place, const Comments& all) {
    Comments found;
    std::ranges::copy_if(all, std::back_inserter(found), [&](const Comment& one) { return one.place == place; });
    return found;
}

} // namespace

Comments comments_beyond(Lines all, Lines known) {
    std::map<std::string_view, std::ptrdiff_t> counts;
    for (const Comment& comment : known) ++counts[comment.text];
    Comments found;
    for (const Comment& comment : all) {
        --counts[comment.text];
        if (counts[comment.text] < 0) found.push_back(comment);
    }
    return found;
}

void add_lines(Comments& lines, Comments more) {
    if (begins_or_ends(lines, more)) {
        lines = std::move(more);
    } else if (!begins_or_ends(more, lines)) {
        std::ranges::move(more, std::back_inserter(lines));
    }
}

Comments merge_comments(const Comments& base, const Comments& own, const Comments& other) {
    if (own == base) return other;
    if (other == base || other == own) return own;
    using Place = Comment::Place;
    Comments merged;
    for (const Place place : {Place::before, Place::inside, Place::beside, Place::after}) {
        const Comments own_lines = comments_at(place, own);
        const Comments other_lines = comments_at(place, other);
        Comments lines = merge_lines(comments_at(place, base), own_lines, other_lines);
        // A comment may run to the end of its line, so no more stand beside a record than a side had there.
        const std::size_t room = std::max(own_lines.size(), other_lines.size());
        for (std::size_t index = room; place == Place::beside && index < lines.size(); ++index)
            lines[index].place = Place::before;
        std::ranges::move(lines, std::back_inserter(merged));
    }
    return merged;
}

} // namespace cairn::edit
