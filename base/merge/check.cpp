#include "merge/stages.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "stream/text_origin.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

/// Each mistake stands as a comment on its record. Returns one that the pieces hold, but can't be a conflict for.
const Comment* blame_pieces(Pieces& pieces, const Notes& mistakes, std::size_t& position, Side winner,
                            bool& has_reported) {
    const Comment* passed_up = nullptr;
    for (Piece& piece : pieces) {
        const Comment* found = nullptr;
        if (piece.role == Role::split || piece.role == Role::rows) {
            found = blame_pieces(piece.parts, mistakes, position, winner, has_reported);
        } else {
            const auto next = mistakes.children.lower_bound(position);
            position += piece.records[piece.role == Role::conflict ? winner : piece.side].count;
            if (next == mistakes.children.end() || next->first >= position) continue;
            const Notes& own = next->second;
            std::size_t first = 0;
            if (piece.role == Role::opened) {
                found = blame_pieces(piece.parts, own, first, winner, has_reported);
            } else if (own.has_any_within()) {
                found = own.all_within()[0];
            }
            if (!own.comments.empty()) found = own.comments.data();
            const auto [base, ours, theirs] = piece.records.map([](const Stretch& one) { return one.cells(); });
            const bool is_on_both = piece.role == Role::opened && base.size() * ours.size() * theirs.size() == 1 &&
                                    ours != base && theirs != base;
            if (found != nullptr && is_on_both && piece.conflicts.empty() && base.id(0) != detail::shared_id) {
                report_whole(piece, ConflictKind::invalid, std::exchange(found, nullptr)->text);
                has_reported = true;
            }
        }
        if (found != nullptr) passed_up = found;
    }
    return passed_up;
}

} // namespace

ResultCheck::Mistakes ResultCheck::mistakes_in(View data) const {
    std::vector<Error> all = options_.rules.find_mistakes(data);
    if (schema_)
        std::ranges::move(schema_->find_mistakes(data, {.notices = ignore_notices, .limits = options_.limits}),
                          std::back_inserter(all));
    Mistakes sorted;
    for (Error& mistake : all) {
        std::string kind(1, static_cast<char>(mistake.code()));
        for (const RecordPath::Step& step : mistake.path().steps) kind.append(step.id).push_back('\0');
        sorted[kind].push_back(std::move(mistake));
    }
    return sorted;
}

bool ResultCheck::report_mistakes(View result, Piece& root, Side winner) {
    const Mistakes found = mistakes_in(result);
    if (found.empty()) return false;
    if (!known_) known_ = versions_.map([&](View version) { return mistakes_in(version); });
    Versions<Mistakes>& known = *known_;
    const Node top = Node::from(result, options_.limits).value_or(Node());
    std::vector<XmlNotes::PlacedComment> fresh;
    for (const auto& [kind, mistakes] : found) {
        const std::size_t ours = known.ours[kind].size();
        const std::size_t theirs = known.theirs[kind].size();
        const std::size_t in_both = std::min({known.base[kind].size(), ours, theirs});
        if (mistakes.size() <= ours + theirs - in_both) continue;
        for (const Error& mistake : mistakes) {
            // The path of a missing field leads to no record.
            RecordPath path = mistake.path();
            while (!path.steps.empty() && top.find(path.text()) == nullptr) path.steps.pop_back();
            fresh.push_back(
                {path, {mistake.with_file({}).with_path(stream::path_in_file(result, mistake.path())).message()}});
        }
    }
    const Notes mistakes = Notes::from(fresh, Cell({Type::list, result.bytes()})).value_or({});
    bool has_reported = false;
    std::size_t first = 0;
    const Comment* left = blame_pieces(root.parts, mistakes, first, winner, has_reported);
    if (!mistakes.comments.empty()) left = mistakes.comments.data();
    if (left != nullptr) report_whole(root, ConflictKind::invalid, left->text);
    return has_reported || left != nullptr;
}

} // namespace cairn::edit
