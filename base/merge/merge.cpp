#include <cairn/merge.hpp>

#include "core/error.hpp"
#include "diff/excerpt.hpp"
#include "diff/rule_checks.hpp"
#include "merge/moves.hpp"
#include "merge/shared_objects.hpp"

namespace cairn {
namespace edit {
namespace {

/// Runs a `Merger` over the roots, and again for as long as a run shows that the next must do something differently.
class RootMerger {
public:
    RootMerger(const Versions<View>& streams, Versions<Notes> notes, const MergeOptions& options)
        : options_(options), rules_(options.rules),
          cursors_(streams.map([&](View stream) { return rules_.root(stream, options.limits); })),
          notes_(std::move(notes)),
          shared_(SharedObjects::can_merge(streams) ? std::make_unique<SharedObjects>(streams, cursors_) : nullptr),
          original_roots_(roots_of(streams)), roots_(shared_ ? roots_of(shared_->streams()) : original_roots_),
          moves_(roots_, notes_) {}

    Result<MergedDocument> run() {
        const std::vector<GridWidth> widths = rules_.widths();
        if (!shared_ && SharedObjects::are_renumbered(roots_)) return take_whole_roots(SharedObjects::renumbering);
        while (true) {
            Merger merger(options_, widths);
            Assembly root = empty_root();
            Obstacle obstacle = merger.merge_children(records_of_roots(), root);
            if (!obstacle && shared_) shared_->merge(merger, roots_, root);
            if (moves_.update(merger.departures)) continue;
            if (!obstacle) obstacle = unreported_move(merger);
            if (obstacle) return take_whole_roots(*obstacle);

            Result<detail::Buffer> written = write(root);
            if (!written) return written.error();
            if (shared_ && !shared_->finish({written->data(), written->size()})) continue;
            for (const Notice& notice : merger.notices) {
                core::notify(options_.notices, notice);
            }
            return document_of(std::move(*written), root, merger);
        }
    }

private:
    [[nodiscard]] Versions<Item> roots_of(const Versions<View>& streams) const {
        return {{streams.base, notes_.base, &cursors_.base},
                {streams.ours, notes_.ours, &cursors_.ours},
                {streams.theirs, notes_.theirs, &cursors_.theirs}};
    }

    /// Shared objects are merged apart from the other records.
    [[nodiscard]] Versions<Stretch> records_of_roots() const {
        return roots_.map(
            [&](const Item& root) { return shared_ ? SharedObjects::without_table(root) : Stretch(root); });
    }

    [[nodiscard]] Assembly empty_root() const {
        return {{}, Type::list, merge_comments(notes_.base.comments, notes_.ours.comments, notes_.theirs.comments)};
    }

    [[nodiscard]] Obstacle unreported_move(const Merger& merger) const {
        // The merge doesn't go into a record that is in conflict, so there a move is rightly passed over.
        if (merger.conflicts.empty() && moves_.has_unreported_conflict())
            return "both sides moved or removed one of its objects";
        const std::optional<Item> key = find_disputed_group(merger.departed_groups, roots_);
        if (!key) return std::nullopt;
        return "both sides moved or removed the records of " + key->name() + ", " + excerpt_of(*key).text;
    }

    /// For roots that can't be merged record by record. Each keeps its own shared objects, with their own numbers.
    [[nodiscard]] Result<MergedDocument> take_whole_roots(const std::string& reason) const {
        const auto& [base, ours, theirs] = original_roots_;
        const Versions<Stretch> records{Stretch(base), Stretch(ours), Stretch(theirs)};
        Merger merger(options_, {});
        Assembly root = empty_root();
        if (const std::optional<Side> side = side_with_the_only_change(original_roots_)) {
            root.keep(records[*side]);
        } else {
            merger.conflicts.push_back({reason, excerpt_of(base), excerpt_of(ours), excerpt_of(theirs)});
            merger.settle(records, root); // There can be only one root, so the markers go around its records.
        }
        return write(root).transform(
            [&](detail::Buffer written) { return document_of(std::move(written), root, merger); });
    }

    [[nodiscard]] Result<detail::Buffer> write(const Assembly& root) const {
        const std::size_t size =
            std::max(roots_.ours.cell().value().bytes.size(), roots_.theirs.cell().value().bytes.size());
        return root.draft().to_stream(options_.limits, size + size / 8);
    }

    static MergedDocument document_of(detail::Buffer written, const Assembly& root, Merger& merger) {
        return {{stream::block_of(std::move(written)), {root.notes().placed()}}, std::move(merger.conflicts)};
    }

    const MergeOptions& options_;
    RuleSet rules_;
    Versions<Cursor> cursors_;
    Versions<Notes> notes_;
    std::unique_ptr<SharedObjects> shared_;
    Versions<Item> original_roots_;
    /// If there are shared objects, these point to them by the numbers that all versions have in common.
    Versions<Item> roots_;
    Moves moves_;
};

Result<MergedDocument> merge_documents(const Versions<const BlockDocument*>& documents, const MergeOptions& options) {
    const Versions<View> streams = documents.map([](const BlockDocument* document) { return document->block.view(); });
    Versions<Notes> notes;
    for (const Side side : all_versions) {
        // A binary file can't hold comments. Leaving out the base's keeps it from seeming to have removed them.
        if (side == Side::base && documents.theirs->form == Form::binary) continue;
        Result<Notes> found = Notes::from(documents[side]->notes.comments, Cell({Type::list, streams[side].bytes()}));
        if (!found) return found.error();
        notes[side] = std::move(*found);
    }
    const auto are_the_same = [&](Side a, Side b) {
        return notes[a].has_same_comments(notes[b]) &&
               Cell({Type::list, streams[a].bytes()}) == Cell({Type::list, streams[b].bytes()});
    };
    if (are_the_same(Side::theirs, Side::base) || are_the_same(Side::theirs, Side::ours))
        return MergedDocument{*documents.ours};
    if (are_the_same(Side::ours, Side::base)) return MergedDocument{*documents.theirs};
    return RootMerger(streams, std::move(notes), options).run();
}

} // namespace
} // namespace edit

Result<MergedDocument> merge(const BlockDocument& base, const BlockDocument& ours, const BlockDocument& theirs,
                             const MergeOptions& options) {
    const std::array streams{ours.block.view(), theirs.block.view(), base.block.view()};
    if (const Status usable = edit::check_versions(streams, options.rules, options.limits); !usable)
        return usable.error();
    return edit::merge_documents({&base, &ours, &theirs}, options).transform([&](MergedDocument merged) {
        const bool has_our_schema = !ours.notes.schema_attributes.empty() || !base.notes.schema_attributes.empty();
        merged.document.notes.schema_attributes = (has_our_schema ? ours : theirs).notes.schema_attributes;
        merged.document.form = ours.form;
        merged.document.has_checksum = ours.has_checksum;
        return merged;
    });
}

} // namespace cairn
