#include "patch/traced.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "stream/columns/draft.hpp"
#include "stream/extent.hpp"

namespace cairn::edit {
namespace {

/// Traced records have no comments, and their rules go by where they are now.
Item plain_root(View stream) {
    static const Notes no_notes;
    return {stream, no_notes};
}

bool cell_holds(const Cell& cell, std::string_view id) {
    if (!cell.is_container()) return false;
    // A stream spells out each of its ids at least once.
    if (cell.is_whole() && text_of(cell.value().bytes).find(id) == std::string_view::npos) return false;
    if (cell.find(id)) return true;
    if (!cell.children_may_hold(id)) return false;
    const Cells children(cell);
    for (std::size_t position = 0; position < children.size(); ++position) {
        if (cell_holds(children[position], id)) return true;
    }
    return false;
}

stream::Draft draft_of(const Traced& record) {
    if (!record.branch) return {record.id, record.cell()};
    stream::Draft draft(record.id, record.type);
    for (const Traced& child : record.branch->children) {
        const bool is_as_stored = !child.branch && child.item.parent() != nullptr && child.id == child.item.id();
        if (is_as_stored) {
            draft.add(Stretch::of(child.item).cells());
        } else {
            draft.add(draft_of(child));
        }
    }
    return draft;
}

} // namespace

Traced::Traced(const Source& file) : Traced(file, plain_root(file.block.view())) {}

Traced::Traced(const Source& file, Item record)
    : id(record.id()), type(record.type()), source(&file), item(std::move(record)) {}

Error Traced::error(ErrorCode code, std::string cause) const {
    return Error(code, std::move(cause)).with_file(source->name).with_path(item.path());
}

std::optional<Cell> Traced::field(std::string_view child_id) const {
    if (!branch) return cell().find(child_id);
    const auto child = std::ranges::find(branch->children, child_id, &Traced::id);
    return child != branch->children.end() ? std::optional(child->cell()) : std::nullopt;
}

bool Traced::holds(std::string_view wanted) const {
    if (!branch) return cell_holds(cell(), wanted);
    return std::ranges::any_of(branch->children,
                               [&](const Traced& child) { return child.id == wanted || child.holds(wanted); });
}

Cursor Traced::rules_from(const RuleSet& rules, const Limits& limits) const {
    if (cell().type() != Type::list || !cell().is_whole()) return {};
    Cursor root = rules.root(detail::Access::view(cell().value().bytes), limits);
    if (!branch) return root;
    // The root's value may have come from a base.
    const auto is_data = [](const Traced& child) { return !child.id.starts_with('$'); };
    const auto first = std::ranges::find_if(branch->children, is_data);
    const bool holds_array =
        std::ranges::count_if(branch->children, is_data) == 1 && first->id.empty() && first->type == Type::array;
    return holds_array ? root.around(Type::array) : root;
}

Cursor Traced::rules_below(const Cursor& parent) const {
    const Cursor child = parent.child(id, item.position());
    // The rules look only at the list's `$type`, which may have come from a base.
    if (branch && !parent.empty()) {
        const auto name = std::ranges::find(branch->children, detail::type_id, &Traced::id);
        if (name != branch->children.end()) return child.inside(name->item.parent()->cell());
    }
    return child.inside(cell());
}

std::vector<Traced> Opener::children_of(const Traced& record) {
    std::vector<Traced> children;
    if (!record.is_container() || !status_) return children;
    const std::optional<Stretch> stored = record.branch ? std::nullopt : std::optional(Stretch(record.item));
    bytes_ += std::uint64_t{stored ? stored->count : record.branch->children.size()} * sizeof(Traced);
    if (bytes_ > limits_.memory_bytes) {
        const Error error = stream::too_much_memory(limits_);
        status_ = record.error(error.code(), error.cause());
        return children;
    }
    if (!stored) return record.branch->children;
    children.reserve(stored->count);
    for (std::size_t position = 0; position < stored->count; ++position)
        children.emplace_back(*record.source, (*stored)[position]);
    return children;
}

Branch& Opener::open(Traced& record) {
    if (record.branch.use_count() != 1) {
        std::vector<Traced> children = children_of(record);
        const bool keeps_history = record.branch && !record.is_inherited;
        record.branch = keeps_history ? std::make_shared<Branch>(*record.branch) : std::make_shared<Branch>();
        record.branch->children = std::move(children);
        record.branch->stage = Branch::Stage::unresolved;
    }
    if (record.is_inherited) {
        record.is_inherited = false;
        for (Traced& child : record.branch->children) child.is_inherited = true;
    }
    return *record.branch;
}

bool Opener::have_same_data(const Traced& a, const Traced& b) {
    if (a.type != b.type) return false;
    if (!a.branch && !b.branch) return a.cell() == b.cell();
    return std::ranges::equal(children_of(a), children_of(b), [&](const Traced& first, const Traced& second) {
        return first.id == second.id && have_same_data(first, second);
    });
}

Result<Block> to_block(const Traced& root, const Limits& limits) {
    if (root.type != Type::list)
        return root.error(ErrorCode::wrong_type, "only a list can be a root, found " + stream::describe(root.type));
    return draft_of(root).to_stream(limits).transform(stream::block_of);
}

Place place_of(const Traced& root, const RecordPath& path) {
    const Traced* record = &root;
    auto step = path.steps.begin();
    for (; step != path.steps.end() && record->branch; ++step) {
        const std::vector<Traced>& children = record->branch->children;
        const std::size_t position = position_of(children, *step).value_or(children.size());
        if (position == children.size()) break;
        record = &children[position];
    }
    Place place = record->place();
    place.path.steps.insert(place.path.steps.end(), step, path.steps.end());
    return place;
}

} // namespace cairn::edit
