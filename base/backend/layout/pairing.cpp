#include "backend/layout/pairing.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/xml/xml_writer.hpp"
#include "diff/record_matching.hpp"
#include "document/nodes.hpp"

#include <numeric>

namespace cairn::layout {
namespace {

using matching::match_records;
using matching::unmatched;

/// The standard text has rows of another length than usual only for a declared grid.
bool has_new_rows(const Plan& plan) {
    const Outline& cells = *plan.children;
    const OutlinePtr& old = plan.old_children;
    if (!old || old->size() == cells.size() || cells.size() == 0 || !cells[0].is_word()) return false;
    if (old->parent.record.notes().has_any_within() || cells.parent.record.notes().has_any_within()) return false;
    std::size_t width = 1;
    while (width < cells.size() && cells.text_before(width) == " ") ++width;
    return width != cells.size() && width != backend::listed_values_a_line;
}

bool is_same_record(const RecordRef* a, const RecordRef* b) {
    if (a == nullptr || b == nullptr) return a == b;
    return a->position() == b->position() && is_same_record(a->parent(), b->parent());
}

} // namespace

Pairing::Pairing(Planner& planner, const Job& job, const Plan& plan)
    : planner_(planner), children_(*plan.children), is_resized_grid_(has_new_rows(plan)) {
    if (is_resized_grid_) return;
    own_ = match(job.originals.own, plan, job.node);
    theirs_ = match(job.originals.theirs, plan, nullptr);
    base_ = match(job.originals.base, plan, nullptr);
    if (!plan.old_children || plan.old_children->size() == 0) return;
    frame_ = plan.old_children;
    successors_.assign(frame_->size(), unmatched);
    const std::vector<std::size_t>& matches = (frame_ == own_.outline ? own_ : theirs_).matches;
    for (std::size_t child = 0; child < matches.size(); ++child) {
        if (matches[child] != unmatched) successors_[matches[child]] = child;
    }
}

Pairing::Side Pairing::match(const std::optional<Passage>& original, const Plan& plan, const Node* node) {
    Side side;
    if (original) {
        const bool is_known = plan.old_children && plan.old_children->parent.text == original->text;
        side.outline = is_known ? plan.old_children : planner_.outline_of(*original);
    }
    if (!side.outline && node == nullptr) return side;
    std::vector<std::size_t> known = follow_nodes(node, side.outline.get());
    if (side.outline)
        side.matches = match_records(side.outline->records.cells(), children_.records.cells(), std::move(known));
    return side;
}

/// An open node knows which stored record each of its children was. Returns the positions of those that `old` has.
std::vector<std::size_t> Pairing::follow_nodes(const Node* parent, const Outline* old) {
    std::vector<std::size_t> known(children_.size(), unmatched);
    if (parent == nullptr || parent->children.size() != children_.size()) return known;
    const auto follow = [&](const RecordRef& first, std::size_t position, std::size_t count) {
        if (!planner_.is_in_text(first) || first.parent() == nullptr) return;
        const bool has_stayed = old != nullptr && is_same_record(first.parent(), &old->parent.record);
        // A schema may spell a record in another way at its new place.
        if (!has_stayed && planner_.request.options.schema != nullptr) return;
        for (std::size_t index = 0; index < count; ++index) {
            if (has_stayed) {
                known[position + index] = first.position() + index;
            } else {
                arrivals_.emplace(position + index, edit::Stretch::of(first)[index]);
            }
        }
    };
    for (const edit::Part& part : edit::parts_of(parent->children)) {
        if (part.opened == nullptr) {
            follow(part.stored[0], part.position, part.stored.count);
            continue;
        }
        nodes_.emplace(part.position, part.opened);
        if (const std::optional<RecordRef> origin = edit::origin_of(*part.opened)) follow(*origin, part.position, 1);
    }
    return known;
}

std::vector<std::size_t> Pairing::order(bool may_reorder) const {
    std::vector<std::size_t> positions(children_.size());
    std::iota(positions.begin(), positions.end(), 0);
    if (!may_reorder || !frame_) return positions;
    // A new record follows the one that it follows in the data. A `$type` must lead, and position is all that a record
    // without an id has.
    std::vector<std::size_t> ranks;
    for (const std::size_t child : positions) {
        const std::string_view id = children_.records.cells().id(child);
        if (id.empty()) return positions;
        const std::size_t match = id == detail::type_id ? unmatched : own_.matches[child];
        const std::size_t previous = ranks.empty() ? 0 : ranks.back();
        ranks.push_back(match != unmatched ? match + 1 : previous);
    }
    std::ranges::stable_sort(positions, {}, [&](std::size_t child) { return ranks[child]; });
    return positions;
}

Job Pairing::job_for(std::size_t child) const {
    const auto original_in = [&](const Side& side) {
        const bool has_one = side.outline && side.matches[child] != unmatched;
        return has_one ? std::optional((*side.outline)[side.matches[child]]) : std::nullopt;
    };
    Job job{children_[child], {original_in(own_), original_in(theirs_), original_in(base_)}};
    if (const auto node = nodes_.find(child); node != nodes_.end()) job.node = node->second;
    if (const auto arrival = arrivals_.find(child); arrival != arrivals_.end()) {
        if (std::optional<Passage> moved = planner_.locate(arrival->second)) job.originals.own = std::move(moved);
    }
    return job;
}

const Passage* Pairing::in_frame(const Job& child) const {
    for (const Passage* original : {pointer_to(child.originals.own), pointer_to(child.originals.theirs)}) {
        if (original != nullptr && frame_ && original->siblings == frame_) return original;
    }
    return nullptr;
}

std::size_t Pairing::unchanged_after(std::size_t child, std::size_t position) const {
    const auto uncommented_after = [](const Outline& all, std::size_t last) {
        const std::map<std::size_t, edit::Notes>& noted = all.parent.record.notes().children;
        const auto next = noted.upper_bound(last);
        return (next != noted.end() ? next->first : all.size()) - last - 1;
    };
    const std::size_t most = std::min(uncommented_after(children_, child), uncommented_after(*frame_, position));
    const edit::Cells old = frame_->records.cells().part(position + 1, most);
    const edit::Cells now = children_.records.cells().part(child + 1, most);
    // In steps that double, so that the time follows the answer.
    std::size_t count = 0;
    for (std::size_t step = 1; count < most; step *= 2) {
        const std::size_t end = std::min(count + step, most);
        std::size_t paired = count;
        while (paired < end && own_.matches[child + 1 + paired] == position + 1 + paired) ++paired;
        count += old.part(count, paired - count).common_length(now.part(count, paired - count));
        if (count != end) break;
    }
    return count;
}

std::array<const Outline*, 2> Pairing::endings() const {
    const auto end_of = [](const Side& side) { return side.outline->text_before(side.outline->size()); };
    if (own_.outline && base_.outline && end_of(own_) == end_of(base_))
        return {theirs_.outline.get(), own_.outline.get()};
    return {own_.outline.get(), theirs_.outline.get()};
}

std::optional<std::size_t> Pairing::successor_of(std::size_t position) const {
    return successors_[position] != unmatched ? std::optional(successors_[position]) : std::nullopt;
}

} // namespace cairn::layout
