#include "backend/layout/plan.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "stream/conversions.hpp"
#include "stream/extent.hpp"

namespace cairn::layout {
namespace {

using edit::Notes;
using Place = Comment::Place;

bool have_same_inner_comments(const Notes& a, const Notes& b) {
    const auto is_in = [](const Notes& other) {
        return [&other](const auto& child) { return child.second.has_same_comments(other.child(child.first)); };
    };
    return are_equal(a.at(Place::inside), b.at(Place::inside)) && std::ranges::all_of(a.children, is_in(b)) &&
           std::ranges::all_of(b.children, is_in(a));
}

std::string_view text_before(const Passage& passage) {
    return passage.siblings ? passage.siblings->text_before(passage.position)
                            : passage.text->part(0, passage.span.begin);
}

void append(Comments& to, const Comments& more) { to.insert(to.end(), more.begin(), more.end()); }

} // namespace

bool are_equal(const Comments& a, const Comments& b) {
    return std::ranges::equal(a, b, [](const Comment* first, const Comment* second) { return *first == *second; });
}

Surroundings Surroundings::of(const Passage& passage) {
    Surroundings around;
    const auto add = [&](const Notes& notes) {
        append(around.before, notes.at(Place::before));
        append(around.beside, notes.at(Place::beside));
        append(around.after, notes.at(Place::after));
    };
    if (const RecordRef* holder = passage.siblings ? nullptr : passage.record.parent()) {
        add(holder->notes());
        append(around.after, holder->notes().at(Place::inside));
    }
    add(passage.record.notes());
    return around;
}

bool Surroundings::operator==(const Surroundings& other) const {
    return are_equal(before, other.before) && are_equal(beside, other.beside) && are_equal(after, other.after);
}

OutlinePtr Planner::outline_of(const Passage& passage) {
    if (!passage.record.cell().is_container() || !status_) return nullptr;
    // Each child takes at least two characters.
    const Limits& limits = request.options.limits;
    const auto fits = [&](std::uint64_t count) {
        return count * (is_merge ? 4 : 2) * outline_bytes_per_child <= limits.memory_bytes;
    };
    if (fits(passage.content().size() / 2) || fits(edit::Cells(passage.record.cell()).size()))
        return Outline::of(passage);
    status_ = stream::too_much_memory(limits);
    return nullptr;
}

/// Whether a load gives the new value from the old text of JSON, though the two are stored as other types.
bool Planner::reads_alike(const Passage& old, const Passage& standard) const {
    if (syntax_.form() != Form::json) return false;
    if (old.value() == standard.value()) return true;
    const stream::Value before = old.record.cell().value();
    const stream::Value after = standard.record.cell().value();
    const auto is_number = [](const Passage& any) { return any.open().empty() && !any.value().starts_with('"'); };
    if (!stream::is_number(before.type) || !stream::is_number(after.type) || !is_number(old) || !is_number(standard))
        return false;
    const bool has_types = request.data_lists != nullptr || request.options.schema != nullptr;
    if (!has_types && stream::is_real(before.type) != stream::is_real(after.type)) return false;
    stream::Scalar loaded{after.type};
    return stream::convert_untyped_scalar(before, after.type, old.record.source().scope.json.get(),
                                          loaded.bytes.data()) &&
           text_of(loaded.value().bytes) == text_of(after.bytes);
}

bool Planner::can_copy(const Passage* old, const Passage& standard, const Position& position) const {
    if (old == nullptr || old->is_word() != position.is_word) return false;
    if (syntax_.form() == Form::xml && old->record.id() != standard.record.id()) return false;
    // The key is a part of such a record's data.
    if ((old->record.id() == detail::member_id) != (standard.record.id() == detail::member_id)) return false;
    return (old->record.cell() == standard.record.cell() || reads_alike(*old, standard)) &&
           (request.comments != CommentSource::data ||
            have_same_inner_comments(old->record.notes(), standard.record.notes()));
}

Plan Planner::plan(const Job& job, const Position& position) {
    Plan plan;
    plan_value(job, position, plan);
    plan_comments(job, position, plan);
    return plan;
}

void Planner::plan_value(const Job& job, const Position& position, Plan& plan) {
    const Passage* own = pointer_to(job.originals.own);
    const Passage* other = pointer_to(job.originals.theirs);
    const Passage* base = pointer_to(job.originals.base);
    const auto is_as_in_base = [&](const Passage* side) { return base != nullptr && side->value() == base->value(); };
    if (other != nullptr && (own == nullptr || (is_as_in_base(own) && !is_as_in_base(other)))) std::swap(own, other);
    plan.old = own;
    plan.is_unchanged = can_copy(own, job.standard, position);
    if (plan.is_unchanged) {
        const bool has_two_layouts = other != nullptr && !is_as_in_base(other) && other->value() != own->value();
        const bool shifts = !is_merge && own->indent != position.indent && count_breaks(own->content()) != 0;
        if (!has_two_layouts && !shifts) return;
    }
    plan.children = outline_of(job.standard);
    if (plan.children && own != nullptr) plan.old_children = outline_of(*own);
    if (plan.old_children && plan.old_children->size() != 0 && plan.children->size() != 0) {
        plan.is_unchanged = false;
    } else if (!plan.is_unchanged && can_copy(other, job.standard, position)) {
        plan.old = other;
        plan.is_unchanged = true;
    }
}

void Planner::plan_comments(const Job& job, const Position& position, Plan& plan) {
    const RecordRef& record = job.standard.record;
    const bool brings_its_own = request.comments == CommentSource::both &&
                                (!record.id().empty() || record.cell().is_container()) &&
                                (plan.old == nullptr || Surroundings::of(job.standard) != Surroundings());
    const Passage* source = request.comments == CommentSource::data || brings_its_own ? &job.standard : plan.old;
    if (source == nullptr) return;
    plan.comments = Surroundings::of(*source);
    const bool has_no_room_inside = !plan.is_unchanged && !(source == plan.old ? plan.old_children : plan.children);
    if (has_no_room_inside) append(plan.comments.before, source->record.notes().all_within());
    std::array originals{pointer_to(job.originals.own), pointer_to(job.originals.theirs)};
    if (originals[0] != nullptr && job.originals.base && text_before(*originals[0]) == text_before(*job.originals.base))
        std::swap(originals[0], originals[1]);
    for (const Passage* original : originals) {
        if (original == nullptr || original->is_word() != position.is_word) continue;
        // A comment inside a record's own text is kept only with that text.
        const bool is_copied =
            original == plan.old && plan.is_unchanged && original->record.id() == job.standard.record.id();
        if (!is_copied && syntax_.holds_stray_comment(*original)) continue;
        if (Surroundings::of(*original) == plan.comments) plan.commented.push_back(original);
    }
    if (plan.old == nullptr || !syntax_.holds_stray_comment(*plan.old)) return;
    if (std::ranges::count(plan.commented, plan.old) != 0) {
        plan.commented = {plan.old};
        return;
    }
    // Its comment is written above it now, so none of its own text may be.
    if (!plan.children) plan.children = outline_of(job.standard);
    if (plan.children && !plan.old_children) plan.old_children = outline_of(*plan.old);
    plan.old = nullptr;
    plan.is_unchanged = false;
}

std::optional<Passage> Planner::locate(const RecordRef& record) {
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

} // namespace cairn::layout
