#include "edit/merge.hpp"

#include "edit/excerpt.hpp"
#include "edit/moved_groups.hpp"
#include "edit/rule_checks.hpp"
#include "edit/shared_objects.hpp"

namespace cairn {
namespace edit {
namespace {

/// Runs a `Merger` over the roots, and again for as long as a run shows that the next must do something differently.
class RootMerger {
public:
    RootMerger(const Versions<View>& streams, Versions<Notes> notes, const MergeOptions& options)
        : options_(options), rules_(options.rules, options.keys), notes_(std::move(notes)),
          shared_(SharedObjects::can_merge(streams) ? std::make_unique<SharedObjects>(streams, rules_) : nullptr),
          roots_(roots_of(shared_ ? shared_->streams() : streams)), moves_(roots_, notes_) {}

    Result<MergedDocument> run() {
        const std::size_t size =
            std::max(roots_.ours.cell().value().bytes.size(), roots_.theirs.cell().value().bytes.size());
        const std::vector<GridWidth> widths = rules_.widths();
        Obstacle obstacle;
        if (!shared_ && SharedObjects::are_renumbered(roots_)) obstacle = SharedObjects::renumbering;
        while (true) {
            Merger merger(options_, widths);
            Assembly root = merge_roots(merger, obstacle);
            if (shared_) shared_->merge(merger, roots_, root);
            if (!obstacle && moves_.update(merger.departures)) continue;
            if (!obstacle && merger.conflicts.empty()) {
                obstacle = unreported_move(merger);
                if (obstacle) continue;
            }
            Result<detail::Buffer> written = root.draft().to_stream(options_.limits, size + size / 8);
            if (!written) return written.error();
            if (shared_ && !shared_->finish({written->data(), written->size()})) continue;
            for (const Notice& notice : merger.notices) {
                if (options_.notices) options_.notices(notice);
            }
            return MergedDocument{{stream::block_of(std::move(*written)), {root.notes().placed()}},
                                  std::move(merger.conflicts)};
        }
    }

private:
    [[nodiscard]] Versions<Item> roots_of(const Versions<View>& streams) const {
        return {{streams.base, notes_.base, rules_},
                {streams.ours, notes_.ours, rules_},
                {streams.theirs, notes_.theirs, rules_}};
    }

    [[nodiscard]] Obstacle unreported_move(const Merger& merger) const {
        if (moves_.has_unreported_conflict()) return "both sides moved or removed one of its objects";
        const std::optional<Item> key = find_disputed_group(merger.departed_groups, roots_);
        if (!key) return std::nullopt;
        return "both sides moved or removed the records of " + key->name() + ", " + excerpt_of(*key).text;
    }

    Assembly merge_roots(Merger& merger, Obstacle obstacle) const {
        const Versions<Stretch> records =
            roots_.map([&](const Item& root) { return shared_ ? SharedObjects::without_table(root) : Stretch(root); });
        const std::vector<Comment> comments =
            merge_comments(notes_.base.comments, notes_.ours.comments, notes_.theirs.comments);
        Assembly root({}, Type::list, comments);
        if (!obstacle) obstacle = merger.merge_children(records, root);
        if (!obstacle) return root;

        // There can be only one root, so the markers go around its records.
        root = Assembly({}, Type::list, comments);
        const Versions<Cells> cells = records.map([](const Stretch& some) { return some.cells(); });
        if (cells.ours == cells.base || cells.theirs == cells.base || cells.ours == cells.theirs) {
            root.keep(cells.ours == cells.base ? records.theirs : records.ours);
        } else {
            merger.conflicts.push_back(
                {*obstacle, excerpt_of(roots_.base), excerpt_of(roots_.ours), excerpt_of(roots_.theirs)});
            merger.settle(records, root);
        }
        return root;
    }

    const MergeOptions& options_;
    RuleSet rules_;
    Versions<Notes> notes_;
    std::unique_ptr<SharedObjects> shared_;
    Versions<Item> roots_;
    Moves moves_;
};

} // namespace

Result<MergedDocument> merge_documents(const Versions<const BlockDocument*>& documents, const MergeOptions& options) {
    const Versions<View> streams = documents.map([](const BlockDocument* document) { return document->block.view(); });
    Versions<Notes> notes;
    for (const Side side : all_versions) {
        // A binary file lacks comments, but didn't remove them.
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

} // namespace edit

Result<MergedDocument> merge(const BlockDocument& base, const BlockDocument& ours, const BlockDocument& theirs,
                             const MergeOptions& options) {
    Rules named = options.rules;
    named.keys.insert(named.keys.end(), options.keys.begin(), options.keys.end());
    const std::array streams{ours.block.view(), theirs.block.view(), base.block.view()};
    if (const Status usable = edit::check_versions(streams, named, options.limits); !usable) return usable.error();
    return edit::merge_documents({&base, &ours, &theirs}, options).transform([&](MergedDocument merged) {
        const bool has_our_schema = !ours.notes.schema_attributes.empty() || !base.notes.schema_attributes.empty();
        merged.document.notes.schema_attributes = (has_our_schema ? ours : theirs).notes.schema_attributes;
        merged.document.form = ours.form;
        merged.document.has_checksum = ours.has_checksum;
        merged.document.format_version = ours.format_version;
        return merged;
    });
}

} // namespace cairn
