#include <cairn/merge.hpp>

#include "diff/rule_checks.hpp"
#include "document/node_writer.hpp"
#include "merge/shared_objects.hpp"
#include "merge/stages.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace edit {
namespace {

/// Whether the JSON files are all objects, or all arrays. Any other value is its root's one record too.
bool have_one_json_container(const Records& files) {
    const auto [base, ours, theirs] = files.map(
        [](const Stretch& all) { return all.count == 1 && all[0].id().empty() ? all[0].type() : Type::list; });
    return base == ours && base == theirs && stream::is_container(base);
}

/// Takes three versions through the stages: merging, resolving moves, checking and writing.
class Stages {
public:
    Stages(const Versions<View>& streams, const Versions<const Notes*>& notes, Equality equality,
           const MergeOptions& options)
        : options_(options), equality_(equality), streams_(streams), notes_(notes), rules_(options.rules),
          cursors_(streams.map([&](View stream) { return rules_.root(stream, options.limits); })),
          check_(streams, rules_.schema(), options) {}

    Result<MergedDocument> run() {
        const Records originals = open_files();
        const Versions<RecordRef> roots = originals.map([](const Stretch& all) { return all.branch->parent; });
        Piece root{originals, Role::split};
        const bool is_one_value = equality_.is_json && !have_one_json_container(originals);
        if (const std::optional<std::string> tag = is_one_value ? "their value" : differing_tag(roots)) {
            root.parts = {Merger(equality_, options_.limits, {}).take_whole(originals)};
            if (root.parts[0].role == Role::conflict) report_whole(root, ConflictKind::replaced, *tag);
            if (is_one_value && !root.conflicts.empty() && options_.winner == Side::neither)
                return Error(ErrorCode::wrong_type, "both sides changed the whole value, which is no array or object "
                                                    "in all versions, so it can't hold markers");
            return document_of(root);
        }
        if (SharedObjects::can_merge(streams_)) shared_.emplace(streams_, cursors_, equality_);
        const Records files = shared_ ? open_files() : originals;
        Merger merger(equality_, options_.limits, rules_.widths(),
                      shared_ ? shared_->identified() : std::vector<bool>());
        if (shared_) {
            root = shared_->merge(merger, files);
        } else {
            merger.merge_children(files, root);
        }
        do {
            resolve_moves(merger, root, files, options_.winner);
        } while (root.conflicts.empty() && check(root));
        if (shared_ && !root.conflicts.empty()) {
            // Each side then keeps its own shared objects, with their own numbers.
            shared_.reset();
            const std::vector<BlockConflict> conflicts = root.conflicts;
            root = {originals, Role::split};
            report_whole(root, conflicts[0].kind);
            root.conflicts = conflicts;
        }
        return document_of(root);
    }

private:
    /// The records of each root, with the common numbers of the shared objects once there are such.
    [[nodiscard]] Records open_files() const {
        Records files;
        for (const Side side : all_versions) {
            const detail::Scope* scope = detail::Access::outermost_scope(detail::Access::as_record(streams_[side]));
            const View stream = detail::Access::view((shared_ ? shared_->stream(side) : streams_[side]).bytes(), scope);
            const std::shared_ptr<Source> source = Source::borrow(stream, options_.limits, cursors_[side]);
            source->notes = *notes_[side];
            files[side] = Stretch(RecordRef(source));
        }
        return files;
    }

    /// Checks the file that each side of the markers would give.
    bool check(Piece& root) {
        if (!check_.has_rules()) return false;
        return std::ranges::any_of(both_sides, [&](Side side) {
            const bool is_possible = options_.winner == side ||
                                     (options_.winner == Side::neither && (side == Side::ours || has_conflict(root)));
            if (!is_possible) return false;
            Notes unused;
            const Result<Block> result = write(root, side, unused);
            return result && check_.report_mistakes(result->view(), root, side);
        });
    }

    Result<Block> write(Piece& root, Side winner, Notes& notes) {
        if (shared_) shared_->keep_needed(root, winner);
        return write_stream(build_result(root, winner, options_), options_.limits, &notes)
            .transform([&](detail::Buffer written) {
                if (shared_) shared_->renumber({written.data(), written.size()});
                Block block = block_of(std::move(written));
                for (const Side side : both_sides) stream::add_origin(block, detail::Access::as_record(streams_[side]));
                return block;
            });
    }

    Result<MergedDocument> document_of(Piece& root) {
        Notes notes;
        Result<Block> block = write(root, options_.winner, notes);
        if (!block) return block.error();
        MergedDocument merged;
        for_each_piece(root,
                       [&](Piece& piece) { std::ranges::move(piece.conflicts, std::back_inserter(merged.conflicts)); });
        const XmlNotes comments{notes.placed()};
        return Node::from(std::move(*block), options_.limits, &comments).transform([&](Node top) {
            merged.document.root = std::move(top);
            return std::move(merged);
        });
    }

    const MergeOptions& options_;
    Equality equality_;
    Versions<View> streams_;
    Versions<const Notes*> notes_;
    RuleSet rules_;
    Versions<Cursor> cursors_;
    ResultCheck check_;
    std::optional<SharedObjects> shared_;
};

/// The document has nothing but its stream's root.
Result<MergedDocument> merge_sources(const Versions<std::shared_ptr<const Source>>& sources,
                                     const Versions<Form>& forms, const MergeOptions& options) {
    constexpr std::size_t longest_marker = 1000;
    if (options.marker_size == 0 || options.marker_size > longest_marker)
        return Error(ErrorCode::invalid,
                     "wanted a marker size from 1 to 1000, found " + std::to_string(options.marker_size));
    const Versions<View> streams = sources.map([](const auto& source) { return source->view; });
    const Status usable =
        check_versions(std::array{streams.ours, streams.theirs, streams.base}, options.rules, options.limits);
    if (!usable) return usable.error();
    // A binary file can't hold comments. Leaving out the base's keeps it from seeming to have removed them.
    const Notes none;
    Versions<const Notes*> notes = sources.map([](const auto& source) { return &source->notes; });
    if (forms.theirs == Form::binary) notes.base = &none;
    const auto are_the_same = [&](Side a, Side b) {
        return notes[a]->has_same_comments(*notes[b]) &&
               Cell({Type::list, streams[a].bytes()}) == Cell({Type::list, streams[b].bytes()});
    };
    const auto take = [&](Side side) { return MergedDocument{{node_of(RecordRef(sources[side]))}}; };
    if (are_the_same(Side::theirs, Side::base) || are_the_same(Side::theirs, Side::ours)) return take(Side::ours);
    if (are_the_same(Side::ours, Side::base)) return take(Side::theirs);
    return Stages(streams, notes, {forms.ours == Form::json && forms.theirs == Form::json}, options).run();
}

} // namespace
} // namespace edit

Result<MergedDocument> merge(const Document& base, const Document& ours, const Document& theirs,
                             const MergeOptions& options) {
    using edit::NodeAccess;
    // A file that both sides added has an empty base, which stands for an empty array too.
    const bool are_new_arrays =
        base.root.children.empty() && ours.root.type() == Type::array && theirs.root.type() == Type::array;
    const Document empty_array{Node::array(), ours.form};
    const edit::Versions<const Document*> documents{
        are_new_arrays && base.root.type() == Type::list ? &empty_array : &base, &ours, &theirs};
    edit::Versions<std::shared_ptr<const edit::Source>> sources;
    for (const edit::Side side : edit::all_versions) {
        Result<std::shared_ptr<const edit::Source>> source = edit::source_of(*documents[side], options.limits);
        if (!source) return source.error();
        sources[side] = std::move(*source);
    }
    return edit::merge_sources(sources, {base.form, ours.form, theirs.form}, options)
        .transform([&](MergedDocument merged) {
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
