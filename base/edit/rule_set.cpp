#include "edit/rule_set.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/path_scanner.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

/// The ids along a sequence's path, with an empty one for `[]`. Nothing if the text is no such path.
std::optional<std::vector<std::string>> pattern_steps(std::string_view sequence) {
    core::PathScanner scanner(sequence);
    std::vector<std::string> ids;
    while (!scanner.rest().empty()) {
        if (scanner.skip("[]") || scanner.skip("[*]")) {
            ids.emplace_back();
            continue;
        }
        Result<RecordPath::Step> step = scanner.take_step(ids.empty());
        if (!step || step->id.empty() || step->index != 0) return std::nullopt;
        ids.push_back(std::move(step->id));
    }
    return ids;
}

} // namespace

std::optional<std::size_t> GridWidth::in(const Cell& holder) const {
    if (field.empty()) return fixed;
    const std::optional<Cell> number = holder.find(field);
    if (!number) return std::nullopt;
    std::uint32_t width = 0;
    return detail::read_scalar(number->value(), width) ? width : 0;
}

void RuleCursor::enter(const RuleState& state, const Cell& value) {
    if (std::ranges::find(states_, &state) != states_.end()) return;
    states_.push_back(&state);
    for (const auto& [type_name, alternative] : state.alternatives) {
        const std::optional<Cell> stored = type_name.empty() ? std::nullopt : value.find(detail::type_id);
        if (type_name.empty() || (stored && text_of(stored->value().bytes) == type_name)) enter(*alternative, value);
    }
}

RuleCursor RuleCursor::child(std::string_view id, const Cell& value) const {
    RuleCursor below;
    for (const RuleState* state : states_) {
        const auto field = state->fields.find(id);
        if (const RuleState* next = field != state->fields.end() ? field->second : state->elements)
            below.enter(*next, value);
        if (state->is_inherited) below.enter(*state, value);
    }
    return below;
}

bool RuleCursor::is_on_a_path() const { return !std::ranges::all_of(states_, &RuleState::is_inherited); }

const Key* RuleCursor::key() const {
    const auto found = std::ranges::find_if(states_, [](const RuleState* state) { return state->key.has_value(); });
    return found != states_.end() ? &*(*found)->key : nullptr;
}

const GridWidth* RuleCursor::width() const {
    const auto found = std::ranges::find_if(states_, [](const RuleState* state) { return state->width.has_value(); });
    return found != states_.end() ? &*(*found)->width : nullptr;
}

std::optional<std::uint32_t> RuleCursor::version() const {
    const auto found = std::ranges::find_if(states_, [](const RuleState* state) { return state->version.has_value(); });
    return found != states_.end() ? (*found)->version : std::nullopt;
}

RuleSet::RuleSet(const Rules& rules) : of_schema_(rules.of_schema_) {
    for (const KeyField& key : std::vector(rules.keys.rbegin(), rules.keys.rend()))
        add_sequence(key.sequence).key = Key(key.field);
    for (const Grid& grid : std::vector(rules.grids.rbegin(), rules.grids.rend()))
        add_sequence(grid.sequence).width = GridWidth{grid.width, grid.width_field};
    if (of_schema_) starts_.push_back(&of_schema_->states.front());
}

RuleState& RuleSet::add_sequence(const std::string& sequence) {
    RuleState& end = states_.emplace_back();
    const std::optional<std::vector<std::string>> steps = pattern_steps(sequence);
    const bool is_one_id = steps && steps->size() == 1 && !steps->front().empty();
    // An id applies at any depth. One that has punctuation needs no quotes.
    if (!sequence.empty()) {
        const std::string& id = is_one_id ? steps->front() : sequence;
        starts_.push_back(&states_.emplace_back(RuleState{.fields = {{id, &end}}, .is_inherited = true}));
    }
    if (!steps || is_one_id) return end;

    const RuleState* next = &end;
    for (const std::string& id : std::vector(steps->rbegin(), steps->rend())) {
        next = &states_.emplace_back(id.empty() ? RuleState{.elements = next} : RuleState{.fields = {{id, next}}});
    }
    starts_.push_back(next);
    return end;
}

RuleCursor RuleSet::root(const Cell& value) const {
    RuleCursor cursor;
    for (const RuleState* start : starts_) cursor.enter(*start, value);
    return cursor;
}

std::vector<GridWidth> RuleSet::widths() const {
    std::vector<GridWidth> all;
    const auto gather = [&](const std::deque<RuleState>& states) {
        for (const RuleState& state : states) {
            if (state.width) all.push_back(*state.width);
        }
    };
    gather(states_);
    if (of_schema_) gather(of_schema_->states);
    return all;
}

} // namespace cairn::edit
