#include "backend/layout/rewriter.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/layout/matching.hpp"
#include "backend/layout/spacing.hpp"
#include "backend/layout/text_builder.hpp"
#include "backend/xml/xml_markup.hpp"
#include "backend/xml/xml_writer.hpp"
#include "document/nodes.hpp"
#include "stream/conversions.hpp"
#include "stream/extent.hpp"

// Goes down the new records beside the old ones. What is unchanged is copied, and the rest is taken from the standard
// text, piece by piece.
namespace cairn::layout {
namespace {

using edit::Notes;
using Place = Comment::Place;
using OutlinePtr = std::shared_ptr<const Outline>;

const Passage* pointer_to(const std::optional<Passage>& passage) { return passage ? &*passage : nullptr; }

bool are_equal(const Comments& a, const Comments& b) {
    return std::ranges::equal(a, b, [](const Comment* first, const Comment* second) { return *first == *second; });
}

/// A record's comments that stand outside its text.
struct Surroundings {
    Comments before{};
    Comments beside{};
    Comments after{};

    void add(const Notes& notes) {
        std::ranges::copy(notes.at(Place::before), std::back_inserter(before));
        std::ranges::copy(notes.at(Place::beside), std::back_inserter(beside));
        std::ranges::copy(notes.at(Place::after), std::back_inserter(after));
    }
    [[nodiscard]] bool empty() const { return before.empty() && beside.empty() && after.empty(); }
    bool operator==(const Surroundings& other) const {
        return are_equal(before, other.before) && are_equal(beside, other.beside) && are_equal(after, other.after);
    }
};

Surroundings surroundings_of(const Passage& passage) {
    Surroundings around;
    if (const RecordRef* holder = passage.siblings ? nullptr : passage.record.parent()) {
        around.add(holder->notes());
        std::ranges::copy(holder->notes().at(Place::inside), std::back_inserter(around.after));
    }
    around.add(passage.record.notes());
    return around;
}

bool have_same_inner_comments(const Notes& a, const Notes& b) {
    const auto is_in = [](const Notes& other) {
        return [&other](const auto& child) { return child.second.has_same_comments(other.child(child.first)); };
    };
    return are_equal(a.at(Place::inside), b.at(Place::inside)) && std::ranges::all_of(a.children, is_in(b)) &&
           std::ranges::all_of(b.children, is_in(a));
}

/// One record of the new text.
struct Job {
    /// For a record that only the old text has, it is the old one.
    Passage standard;
    Originals originals{};
    const Node* node = nullptr;
    /// A neighbour whose style it takes where it has no original.
    std::optional<Passage> model{};

    // The rest is set by `Rewriter::plan`.

    /// The original to go by.
    const Passage* old = nullptr;
    /// Whether that can be copied.
    bool is_unchanged = false;
    /// Null where the record is written in one piece.
    OutlinePtr children{};
    OutlinePtr old_children{};
    Surroundings comments{};
    /// The original that has just those comments around it, or null.
    const Passage* commented = nullptr;
};

class Rewriter {
public:
    Rewriter(const Passage& top, const Request& request)
        : top_(top), syntax_(top.text->syntax), request_(request), out_(*top.text) {}

    Result<std::string> run(Job job) {
        plan(job, {});
        const Passage* commented = job.commented;
        const std::string_view prolog = top_.text->part(0, top_.span.begin);
        if (commented != nullptr) {
            out_.put(commented->text->part(0, commented->span.begin), commented->text);
        } else {
            const std::string declarations = syntax_.declarations(prolog, "\n");
            out_.put(core::trim(declarations));
            out_.put_on_own_lines(job.comments.before, {}, {});
            out_.put_space(out_.text.empty() ? "" : "\n", {});
        }
        write(job, {std::string(top_.indent)});
        if (commented != nullptr) {
            out_.put(commented->text->all.substr(commented->span.end), commented->text);
        } else {
            out_.put_beside(job.comments.beside);
            out_.put_on_own_lines(job.comments.after, {}, {});
            out_.put("\n");
        }
        if (!status_) return status_.error();
        return std::move(out_.text);
    }

private:
    class ChildWriter;

    /// Null past the limit too.
    OutlinePtr outline_of(const Passage& passage) {
        if (!passage.record.cell().is_container() || !status_) return nullptr;
        // Each child takes at least two characters.
        const Limits& limits = request_.options.limits;
        const auto fits = [&](std::uint64_t count) { return count * 4 * outline_bytes_per_child <= limits.memory_bytes; };
        if (fits(passage.content().size() / 2) || fits(edit::Cells(passage.record.cell()).size())) return Outline::of(passage);
        status_ = stream::too_much_memory(limits);
        return nullptr;
    }

    /// Whether a load gives the new value from the old text of JSON, though the two are stored as other types.
    [[nodiscard]] bool reads_alike(const Passage& old, const Passage& standard) const {
        if (syntax_.form() != Form::json) return false;
        if (old.value() == standard.value()) return true;
        const stream::Value before = old.record.cell().value();
        const stream::Value after = standard.record.cell().value();
        const auto is_number = [](const Passage& any) { return any.open().empty() && !any.value().starts_with('"'); };
        if (!stream::is_number(before.type) || !stream::is_number(after.type) || !is_number(old) || !is_number(standard)) return false;
        const bool has_types = request_.is_struct || request_.options.schema != nullptr;
        if (!has_types && stream::is_real(before.type) != stream::is_real(after.type)) return false;
        stream::Scalar loaded{after.type};
        return stream::convert_untyped_scalar(before, after.type, old.record.source().scope.json.get(), loaded.bytes.data()) &&
               text_of(loaded.value().bytes) == text_of(after.bytes);
    }

    [[nodiscard]] bool can_copy(const Passage* old, const Passage& standard, const Position& position) const {
        if (old == nullptr || old->is_word() != position.is_word) return false;
        if (syntax_.form() == Form::xml && old->record.id() != standard.record.id()) return false;
        // The key is a part of such a record's data.
        if ((old->record.id() == detail::member_id) != (standard.record.id() == detail::member_id)) return false;
        return (old->record.cell() == standard.record.cell() || reads_alike(*old, standard)) &&
               (request_.keeps_comments || have_same_inner_comments(old->record.notes(), standard.record.notes()));
    }

    void plan(Job& job, const Position& position) {
        const Passage* own = pointer_to(job.originals.own);
        const Passage* other = pointer_to(job.originals.theirs);
        const Passage* base = pointer_to(job.originals.base);
        const auto is_as_in_base = [&](const Passage* side) { return base != nullptr && side->value() == base->value(); };
        if (other != nullptr && (own == nullptr || (is_as_in_base(own) && !is_as_in_base(other)))) std::swap(own, other);
        job.old = own;
        job.is_unchanged = can_copy(own, job.standard, position);
        const bool has_two_layouts = other != nullptr && !is_as_in_base(other) && other->value() != own->value();
        const bool shifts = own != nullptr && own->indent != position.indent && count_breaks(own->content()) != 0;
        const bool has_stray_comment = own != nullptr && syntax_.holds_stray_comment(*own);
        if (!job.is_unchanged || has_two_layouts || shifts || has_stray_comment) {
            job.children = outline_of(job.standard);
            if (job.children && own != nullptr) job.old_children = outline_of(*own);
            const bool has_children = job.old_children && job.old_children->size() != 0;
            if (has_children && job.children->size() != 0 && !(job.is_unchanged && has_stray_comment)) {
                job.is_unchanged = false;
            } else if (!job.is_unchanged && can_copy(other, job.standard, position)) {
                job.old = other;
                job.is_unchanged = true;
            }
        }
        plan_comments(job);
    }

    void plan_comments(Job& job) const {
        const Passage* source = request_.keeps_comments ? job.old : &job.standard;
        if (source == nullptr) return;
        job.comments = surroundings_of(*source);
        const bool loses_inner = request_.keeps_comments ? !job.old_children : !job.children;
        if (!job.is_unchanged && loses_inner) std::ranges::copy(source->record.notes().all_within(), std::back_inserter(job.comments.before));
        for (const Passage* original : {pointer_to(job.originals.theirs), pointer_to(job.originals.own)}) {
            if (original != nullptr && surroundings_of(*original) == job.comments) job.commented = original;
        }
        const bool is_stray_kept = job.is_unchanged && job.commented == job.old;
        if (job.commented != nullptr && !is_stray_kept && syntax_.holds_stray_comment(*job.commented)) job.commented = nullptr;
        if (job.old != nullptr && !is_stray_kept && syntax_.holds_stray_comment(*job.old)) {
            // Its comment is written above it now.
            job.old = nullptr;
            job.is_unchanged = false;
        }
    }

    void write(const Job& job, const Position& position) {
        const Passage* model = pointer_to(job.model);
        const std::string label = syntax_.label(job.standard, job.old, model);
        out_.put(label, job.old != nullptr ? job.old->text : nullptr);
        if (job.is_unchanged) {
            out_.put(job.old->value(), job.old->text);
        } else if (job.children) {
            write_container(job, position);
        } else {
            const Brackets brackets = position.is_word ? Brackets() : syntax_.brackets(job.standard, job.old, model);
            out_.put(brackets.open);
            out_.put(syntax_.content(job.standard, job.old != nullptr ? job.old : model));
            out_.put(brackets.close);
        }
    }

    void write_container(const Job& job, const Position& position);

    /// Where a node that came from another parent lies in the text.
    std::optional<Passage> locate(const RecordRef& record) {
        if (record.parent() == nullptr || record.parent()->parent() == nullptr) {
            const bool is_top_level = (record.parent() == nullptr) == (top_.record.parent() == nullptr);
            if (is_top_level) return top_;
            if (record.parent() == nullptr) return std::nullopt;
        }
        const std::optional<Passage> parent = locate(*record.parent());
        if (!parent) return std::nullopt;
        const auto [known, is_new] = located_.try_emplace(parent->span.open);
        if (is_new) known->second = outline_of(*parent);
        return known->second ? std::optional((*known->second)[record.position()]) : std::nullopt;
    }

    const Passage& top_;
    const Syntax& syntax_;
    const Request& request_;
    TextBuilder out_;
    Status status_;
    /// By where each starts.
    std::map<std::size_t, OutlinePtr> located_;
};

/// Writes the content of one list or array.
class Rewriter::ChildWriter {
public:
    ChildWriter(Rewriter& rewriter, const Job& job)
        : rewriter_(rewriter), out_(rewriter.out_), job_(job), children_(*job.children),
          frame_(job.old_children && job.old_children->size() != 0 && !is_resized_grid(job) ? job.old_children : nullptr) {
        const auto& [own, theirs, base] = job.originals;
        for (const auto& [side, original] : {std::pair(&own_, &own), {&theirs_, &theirs}, {&base_, &base}}) {
            if (!*original || is_resized_grid(job)) continue;
            const bool is_old = job.old_children && job.old_children->parent.text == (*original)->text;
            side->outline = is_old ? job.old_children : rewriter.outline_of(**original);
            if (!side->outline) continue;
            std::vector<std::size_t> known(children_.size(), unmatched);
            if (side == &own_ && job.node != nullptr) follow_nodes(known);
            side->matches = match_records(side->outline->records.cells(), children_.records.cells(), std::move(known));
        }
        if (own_.matches.empty() && job.node != nullptr) {
            std::vector<std::size_t> unused(children_.size(), unmatched);
            follow_nodes(unused);
        }
        if (!frame_) return;
        is_kept_.resize(frame_->size());
        for (const std::size_t match : (frame_ == own_.outline ? own_ : theirs_).matches) {
            if (match != unmatched) is_kept_[match] = true;
        }
    }

    /// Whether nothing stands between its brackets.
    [[nodiscard]] bool is_empty() const {
        bool has_comment_keys = false;
        for (std::size_t position = 0; position < is_kept_.size(); ++position) has_comment_keys = has_comment_keys || is_comment_key(position);
        return children_.size() == 0 && inner_comments().empty() && !has_comment_keys;
    }

    void write(const Position& position, bool holds_words) {
        position_ = &position;
        holds_words_ = holds_words;
        line_indent_ = position.indent;
        pattern_ = choose_pattern();
        if (pattern_) spacing_.emplace(*pattern_, pattern_ == job_.children, position, holds_words);
        for (std::size_t index = 0; index < children_.size(); ++index) {
            Job child = job_for(index);
            if (const Passage* placed = in_frame(child)) write_comment_keys(placed->position);
            write_child(child, index);
        }
        write_comment_keys(is_kept_.size());
        write_end();
    }

private:
    struct Side {
        OutlinePtr outline{};
        std::vector<std::size_t> matches{};

        [[nodiscard]] std::optional<Passage> original_of(std::size_t index) const {
            if (!outline || matches[index] == unmatched) return std::nullopt;
            return (*outline)[matches[index]];
        }
    };

    /// The child that was written last, whose comma and comments are still to come.
    struct Previous {
        std::optional<Passage> commented;
        Surroundings comments;
    };

    /// The standard text has a declared grid in its rows, which are then the only ones that fit.
    static bool is_resized_grid(const Job& job) {
        const Outline& cells = *job.children;
        if (!job.old_children || job.old_children->size() == cells.size() || cells.size() == 0 || !cells[0].is_word()) return false;
        std::size_t width = 1;
        while (width < cells.size() && cells.text_before(width) == " ") ++width;
        return width != cells.size() && width != backend::listed_values_a_line && !job.old_children->parent.record.notes().has_any_within();
    }

    static bool is_same_record(const RecordRef* a, const RecordRef* b) {
        if (a == nullptr || b == nullptr) return a == b;
        return a->position() == b->position() && is_same_record(a->parent(), b->parent());
    }

    /// An open node knows which stored record each of its children was.
    void follow_nodes(std::vector<std::size_t>& known) {
        if (job_.node->children.size() != children_.size()) return;
        const auto follow = [&](const RecordRef& origin, std::size_t position, std::size_t count) {
            if (&origin.source() != &rewriter_.top_.record.source() || origin.parent() == nullptr) return;
            const bool has_stayed = own_.outline && is_same_record(origin.parent(), &own_.outline->parent.record);
            for (std::size_t index = 0; index < count; ++index) {
                if (has_stayed) {
                    known[position + index] = origin.position() + index;
                } else if (rewriter_.request_.options.schema == nullptr) { // A schema may spell it otherwise here.
                    arrivals_.emplace(position + index, edit::Stretch::of(origin)[index]);
                }
            }
        };
        for (const edit::Part& part : edit::parts_of(job_.node->children)) {
            if (part.opened == nullptr) {
                follow(part.stored[0], part.position, part.stored.count);
                continue;
            }
            nodes_.emplace(part.position, part.opened);
            if (const std::optional<RecordRef> origin = edit::origin_of(*part.opened)) follow(*origin, part.position, 1);
        }
    }

    [[nodiscard]] OutlinePtr choose_pattern() const {
        if (frame_ && (*frame_)[0].is_word() == holds_words_) return frame_;
        if (children_.size() == 0) return frame_;
        if (!job_.model || is_resized_grid(job_)) return job_.children;
        // A long neighbour would take its time again for each new record.
        constexpr std::size_t longest_model = 16384;
        const OutlinePtr model = job_.model->content().size() <= longest_model ? rewriter_.outline_of(*job_.model) : nullptr;
        const bool is_alike = model && model->size() != 0 && model->parent.record.type() == job_.standard.record.type() &&
                              (*model)[0].is_word() == holds_words_ && (*model)[0].record.cell().is_container() == children_[0].record.cell().is_container();
        return is_alike ? model : job_.children;
    }

    [[nodiscard]] Job job_for(std::size_t index) const {
        Job child{children_[index], {own_.original_of(index), theirs_.original_of(index), base_.original_of(index)}};
        if (const auto node = nodes_.find(index); node != nodes_.end()) child.node = node->second;
        if (const auto arrival = arrivals_.find(index); arrival != arrivals_.end()) {
            if (std::optional<Passage> moved = rewriter_.locate(arrival->second)) child.originals.own = std::move(moved);
        }
        if (pattern_ == job_.children) return child;
        // Among the fields of a neighbour, the one with the same id is the model.
        const std::string_view id = child.standard.record.id();
        const bool has_namesake = pattern_ != frame_ && !id.empty();
        child.model = (*pattern_)[(has_namesake ? pattern_->records.cells().position_of(id) : std::nullopt).value_or(std::min(neighbour_, pattern_->size() - 1))];
        return child;
    }

    [[nodiscard]] const Passage* in_frame(const Job& child) const {
        for (const Passage* original : {pointer_to(child.originals.own), pointer_to(child.originals.theirs)}) {
            if (original != nullptr && frame_ && original->siblings == frame_) return original;
        }
        return nullptr;
    }

    /// A struct passes over these records, so they are as much a part of the text as its comments.
    [[nodiscard]] bool is_comment_key(std::size_t position) const {
        if (!rewriter_.request_.is_struct || is_kept_[position] || job_.standard.open() == "[" || job_.standard.record.type() != Type::list) return false;
        const std::string_view id = frame_->records.cells().id(position);
        return detail::is_comment(id) || id == detail::json_schema_id;
    }

    void write_comment_keys(std::size_t end) {
        for (; next_comment_key_ < end; ++next_comment_key_) {
            if (!is_comment_key(next_comment_key_)) continue;
            is_kept_[next_comment_key_] = true;
            Job child{(*frame_)[next_comment_key_], {(*frame_)[next_comment_key_]}};
            write_child(child, 0);
        }
    }

    void write_child(Job& child, std::size_t index) {
        const Passage* placed = in_frame(child);
        const std::string space = space_before(child, placed, index);
        // The plan depends on the indent only for whether lines must shift, and they may turn out not to.
        rewriter_.plan(child, spacing_->position_of_child(last_indent(space, line_indent_)));
        if (child.commented != nullptr && child.commented->is_word() != holds_words_) child.commented = nullptr;
        if (placed != nullptr && child.commented != nullptr && surroundings_of(*placed) == child.comments &&
            placed->is_word() == holds_words_ && !rewriter_.syntax_.holds_stray_comment(*child.commented) && !rewriter_.syntax_.holds_stray_comment(*placed))
            child.commented = placed;

        const std::size_t start = out_.text.size();
        write_gap(child, space);
        const std::string_view gap = std::string_view(out_.text).substr(start);
        on_line_ = count_breaks(gap) != 0 ? 1 : on_line_ + 1;
        line_indent_ = std::string(last_indent(gap, line_indent_));
        rewriter_.write(child, spacing_->position_of_child(line_indent_));

        previous_ = Previous{child.commented != nullptr ? std::optional(*child.commented) : std::nullopt, std::move(child.comments)};
        if (placed != nullptr) neighbour_ = placed->position;
        if (pattern_ != frame_) neighbour_ = index;
    }

    [[nodiscard]] std::string space_before(const Job& child, const Passage* placed, std::size_t index) const {
        if (!previous_) return spacing_->first();
        if (pattern_ == job_.children) return spacing_->before(index);
        if (pattern_ != frame_ && index < pattern_->size() && !child.standard.record.id().empty()) return spacing_->before(index);
        if (placed != nullptr && placed->position != 0 && pattern_ == frame_) {
            // The records that were removed before it may have begun its line, or its group.
            std::string space = spacing_->before(placed->position);
            for (std::size_t earlier = placed->position - 1; earlier != 0 && !is_kept_[earlier]; --earlier) {
                if (std::string other = spacing_->before(earlier); count_breaks(other) > count_breaks(space)) space = std::move(other);
            }
            return space;
        }
        std::string usual = spacing_->after(std::min(neighbour_, pattern_->size() - 1), on_line_);
        const std::optional<Passage>& theirs = child.originals.theirs;
        if (!theirs || theirs->position == 0 || count_breaks(usual) == 0) return usual;
        const std::size_t breaks = count_breaks(theirs->siblings->gap_before(theirs->position).space);
        return std::string(std::max<std::size_t>(breaks, 1) - 1, '\n') + usual.substr(usual.rfind('\n'));
    }

    /// The text before that child of `siblings` as it is, if it is what stands after the previous child.
    bool copy_gap(const Outline& siblings, std::size_t position) {
        const bool follows = previous_ ? previous_->commented && previous_->commented->siblings.get() == &siblings && previous_->commented->position + 1 == position
                                       : position == 0;
        if (!follows || (&siblings != frame_.get() && (!previous_ || position == siblings.size()))) return false;
        out_.put_gap(siblings.text_before(position), siblings.parent.text, siblings.parent.indent, position_->indent);
        return true;
    }

    void write_gap(const Job& child, std::string space) {
        const Passage* commented = child.commented;
        if (commented != nullptr && commented->siblings && copy_gap(*commented->siblings, commented->position)) return;
        const Gap gap = commented != nullptr && commented->siblings ? commented->siblings->gap_before(commented->position) : Gap();
        const bool has_own_lines = commented == nullptr && !child.comments.before.empty();
        if (has_own_lines || !gap.comments.empty()) std::erase(space, ',');
        const bool is_json = rewriter_.syntax_.form() == Form::json;
        end_previous(is_json && space.find(',') == std::string::npos);

        const std::string indent(last_indent(space, spacing_->indent()));
        if (has_own_lines) {
            out_.put_on_own_lines(child.comments.before, space, indent);
            space.clear();
        }
        // On the line of the previous child, they would be taken for its comments.
        if (!gap.comments.empty() && previous_) out_.end_line();
        out_.put_space(space, indent);
        if (!gap.comments.empty()) out_.put_gap(gap.comments, commented->text, commented->indent, indent);
    }

    /// Ends the line of the previous child, or that of the opening bracket.
    void end_previous(bool needs_comma) {
        if (!previous_) {
            if (frame_ && keeps_opening_comment()) put_trail(frame_->gap_before(0), *frame_, false);
        } else if (previous_->commented && previous_->commented->siblings) {
            const Outline& siblings = *previous_->commented->siblings;
            put_trail(siblings.gap_before(previous_->commented->position + 1), siblings, needs_comma);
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
        const Side& side = frame_ == own_.outline ? own_ : theirs_;
        const auto first = std::ranges::find(side.matches, 0U);
        if (first == side.matches.end() || rewriter_.request_.keeps_comments) return true;
        return surroundings_of((*frame_)[0]) == surroundings_of(children_[static_cast<std::size_t>(first - side.matches.begin())]);
    }

    [[nodiscard]] Comments inner_comments() const {
        if (!rewriter_.request_.keeps_comments) return job_.standard.record.notes().at(Place::inside);
        return job_.old_children ? job_.old_children->parent.record.notes().at(Place::inside) : Comments();
    }

    void write_end() {
        const Comments inside = inner_comments();
        const bool has_old_end = frame_ && previous_ && are_equal(inside, frame_->parent.record.notes().at(Place::inside));
        if (has_old_end && copy_gap(*frame_, frame_->size())) return;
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
    const Job& job_;
    const Outline& children_;
    /// The old children whose text this takes the place of. Null if there are none.
    const OutlinePtr frame_;
    Side own_;
    Side theirs_;
    Side base_;
    /// For each of the frame's children, whether the new text has it.
    std::vector<bool> is_kept_;
    /// By position: the open nodes, and the records that came from another parent.
    std::map<std::size_t, const Node*> nodes_;
    std::map<std::size_t, RecordRef> arrivals_;

    const Position* position_ = nullptr;
    bool holds_words_ = false;
    /// What shows the spacing: the frame, a neighbour's children, or else the standard text.
    OutlinePtr pattern_;
    std::optional<Spacing> spacing_;
    std::optional<Previous> previous_;
    /// The position in the pattern of the child that was written last, or of the nearest before it.
    std::size_t neighbour_ = 0;
    std::size_t next_comment_key_ = 0;
    std::size_t on_line_ = 0;
    std::string line_indent_;
};

void Rewriter::write_container(const Job& job, const Position& position) {
    ChildWriter children(*this, job);
    Brackets brackets = syntax_.brackets(job.standard, children.is_empty() ? nullptr : job.old, children.is_empty() && job.old != nullptr ? job.old : pointer_to(job.model));
    if (brackets.close.empty() && !children.is_empty()) {
        brackets.close = "</" + std::string(backend::tag_name(brackets.open)) + '>';
        brackets.open.erase(brackets.open.size() - 2, 1);
    }
    out_.put(brackets.open, top_.text);
    if (!children.is_empty()) children.write(position, brackets.holds_words);
    out_.put(brackets.close, top_.text);
}

} // namespace

Result<std::string> rewrite(const Passage& standard, const Originals& originals, const Node* root, const Request& request) {
    return Rewriter(*originals.own, request).run({standard, originals, root});
}

} // namespace cairn::layout
