#include "document/search.hpp"

#include "stream/extent.hpp"

namespace cairn::edit {
namespace {

bool holds(const Condition& condition, const Peek& record, std::span<const RecordPath::Step> field) {
    if (field.empty()) return condition.holds_for(record.value());
    const Peeks children(record);
    const std::size_t position = position_of(children, field[0]).value_or(children.size());
    return position < children.size() && holds(condition, children[position], field.subspan(1));
}

} // namespace

Search::Search(const Node& root, std::string_view text)
    : root_(root), text_(text), selector_(Selector::parse(text)),
      budget_(NodeAccess::origin(root).siblings ? NodeAccess::origin(root).siblings->source.budget : nullptr) {}

Result<std::size_t> Search::for_any(Visit visit, Vacancies vacancies) {
    if (!selector_) return selector_.error();
    vacancies_ = vacancies;
    may_open_ = !selector_->is_query();
    return walk(root_, nullptr, visit).transform([&] { return count_; });
}

Result<std::size_t> Search::for_some(Visit visit, Vacancies vacancies) {
    return for_any(visit, vacancies).and_then([&](std::size_t count) -> Result<std::size_t> {
        if (count == 0) return no_match();
        return count;
    });
}

Status Search::for_one(Visit visit, Vacancies vacancies) {
    const auto visit_first = [&](const Match& match) { return count_ == 1 ? visit(match) : Status(); };
    return for_some(visit_first, vacancies).and_then([&](std::size_t count) -> Status {
        if (count == 1) return {};
        return Error(ErrorCode::invalid,
                     "wanted one record, but " + std::to_string(count) + " match " + std::string(text_));
    });
}

Status Search::reserve(const Match& match) {
    const auto shared = std::ranges::mismatch(match.positions, reserved_).in1 - match.positions.begin();
    const std::size_t levels = std::max<std::size_t>(match.positions.size() - static_cast<std::size_t>(shared), 1);
    reserved_ = match.positions;
    return reserve_bytes((levels + 1) * opened_node_bytes + (levels - 1) * opened_container_bytes);
}

Status Search::reserve_bytes(std::uint64_t bytes) {
    reserved_bytes_ += bytes;
    return check_room(reserved_bytes_);
}

Status Search::check_room(std::uint64_t bytes) const { return budget_ ? budget_->check(bytes) : Status(); }

Status Search::walk(const Node& node, const Node* parent, Visit visit) {
    const std::size_t level = positions_.size();
    deepest_ = std::max(deepest_, level);
    if (level == selector_->steps.size()) {
        ++count_;
        const bool ends_plainly = level != 0 && selector_->steps.back().plain;
        return visit({&node, parent, positions_, path_,
                      ends_plainly ? std::string_view(selector_->steps.back().plain->id) : ""});
    }
    if (!node.is_container()) return {};
    positions_.emplace_back();
    path_.steps.emplace_back();
    const Selector::Step& step = selector_->steps[level];
    Status done = step.plain ? follow(node, *step.plain, visit) : filter(node, step.conditions, visit);
    positions_.pop_back();
    path_.steps.pop_back();
    return done;
}

Status Search::follow(const Node& parent, const RecordPath::Step& step, Visit visit) {
    const Peeks children(parent);
    const std::optional<std::size_t> position = position_of(children, step);
    if (!position) return {};
    const bool is_last = positions_.size() == selector_->steps.size();
    const bool is_vacant = *position == children.size();
    const bool goes_by_position = step.id.empty() && !is_vacant;
    positions_.back() = *position;
    path_.steps.back() = goes_by_position ? step_to(children, *position) : step;
    if (is_vacant) {
        if (!is_last || vacancies_ == Vacancies::skip) return {};
        ++count_;
        return visit({nullptr, &parent, positions_, path_, step.id});
    }
    // A long list or array with bytes of its own needs an index, which the next search should find again.
    constexpr std::size_t fewest_indexed_bytes = 1024;
    const Peek next = children[*position];
    may_open_ = may_open_ &&
                (next.node != nullptr || (next.cell.value().bytes.size() >= fewest_indexed_bytes && check_room(0)));
    if (may_open_ && !is_last) return walk(parent.children[*position], &parent, visit);
    return with_child(parent.children, *position, [&](const Node& child) { return walk(child, &parent, visit); });
}

Status Search::filter(const Node& parent, std::span<const Condition> conditions, Visit visit) {
    // A few bytes may stand for more elements than could ever be gone through.
    constexpr std::uint64_t bytes_for_an_element = 16;
    const Peeks children(parent);
    examined_ += children.size();
    if (budget_ && examined_ * bytes_for_an_element > budget_->limits.memory_bytes)
        return stream::too_much_memory(budget_->limits);
    ChildSteps steps;
    for (std::size_t position = 0; position < children.size(); ++position) {
        const auto is_met = [&](const Condition& each) { return holds(each, children[position], each.field.steps); };
        if (!std::ranges::all_of(conditions, is_met)) continue;
        positions_.back() = position;
        path_.steps.back() = steps.at(children, position);
        Status done =
            with_child(parent.children, position, [&](const Node& child) { return walk(child, &parent, visit); });
        if (!done) return done;
    }
    return {};
}

Error Search::no_match() const {
    if (selector_->is_query()) return matches_nothing(text_);
    RecordPath path;
    for (std::size_t level = 0; level <= deepest_; ++level) path.steps.push_back(*selector_->steps[level].plain);
    return Error(ErrorCode::not_found, "no such record").with_path(std::move(path));
}

} // namespace cairn::edit
