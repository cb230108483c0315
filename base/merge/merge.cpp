#include <cairn/merge.hpp>

#include "core/error.hpp"
#include "diff/excerpt.hpp"
#include "diff/rule_checks.hpp"
#include "document/node_writer.hpp"
#include "merge/moves.hpp"
#include "merge/shared_objects.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace edit {
namespace {

/// Runs a `Merger` over the roots, and again for as long as a run shows that the next must do something differently.
class RootMerger {
public:
    RootMerger(const Versions<View>& streams, const Versions<const Notes*>& notes, const MergeOptions& options)
        : options_(options), rules_(options.rules),
          cursors_(streams.map([&](View stream) { return rules_.root(stream, options.limits); })),
          shared_(SharedObjects::can_merge(streams) ? std::make_unique<SharedObjects>(streams, cursors_) : nullptr),
          originals_(sources_of(streams, streams, notes)),
          sources_(shared_ ? sources_of(shared_->streams(), streams, notes) : originals_), roots_(roots_of(sources_)),
          moves_(roots_, sources_.map([](const std::shared_ptr<Source>& source) { return &source->notes; })) {}

    Result<MergedDocument> run() {
        const std::vector<GridWidth> widths = rules_.widths();
        if (!shared_ && SharedObjects::are_renumbered(roots_)) return take_whole_roots(SharedObjects::renumbering);
        while (true) {
            Merger merger(options_, widths);
            Node root = empty_root();
            Obstacle obstacle = merger.merge_children(records_of_roots(), root);
            if (!obstacle && shared_) shared_->merge(merger, roots_, root);
            if (moves_.update(merger.departures)) continue;
            if (!obstacle) obstacle = unreported_move(merger);
            if (obstacle) return take_whole_roots(*obstacle);

            Notes notes;
            Result<detail::Buffer> written = write_stream(root, options_.limits, &notes);
            if (!written) return written.error();
            if (shared_ && !shared_->finish({written->data(), written->size()})) continue;
            for (const Notice& notice : merger.notices) {
                core::notify(options_.notices, notice);
            }
            return document_of(std::move(*written), notes, merger);
        }
    }

private:
    using Sources = Versions<std::shared_ptr<Source>>;

    /// `loaded` tells the forms that `streams` came from.
    [[nodiscard]] Sources sources_of(const Versions<View>& streams, const Versions<View>& loaded,
                                     const Versions<const Notes*>& notes) const {
        Sources sources;
        for (const Side side : all_versions) {
            const detail::Scope* scope = detail::Access::outermost_scope(detail::Access::as_record(loaded[side]));
            sources[side] =
                Source::borrow(detail::Access::view(streams[side].bytes(), scope), options_.limits, cursors_[side]);
            sources[side]->notes = *notes[side];
        }
        return sources;
    }

    static Versions<RecordRef> roots_of(const Sources& sources) {
        return sources.map([](const std::shared_ptr<Source>& source) { return RecordRef(source); });
    }

    /// Shared objects are merged apart from the other records.
    [[nodiscard]] Versions<Stretch> records_of_roots() const {
        return roots_.map(
            [&](const RecordRef& root) { return shared_ ? SharedObjects::without_table(root) : Stretch(root); });
    }

    [[nodiscard]] Node empty_root() const {
        const auto comments = roots_.map([](const RecordRef& root) { return root.notes().comments; });
        return container({}, Type::list, merge_comments(comments.base, comments.ours, comments.theirs));
    }

    [[nodiscard]] Obstacle unreported_move(const Merger& merger) const {
        // The merge doesn't go into a record that is in conflict, so there a move is rightly passed over.
        if (merger.conflicts.empty() && moves_.has_unreported_conflict())
            return "both sides moved or removed one of its objects";
        const std::optional<RecordRef> key = find_disputed_group(merger.departed_groups, roots_);
        if (!key) return std::nullopt;
        return "both sides moved or removed the records of " + key->name() + ", " + excerpt_of(*key).text;
    }

    /// For roots that can't be merged record by record. Each keeps its own shared objects, with their own numbers.
    [[nodiscard]] Result<MergedDocument> take_whole_roots(const std::string& reason) const {
        const Versions<RecordRef> roots = roots_of(originals_);
        const auto& [base, ours, theirs] = roots;
        const Versions<Stretch> records{Stretch(base), Stretch(ours), Stretch(theirs)};
        Merger merger(options_, {});
        Node root = empty_root();
        if (const std::optional<Side> side = side_with_the_only_change(roots)) {
            append(root.children, records[*side]);
        } else {
            merger.conflicts.push_back({reason, excerpt_of(base), excerpt_of(ours), excerpt_of(theirs)});
            merger.settle(records, root); // There can be only one root, so the markers go around its records.
        }
        Notes notes;
        return write_stream(root, options_.limits, &notes).and_then([&](detail::Buffer written) {
            return document_of(std::move(written), notes, merger);
        });
    }

    Result<MergedDocument> document_of(detail::Buffer written, const Notes& notes, Merger& merger) const {
        Block block = block_of(std::move(written));
        for (const Side side : both_sides) stream::add_origin(block, detail::Access::as_record(originals_[side]->view));
        const XmlNotes comments{notes.placed()};
        return Node::from(std::move(block), options_.limits, &comments).transform([&](Node root) {
            return MergedDocument{{std::move(root)}, std::move(merger.conflicts)};
        });
    }

    const MergeOptions& options_;
    RuleSet rules_;
    Versions<Cursor> cursors_;
    std::unique_ptr<SharedObjects> shared_;
    Sources originals_;
    /// If there are shared objects, these point to them by the numbers that all versions have in common.
    Sources sources_;
    Versions<RecordRef> roots_;
    Moves moves_;
};

/// The document has nothing but its stream's root.
Result<MergedDocument> merge_sources(const Versions<std::shared_ptr<const Source>>& sources, Form their_form,
                                     const MergeOptions& options) {
    const Versions<View> streams = sources.map([](const auto& source) { return source->view; });
    const Status usable =
        check_versions(std::array{streams.ours, streams.theirs, streams.base}, options.rules, options.limits);
    if (!usable) return usable.error();
    // A binary file can't hold comments. Leaving out the base's keeps it from seeming to have removed them.
    const Notes none;
    Versions<const Notes*> notes = sources.map([](const auto& source) { return &source->notes; });
    if (their_form == Form::binary) notes.base = &none;
    const auto are_the_same = [&](Side a, Side b) {
        return notes[a]->has_same_comments(*notes[b]) &&
               Cell({Type::list, streams[a].bytes()}) == Cell({Type::list, streams[b].bytes()});
    };
    const auto take = [&](Side side) { return MergedDocument{{node_of(RecordRef(sources[side]))}}; };
    if (are_the_same(Side::theirs, Side::base) || are_the_same(Side::theirs, Side::ours)) return take(Side::ours);
    if (are_the_same(Side::ours, Side::base)) return take(Side::theirs);
    return RootMerger(streams, notes, options).run();
}

} // namespace
} // namespace edit

Result<MergedDocument> merge(const Document& base, const Document& ours, const Document& theirs,
                             const MergeOptions& options) {
    using edit::NodeAccess;
    const edit::Versions<const Document*> documents{&base, &ours, &theirs};
    edit::Versions<std::shared_ptr<const edit::Source>> sources;
    for (const edit::Side side : edit::all_versions) {
        Result<std::shared_ptr<const edit::Source>> source = edit::source_of(*documents[side], options.limits);
        if (!source) return source.error();
        sources[side] = std::move(*source);
    }
    return edit::merge_sources(sources, theirs.form, options).transform([&](MergedDocument merged) {
        Document& document = merged.document;
        const bool has_our_schema = !ours.schema_attributes.empty() || !base.schema_attributes.empty();
        document.root = edit::top_of(std::move(document.root), ours.form);
        document.form = ours.form;
        document.has_checksum = ours.has_checksum;
        document.schema_attributes = (has_our_schema ? ours : theirs).schema_attributes;
        NodeAccess::own_text(document.layout) = NodeAccess::own_text(ours.layout);
        NodeAccess::their_text(document.layout) = NodeAccess::own_text(theirs.layout);
        NodeAccess::base_text(document.layout) = NodeAccess::own_text(base.layout);
        return merged;
    });
}

} // namespace cairn
