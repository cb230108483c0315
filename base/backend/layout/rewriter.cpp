#include "backend/layout/rewriter.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/layout/pairing.hpp"
#include "backend/xml/xml_markup.hpp"
#include "core/text.hpp"

// Goes down the new records beside the old ones. What is unchanged is copied, and the rest is taken from the standard
// text, piece by piece.
namespace cairn::layout {
namespace {

using Place = Comment::Place;

struct Rewriter {
    Rewriter(const Originals& tops, const Request& request)
        : syntax(tops.own->text->syntax), planner(tops, request), out(*tops.own->text) {}

    /// All but the comments around it.
    void write(const Job& job, const Plan& plan, const Position& position);

    const Syntax& syntax;
    Planner planner;
    TextBuilder out;
};

/// Writes the content of one list or array.
class ChildWriter {
public:
    ChildWriter(Rewriter& rewriter, const Job& job, const Plan& plan)
        : rewriter_(rewriter), out_(rewriter.out), request_(rewriter.planner.request), job_(job), plan_(plan),
          children_(*plan.children), pairing_(rewriter.planner, job, plan), frame_(pairing_.frame()) {
        if (request_.data_lists != nullptr && job.standard.record.type() == Type::list && job.standard.open() != "[")
            kind_ = request_.data_lists->kind_of(children_.records.cells());
    }

    /// Whether nothing stands between its brackets.
    [[nodiscard]] bool is_empty() const {
        if (children_.size() != 0 || !inner_comments().empty()) return false;
        if (frame_ && !core::trim(frame_->gap_before(0).trail).empty()) return false;
        for (std::size_t position = 0; frame_ && position < frame_->size(); ++position) {
            if (is_comment_key(position)) return false;
        }
        return true;
    }

    void write(const Position& position, bool holds_words) {
        position_ = &position;
        holds_words_ = holds_words;
        line_indent_ = position.indent;
        pattern_ = choose_pattern();
        if (pattern_) spacing_.emplace(*pattern_, pattern_ == plan_.children, position, holds_words);
        const std::vector<std::size_t> order = pairing_.order(kind_ != detail::DataLists::Kind::ordered);
        for (std::size_t done = 0; done < order.size(); ++done) {
            const std::size_t index = order[done];
            Job child = pairing_.job_for(index);
            child.model = model_for(child);
            if (const Passage* placed = pairing_.in_frame(child)) write_comment_keys(placed->position);
            write_child(child, index);
            if (kind_ == detail::DataLists::Kind::ordered) done += copy_unchanged_after(index);
        }
        if (frame_) write_comment_keys(frame_->size());
        write_end();
    }

private:
    /// The child that was written last, whose comma and comments are still to come.
    struct Previous {
        std::vector<Passage> commented;
        Surroundings comments;
    };

    [[nodiscard]] OutlinePtr choose_pattern() const {
        if (frame_ && (*frame_)[0].is_word() == holds_words_) return frame_;
        if (children_.size() == 0) return frame_;
        if (!job_.model || pairing_.is_resized_grid()) return plan_.children;
        // A long neighbour would take its time again for each new record.
        constexpr std::size_t longest_model = 16384;
        const OutlinePtr model =
            job_.model->content().size() <= longest_model ? rewriter_.planner.outline_of(*job_.model) : nullptr;
        const bool is_alike = model && model->size() != 0 &&
                              model->parent.record.type() == job_.standard.record.type() &&
                              (*model)[0].is_word() == holds_words_ &&
                              (*model)[0].record.cell().is_container() == children_[0].record.cell().is_container();
        return is_alike ? model : plan_.children;
    }

    [[nodiscard]] std::optional<Passage> model_for(const Job& child) const {
        if (pattern_ == plan_.children) return std::nullopt;
        // Among the fields of a neighbour, the one with the same id is the model.
        const std::string_view id = child.standard.record.id();
        const std::optional<std::size_t> namesake =
            pattern_ != frame_ && !id.empty() ? pattern_->records.cells().position_of(id) : std::nullopt;
        return (*pattern_)[namesake.value_or(std::min(neighbour_, pattern_->size() - 1))];
    }

    /// A struct passes over these records, so they are as much a part of the text as its comments.
    [[nodiscard]] bool is_comment_key(std::size_t position) const {
        if (kind_ != detail::DataLists::Kind::fields || pairing_.successor_of(position)) return false;
        const std::string_view id = frame_->records.cells().id(position);
        return detail::is_comment(id) || id == detail::json_schema_id;
    }

    void write_comment_keys(std::size_t end) {
        for (; next_comment_key_ < end; ++next_comment_key_) {
            if (!is_comment_key(next_comment_key_)) continue;
            const Job child{(*frame_)[next_comment_key_], {(*frame_)[next_comment_key_]}};
            write_child(child, 0);
        }
    }

    void write_child(const Job& child, std::size_t index) {
        const Passage* placed = pairing_.in_frame(child);
        std::string space = space_before(child, placed, index);
        // A blank line that they left after an addition stays there, though we replaced the record below it.
        if (count_breaks(after_their_addition_) > count_breaks(space) && !child.originals.theirs)
            space = TextBuilder::shifted(after_their_addition_, {}, {});
        const std::optional<Passage>& added = child.originals.theirs;
        const bool is_followed = added && !child.originals.own && added->position + 1 < added->siblings->size();
        after_their_addition_ = is_followed ? added->siblings->gap_before(added->position + 1).space : "";
        Plan plan = rewriter_.planner.plan(child, spacing_->position_of_child(last_indent(space, line_indent_)));

        const std::size_t start = out_.text.size();
        write_gap(plan, space);
        const std::string_view gap = std::string_view(out_.text).substr(start);
        on_line_ = count_breaks(gap) != 0 ? 1 : on_line_ + 1;
        line_indent_ = std::string(last_indent(gap, line_indent_));
        const bool keeps_indent = rewriter_.planner.is_merge && plan.old != nullptr;
        rewriter_.write(child, plan, spacing_->position_of_child(keeps_indent ? plan.old->indent : line_indent_));

        previous_ = Previous{{}, std::move(plan.comments)};
        for (const Passage* original : plan.commented) {
            if (original->siblings) previous_->commented.push_back(*original);
        }
        if (placed != nullptr) neighbour_ = placed->position;
        if (pattern_ != frame_) neighbour_ = index;
    }

    /// A shortcut for long arrays: it copies the next children in one piece, as far as nothing about them has changed,
    /// and says how many they were.
    std::size_t copy_unchanged_after(std::size_t index) {
        if (!frame_ || rewriter_.planner.is_merge || previous_->commented.empty()) return 0;
        const Passage last = previous_->commented[0];
        if (last.siblings != frame_ || last.indent != line_indent_ || frame_->parent.indent != position_->indent)
            return 0;
        const std::size_t count = pairing_.unchanged_after(index, last.position);
        if (count == 0) return 0;
        const Passage end = (*frame_)[last.position + count];
        out_.put(last.text->part(last.span.end, end.span.end), last.text);
        std::size_t shared = 0;
        while (shared < count && count_breaks(frame_->text_before(end.position - shared)) == 0) ++shared;
        on_line_ = shared + (shared == count ? on_line_ : 1);
        line_indent_ = end.indent;
        neighbour_ = end.position;
        previous_ = Previous{{end}, {}};
        return count;
    }

    [[nodiscard]] std::string space_before(const Job& child, const Passage* placed, std::size_t index) const {
        if (!previous_) return spacing_->first();
        if (pattern_ == plan_.children) return spacing_->before(index);
        if (pattern_ != frame_ && index < pattern_->size() && !child.standard.record.id().empty())
            return spacing_->before(index);
        if (placed != nullptr && placed->position != 0 && pattern_ == frame_) {
            // The records that were removed before it may have begun its line, or its group.
            std::string space = spacing_->before(placed->position);
            for (std::size_t earlier = placed->position - 1;
                 earlier != 0 && !pairing_.successor_of(earlier) && !is_comment_key(earlier); --earlier) {
                if (std::string other = spacing_->before(earlier); count_breaks(other) > count_breaks(space))
                    space = std::move(other);
            }
            return space;
        }
        std::string usual = spacing_->after(std::min(neighbour_, pattern_->size() - 1), on_line_);
        const std::optional<Passage>& theirs = child.originals.theirs;
        if (!theirs || theirs->position == 0 || count_breaks(usual) == 0) return usual;
        const std::string_view their_space = theirs->siblings->gap_before(theirs->position).space;
        return count_breaks(their_space) != 0 ? TextBuilder::shifted(their_space, {}, {}) : usual;
    }

    /// The text before that child of `siblings` as it is, if it is what stands after the previous child.
    bool copy_gap(const Outline& siblings, std::size_t position) {
        const auto is_before = [&](const Passage& original) {
            return original.siblings.get() == &siblings && original.position + 1 == position;
        };
        const bool is_merge = rewriter_.planner.is_merge;
        const bool follows = previous_ ? std::ranges::any_of(previous_->commented, is_before)
                                       : position == 0 && (is_merge || &siblings == frame_.get());
        if (!follows) return false;
        if (!previous_) opening_comment_ = core::trim(siblings.gap_before(0).trail);
        out_.put_gap(siblings.text_before(position), siblings.parent.text,
                     is_merge ? position_->indent : siblings.parent.indent, position_->indent);
        return true;
    }

    /// The original whose lines above the child are copied, or null. In a merge, a comment beside its opening bracket
    /// may not have been written, as the list may open in the other side's way.
    [[nodiscard]] const Passage* source_of_comments(const Plan& child) const {
        for (const Passage* original : child.commented) {
            if (!rewriter_.planner.is_merge || !original->siblings || original->position != 0) return original;
            const std::string trail = original->siblings->gap_before(0).trail;
            if (core::trim(trail).empty() || core::trim(trail) == opening_comment_) return original;
        }
        return nullptr;
    }

    void write_gap(const Plan& child, std::string space) {
        for (const Passage* original : child.commented) {
            if (original->siblings && copy_gap(*original->siblings, original->position)) return;
        }

        // Some styles start a line with the comma.
        const std::string late_comma = space.substr(std::min(space.find(','), space.size()));
        space.resize(space.size() - late_comma.size());
        end_previous(rewriter_.syntax.form() == Form::json && late_comma.empty());

        const Passage* commented = source_of_comments(child);
        const Gap gap =
            commented != nullptr && commented->siblings ? commented->siblings->gap_before(commented->position) : Gap();
        const std::string indent(last_indent(space, spacing_->indent()));
        if (commented == nullptr && !child.comments.before.empty()) {
            out_.put_on_own_lines(child.comments.before, space, indent);
            space.clear();
        }
        // On the line of the previous child, they would be taken for its comments.
        if (!gap.comments.empty() && previous_) out_.end_line();
        out_.put_space(space, indent);
        if (!gap.comments.empty()) out_.put_gap(gap.comments, commented->text, commented->indent, indent);
        out_.put(late_comma);
    }

    /// Ends the line of the previous child, or that of the opening bracket.
    void end_previous(bool needs_comma) {
        if (!previous_) {
            if (!frame_ || !keeps_opening_comment()) return;
            put_trail(frame_->gap_before(0), *frame_, false);
            opening_comment_ = core::trim(frame_->gap_before(0).trail);
        } else if (!previous_->commented.empty()) {
            const Passage& original = previous_->commented[0];
            put_trail(original.siblings->gap_before(original.position + 1), *original.siblings, needs_comma);
        } else {
            if (needs_comma) out_.put(",");
            out_.put_beside(previous_->comments.beside);
            out_.put_on_own_lines(previous_->comments.after, {}, line_indent_);
        }
    }

    void put_trail(Gap gap, const Outline& source, bool needs_comma) {
        if (needs_comma) gap.trail.insert(gap.comma.value_or(0), 1, ',');
        out_.put(gap.trail, source.parent.text);
        if (gap.needs_break) out_.end_line();
    }

    /// A comment beside the opening bracket counts as the first child's, but stays unless that one's are written anew.
    [[nodiscard]] bool keeps_opening_comment() const {
        const std::optional<std::size_t> first = pairing_.successor_of(0);
        if (!first) return !rewriter_.planner.is_merge;
        const Surroundings wanted = Surroundings::of(children_[*first]);
        const bool takes_old_ones = request_.comments != CommentSource::data && wanted == Surroundings();
        return takes_old_ones || wanted == Surroundings::of((*frame_)[0]);
    }

    [[nodiscard]] Comments inner_comments() const {
        Comments own = job_.standard.record.notes().at(Place::inside);
        if (request_.comments == CommentSource::data || !own.empty() || !plan_.old_children) return own;
        return plan_.old_children->parent.record.notes().at(Place::inside);
    }

    void write_end() {
        const Comments inside = inner_comments();
        const auto has_these_comments = [&](const Outline* old) {
            return old != nullptr && previous_ && are_equal(inside, old->parent.record.notes().at(Place::inside));
        };
        for (const Outline* old : pairing_.endings()) {
            if (has_these_comments(old) && copy_gap(*old, old->size())) return;
        }
        const bool has_old_end = has_these_comments(frame_.get());
        const Gap end = frame_ ? frame_->gap_before(frame_->size()) : Gap();
        end_previous(end.has_comma);
        const std::string indent = spacing_ ? spacing_->indent() : position_->indent + position_->unit;
        if (has_old_end && !end.comments.empty()) {
            out_.end_line();
            std::string space = TextBuilder::shifted(end.space, frame_->parent.indent, position_->indent);
            std::erase(space, ',');
            out_.put_space(space, indent);
            out_.put_gap(end.comments, frame_->parent.text, frame_->parent.indent, position_->indent);
            return;
        }
        out_.put_on_own_lines(inside, {}, indent);
        out_.put_space(spacing_ ? spacing_->last() : "", position_->indent);
    }

    Rewriter& rewriter_;
    TextBuilder& out_;
    const Request& request_;
    const Job& job_;
    const Plan& plan_;
    const Outline& children_;
    const Pairing pairing_;
    const OutlinePtr& frame_;
    detail::DataLists::Kind kind_ = detail::DataLists::Kind::ordered;

    const Position* position_ = nullptr;
    bool holds_words_ = false;
    /// What shows the spacing: the frame, a neighbour's children, or else the standard text.
    OutlinePtr pattern_;
    std::optional<Spacing> spacing_;
    std::optional<Previous> previous_;
    /// The position in the pattern of the child that was written last, or of the nearest before it.
    std::size_t neighbour_ = 0;
    std::size_t next_comment_key_ = 0;
    /// In a merge, the space after the last child in their text, if only they have that child.
    std::string_view after_their_addition_;
    /// What was written beside the opening bracket.
    std::string opening_comment_;
    std::size_t on_line_ = 0;
    std::string line_indent_;
};

void write_container(Rewriter& rewriter, const Job& job, const Plan& plan, const Position& position) {
    ChildWriter children(rewriter, job, plan);
    const bool is_empty = children.is_empty();
    // An empty one gets the standard brackets, and its original only shows their style.
    const Passage* model = is_empty && plan.old != nullptr ? plan.old : pointer_to(job.model);
    Brackets brackets = rewriter.syntax.brackets(job.standard, is_empty ? nullptr : plan.old, model);
    if (brackets.close.empty() && !is_empty) {
        brackets.close = "</" + std::string(backend::tag_name(brackets.open)) + '>';
        brackets.open.erase(brackets.open.size() - 2, 1);
    }
    const Text* source = plan.old != nullptr ? plan.old->text : nullptr;
    rewriter.out.put(brackets.open, source);
    if (!is_empty) children.write(position, brackets.holds_words);
    rewriter.out.put(brackets.close, source);
}

void Rewriter::write(const Job& job, const Plan& plan, const Position& position) {
    const Passage* model = pointer_to(job.model);
    const Text* source = plan.old != nullptr ? plan.old->text : nullptr;
    out.put(syntax.label(job.standard, plan.old, model), source);
    if (plan.is_unchanged) {
        out.put(plan.old->value(), source);
    } else if (plan.children) {
        write_container(*this, job, plan, position);
    } else {
        const Brackets brackets = position.is_word ? Brackets() : syntax.brackets(job.standard, plan.old, model);
        out.put(brackets.open, source);
        out.put(syntax.content(job.standard, plan.old != nullptr ? plan.old : model));
        out.put(brackets.close, source);
    }
}

} // namespace

Result<Rewritten> rewrite(const Job& top, const Request& request) {
    const Passage& original = *top.originals.own;
    Rewriter rewriter(top.originals, request);
    TextBuilder& out = rewriter.out;
    const Position position{std::string(original.indent)};
    const Plan plan = rewriter.planner.plan(top, position);
    const Passage* commented = plan.commented.empty() ? nullptr : plan.commented[0];
    const auto prolog_of = [](const Passage& side) { return side.text->part(0, side.span.begin); };
    const std::string declarations = rewriter.syntax.declarations(prolog_of(original));
    // The other side of a merge may declare another encoding than the one that is written.
    if (commented != nullptr && rewriter.syntax.declarations(prolog_of(*commented)) == declarations) {
        out.put(prolog_of(*commented), commented->text);
    } else {
        out.put(declarations);
        out.put_on_own_lines(plan.comments.before, {}, {});
        out.put_space(out.text.empty() ? "" : "\n", {});
    }
    const std::size_t start = out.text.size();
    rewriter.write(top, plan, position);
    if (commented != nullptr) {
        const auto end_of = [](const Passage& side) { return side.text->all.substr(side.span.end); };
        const bool is_as_in_base = top.originals.base && end_of(*commented) == end_of(*top.originals.base);
        const Passage& changed = is_as_in_base ? *plan.commented.back() : *commented;
        out.put(end_of(changed), changed.text);
    } else {
        out.put_beside(plan.comments.beside);
        out.put_on_own_lines(plan.comments.after, {}, {});
        out.put("\n");
    }
    return rewriter.planner.status().transform([&] { return Rewritten{std::move(out.text), start}; });
}

} // namespace cairn::layout
