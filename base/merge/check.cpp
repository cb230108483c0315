#include "merge/check.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "merge/conflicts.hpp"

namespace cairn::edit {
namespace {

/// Where the pieces with parts lie in the result.
class OpenedPieces {
public:
    OpenedPieces(Piece& root, Side winner) : piece_(&root) {
        std::size_t position = 0;
        add(root.parts, winner, position);
    }

    /// The innermost piece along the path that both sides changed, and that is no conflict yet. Null if there is none.
    Piece* find(const Cell& cell, std::span<const RecordPath::Step> steps) {
        if (!piece_->conflicts.empty()) return nullptr;
        if (!steps.empty() && !children_.empty()) {
            if (!cells_) cells_.emplace(cell);
            const std::optional<std::size_t> position =
                steps[0].id.empty() ? steps[0].index : cells_->position_of(steps[0].id, steps[0].index);
            const auto child = position ? children_.find(*position) : children_.end();
            if (Piece* inner =
                    child != children_.end() ? child->second.find((*cells_)[*position], steps.subspan(1)) : nullptr)
                return inner;
        }
        if (!can_conflict_) can_conflict_ = can_conflict();
        return *can_conflict_ ? piece_ : nullptr;
    }

private:
    [[nodiscard]] bool can_conflict() const {
        if (piece_->role != Role::opened) return true;
        const auto [base, ours, theirs] = piece_->records.map([](const Stretch& one) { return one.cells(); });
        return base.size() == 1 && ours.size() == 1 && theirs.size() == 1 && ours != base && theirs != base &&
               base.id(0) != detail::shared_id;
    }

    void add(Pieces& pieces, Side winner, std::size_t& position) {
        for (Piece& piece : pieces) {
            if (piece.role == Role::split || piece.role == Role::rows) {
                add(piece.parts, winner, position);
                continue;
            }
            if (piece.role == Role::opened) children_.try_emplace(position, piece, winner);
            position += piece.records[piece.role == Role::conflict ? winner : piece.side].count;
        }
    }

    Piece* piece_;
    std::map<std::size_t, OpenedPieces> children_;
    std::optional<Cells> cells_;
    std::optional<bool> can_conflict_;
};

} // namespace

ResultCheck::Mistakes ResultCheck::mistakes_in(View data) const {
    std::vector<Error> all = options_.rules.find_mistakes(data);
    if (schema_) {
        const CheckOptions quiet{.notices = ignore_notices, .limits = options_.limits};
        std::ranges::move(schema_->find_mistakes(data, quiet), std::back_inserter(all));
    }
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
    OpenedPieces opened(root, winner);
    std::map<const Piece*, std::string> causes;
    for (const auto& [kind, mistakes] : found) {
        const std::size_t ours = known_->ours[kind].size();
        const std::size_t theirs = known_->theirs[kind].size();
        if (mistakes.size() <= ours + theirs - std::min({known_->base[kind].size(), ours, theirs})) continue;
        for (const Error& mistake : mistakes) {
            const Piece* piece = opened.find(Cell({Type::list, result.bytes()}), mistake.path().steps);
            if (piece != nullptr) causes.emplace(piece, mistake.with_file({}).message());
        }
    }
    bool has_reported = false;
    for_each_piece(root, [&](Piece& piece) {
        const auto cause = causes.find(&piece);
        if (cause == causes.end() || piece.parts.empty() || (piece.role != Role::opened && &piece != &root)) return;
        report_whole(piece, ConflictKind::invalid, cause->second);
        has_reported = true;
    });
    return has_reported;
}

} // namespace cairn::edit
