#include "backend/csv/fields.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "document/nodes.hpp"

namespace cairn::csv {
namespace {

void add_leaves(const Field& field, RecordPath& path, std::vector<Leaf>& leaves) {
    if (field.column) leaves.push_back({&field, path, path.text()});
    for (const Field& inner : field.fields) {
        path.steps.push_back(inner.step);
        add_leaves(inner, path, leaves);
        path.steps.pop_back();
    }
}

/// The record may have a former id of the field.
const Field* field_for(const RecordPath::Step& step, const Field& parent, const schema::Cursor& inside) {
    if (const Field* same = parent.find(step)) return same;
    const schema::Member* member = inside.is(schema::Kind::structure) ? inside.type()->find(step.id) : nullptr;
    return member != nullptr ? parent.find({std::string(member->name), step.index}) : nullptr;
}

void add_held(const Node& node, const Field& field, const schema::Cursor& expected, std::vector<Held>& held) {
    if (!node.is_container()) {
        if (field.column && node.type() != Type::null) held[*field.column] = {&node, expected};
        return;
    }
    if (field.fields.empty()) return;
    const schema::Cursor inside = inside_node(expected, node);
    edit::ChildSteps steps;
    for (std::size_t position = 0; position < node.children.size(); ++position) {
        const RecordPath::Step step = steps.at(edit::Peeks(node), position);
        if (const Field* inner = field_for(step, field, inside))
            add_held(node.children[position], *inner, inside.child(step.id, position), held);
    }
}

} // namespace

const Field* Field::find(const RecordPath::Step& wanted) const {
    const auto found = positions.find({wanted.id, wanted.index});
    return found != positions.end() ? &fields[found->second] : nullptr;
}

Field& Field::find_or_add(const RecordPath::Step& wanted) {
    const auto [found, is_new] = positions.try_emplace({wanted.id, wanted.index}, fields.size());
    return is_new ? fields.emplace_back(Field{wanted}) : fields[found->second];
}

void Field::add_paths_of(const Node& value) {
    std::optional<Type>& type = value.is_container() ? usual.container_type : usual.value_type;
    if (value.type() == Type::null) {
        usual.has_null = true;
    } else if (!type) {
        type = value.type();
    }
    if (usual.versions.empty()) usual.versions = versions_of(value);
    edit::ChildSteps steps;
    std::optional<std::size_t> previous;
    for (std::size_t position = 0; position < value.children.size(); ++position) {
        Field& field = find_or_add(steps.at(edit::Peeks(value), position));
        field.add_paths_of(value.children[position]);
        const auto own = static_cast<std::size_t>(&field - fields.data());
        if (previous) fields[*previous].followers.insert(own);
        previous = own;
    }
}

std::size_t Field::count() const {
    std::size_t all = 1;
    std::size_t elements = 0;
    std::size_t length = 0;
    for (const Field& field : fields) {
        all += field.count();
        if (!field.step.id.empty()) continue;
        ++elements;
        length = std::max(length, field.step.index + 1);
    }
    return all + (length - elements);
}

std::vector<std::size_t> Field::order() const {
    std::vector<std::size_t> leaders(fields.size());
    for (const Field& field : fields) {
        for (const std::size_t follower : field.followers) ++leaders[follower];
    }
    // The first of these is one that waits for no other, or else the one that was added first.
    std::set<std::pair<bool, std::size_t>> unplaced;
    for (std::size_t position = 0; position < fields.size(); ++position)
        unplaced.emplace(leaders[position] != 0, position);
    std::vector<std::size_t> placed;
    while (!unplaced.empty()) {
        placed.push_back(unplaced.begin()->second);
        unplaced.erase(unplaced.begin());
        for (const std::size_t follower : fields[placed.back()].followers) {
            --leaders[follower];
            if (leaders[follower] == 0 && unplaced.erase({true, follower}) != 0) unplaced.emplace(false, follower);
        }
    }
    return placed;
}

std::vector<Leaf> leaves_of(const Field& fields) {
    std::vector<Leaf> leaves;
    RecordPath path;
    add_leaves(fields, path, leaves);
    std::ranges::sort(leaves, {}, &Leaf::column);
    return leaves;
}

std::vector<Held> held_by(const Node& element, const Field& fields, const schema::Cursor& expected, std::size_t width) {
    std::vector<Held> held(width);
    add_held(element, fields, expected, held);
    return held;
}

schema::Cursor inside_node(const schema::Cursor& expected, const Node& container) {
    if (container.type() == Type::array) return expected.inside_array();
    if (expected.type() == nullptr) return expected;
    const Versions versions = versions_of(container);
    return expected.inside_list(type_name_in(container, expected.tag()), [&](std::string_view id) {
        const auto found = std::ranges::find(versions, id, &Versions::value_type::first);
        return found != versions.end() ? std::optional(found->second) : std::nullopt;
    });
}

std::string type_name_in(const Node& list, std::string_view tag) {
    const auto name = std::ranges::find(list.children, tag, &Node::id);
    return name != list.children.end() ? name->text() : "";
}

Versions versions_of(const Node& list) {
    Versions versions;
    if (list.type() != Type::list) return versions;
    for (const Node& record : list.children) {
        std::uint32_t version = 0;
        if (detail::is_version(record.id) && detail::read_scalar({record.type(), record.bytes()}, version))
            versions.emplace_back(record.id, version);
    }
    return versions;
}

std::string cell_text_of(const Node& value) {
    if (value.type() == Type::boolean) return value.bytes()[0] != std::byte{0} ? "TRUE" : "FALSE";
    const bool is_nul = value.type() == Type::character && value.bytes()[0] == std::byte{0};
    return is_nul ? "" : value.text();
}

} // namespace cairn::csv
