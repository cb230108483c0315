#include "patch/composition.hpp"

#include <cairn/detail/reserved_ids.hpp>

namespace cairn::edit {
namespace {

/// The first child with this id.
std::optional<RecordRef> origin_of_field(const Node& list, std::string_view id) {
    if (list.type() != Type::list) return std::nullopt;
    const History* history = History::so_far(list);
    if (history != nullptr && history->siblings && !history->siblings->has_id(id)) return std::nullopt;
    for (const Part& part : parts_of(list.children)) {
        if (part.opened != nullptr) {
            if (part.opened->id == id) return origin_of(*part.opened);
        } else if (const std::optional<std::size_t> position = part.stored.cells().position_of(id)) {
            return part.stored[*position];
        }
    }
    return std::nullopt;
}

Place place_below(const Node& record, std::span<const RecordPath::Step> steps) {
    if (steps.empty()) return place_of(record);
    const std::optional<RecordRef> untouched = untouched_container(record);
    if (!untouched) {
        const std::size_t position = position_of(Peeks(record), steps[0]).value_or(record.children.size());
        if (position != record.children.size())
            return with_child(record.children, position,
                              [&](const Node& child) { return place_below(child, steps.subspan(1)); });
    }
    // The children of a derived list may be those of its base.
    Place place = untouched ? Place{&untouched->source(), untouched->path()} : place_of(record);
    place.path.steps.insert(place.path.steps.end(), steps.begin(), steps.end());
    return place;
}

void add_work_of_other_patches(const Node& record, const Source* own, std::vector<const Node*>& found) {
    if (NodeAccess::is_inherited(record)) return;
    const Source& file = file_of(record);
    const auto is_of_file = [&](const Node* earlier) { return &file_of(*earlier) == &file; };
    if (file.is_patch && &file != own && std::ranges::none_of(found, is_of_file)) found.push_back(&record);
    const History* history = History::so_far(record);
    if (history == nullptr) return;
    for (const Part& part : parts_of(record.children)) {
        if (part.opened != nullptr) add_work_of_other_patches(*part.opened, own, found);
    }
    for (const Node& patch : history->waiting_patches) add_work_of_other_patches(patch, own, found);
    for (const auto& [label, instruction] : history->removals) add_work_of_other_patches(instruction, own, found);
}

} // namespace

Place place_of(const Node& record) { return {&file_of(record), origin_of(record)->path()}; }

Place place_of(const Node& root, const RecordPath& path) { return place_below(root, path.steps); }

const Source& file_of(const Node& record) { return NodeAccess::origin(record).siblings->source; }

Error error_at(const Node& record, ErrorCode code, std::string cause) {
    return Error(code, std::move(cause)).with_file(file_of(record).name).with_path(place_of(record).path);
}

std::optional<Cell> field_of(const Node& list, std::string_view id) {
    if (const std::optional<Cell> whole = whole_cell(list)) return whole->find(id);
    const std::optional<RecordRef> field = origin_of_field(list, id);
    return field ? std::optional(field->cell()) : std::nullopt;
}

std::set<std::string> version_ids(const Node& list) {
    std::set<std::string> ids;
    if (list.type() != Type::list) return ids;
    const Peeks records(list);
    for (std::size_t position = 0; position < records.size(); ++position) {
        if (detail::is_version(records.id(position))) ids.emplace(records.id(position));
    }
    return ids;
}

bool holds(const Cell& record, std::string_view id) {
    if (!record.is_container()) return false;
    // A stream spells out each of its ids at least once.
    if (record.is_whole() && text_of(record.value().bytes).find(id) == std::string_view::npos) return false;
    if (record.find(id)) return true;
    if (!record.children_may_hold(id)) return false;
    const Cells children(record);
    for (std::size_t position = 0; position < children.size(); ++position) {
        if (holds(children[position], id)) return true;
    }
    return false;
}

bool holds(const Node& record, std::string_view id) {
    if (const std::optional<Cell> whole = whole_cell(record)) return holds(*whole, id);
    return std::ranges::any_of(parts_of(record.children), [&](const Part& part) {
        if (part.opened != nullptr) return part.opened->id == id || holds(*part.opened, id);
        const Cells cells = part.stored.cells();
        if (cells.are_numbers()) return false;
        for (std::size_t position = 0; position < cells.size(); ++position) {
            if (cells.id(position) == id || holds(cells[position], id)) return true;
        }
        return false;
    });
}

std::vector<const Node*> work_of_other_patches(const Node& record, const Source* own) {
    std::vector<const Node*> found;
    add_work_of_other_patches(record, own, found);
    return found;
}

Cursor rules_of_root(const Node& root, const RuleSet& rules, const Limits& limits) {
    const Cell stored = stored_cell(root);
    if (stored.type() != Type::list || !stored.is_whole()) return {};
    Cursor cursor = rules.root(detail::Access::view(stored.value().bytes), limits);

    // The root's value may have come from a base.
    const Peeks children(root);
    bool holds_array = false;
    for (std::size_t position = 0; position < children.size(); ++position) {
        if (children.id(position).starts_with('$')) continue;
        if (holds_array || !children.id(position).empty() || children[position].type() != Type::array) return cursor;
        holds_array = true;
    }
    return holds_array ? cursor.around(Type::array) : cursor;
}

Cursor rules_below(const Cursor& parent, const Node& record) {
    const Cursor child = parent.child(record.id, origin_of(record)->position());
    // The rules look only at the list's tag, which may have come from a base.
    if (const std::optional<Cell> whole = whole_cell(record)) return child.inside(*whole);
    const std::optional<RecordRef> name = origin_of_field(record, child.tag());
    return child.inside(name ? name->parent()->cell() : stored_cell(record));
}

History& History::of(Node& container) {
    std::unique_ptr<Annotation>& annotation = NodeAccess::annotation(container.children);
    if (!annotation) annotation = std::make_unique<History>();
    return static_cast<History&>(*annotation);
}

History& History::for_changes(Node& container) {
    History& history = of(container);
    history.stage = Stage::unresolved;
    if (std::exchange(NodeAccess::is_inherited(container), false)) mark_inherited(container);
    return history;
}

const History* History::so_far(const Node& container) {
    return static_cast<const History*>(NodeAccess::annotation(container.children));
}

void mark_inherited(Node& derived) {
    History::of(derived).inherits = true;
    for (const Part& part : parts_of(derived.children)) {
        if (part.opened != nullptr) NodeAccess::is_inherited(derived.children[part.position]) = true;
    }
}

Node& child_of(Node& container, std::size_t position) {
    const bool was_open = part_at(container.children, position).opened != nullptr;
    Node& child = container.children[position];
    if (!was_open && History::of(container).inherits) NodeAccess::is_inherited(child) = true;
    return child;
}

std::vector<Node> Composition::children_of(const Node& record) {
    std::vector<Node> children;
    if (!check_memory(record, std::uint64_t{record.children.size()} * opened_node_bytes)) return children;
    children.reserve(record.children.size());
    for (std::size_t position = 0; position < record.children.size(); ++position)
        children.push_back(with_child(record.children, position, [](const Node& child) { return child; }));
    return children;
}

Status Composition::tolerate(const Status& outcome) {
    if (outcome || !mistakes || !status_ || outcome.error().code() == ErrorCode::out_of_memory) return outcome;
    mistakes->push_back(outcome.error());
    return {};
}

Status Composition::check_memory(const Node& record, std::uint64_t more) {
    if (!status_) return status_;
    if (const Status fits = budget->check(more); !fits)
        status_ = error_at(record, fits.error().code(), fits.error().cause());
    return status_;
}

} // namespace cairn::edit
