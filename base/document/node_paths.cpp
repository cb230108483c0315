#include <cairn/detail/command_support.hpp>
#include <cairn/detail/function_ref.hpp>

#include "core/scope_exit.hpp"
#include "document/node_writer.hpp"
#include "document/search.hpp"
#include "stream/conversions.hpp"
#include "stream/extent.hpp"

// The calls of Node and Document that take a path.
namespace cairn {
namespace edit {
namespace {

template <class AnyNode>
AnyNode& open(AnyNode& root, std::span<const std::size_t> positions) {
    AnyNode* node = &root;
    for (const std::size_t position : positions) node = &node->children[position];
    return *node;
}

/// Where a path's last record is, or would be added.
struct Slot {
    explicit Slot(const Match& match)
        : positions(match.positions), id(match.id), is_vacant(match.node == nullptr),
          is_first_with_id(is_vacant && !id.empty() && match.path.steps.back().index == 0) {}

    [[nodiscard]] std::span<const std::size_t> of_parent() const {
        return std::span(positions).first(positions.size() - 1);
    }

    void insert(Node& root, Node node) const {
        Node& parent = open(root, of_parent());
        if (!id.empty() || parent.type() == Type::array) node.id = id;
        parent.children.insert(parent.children.begin() + static_cast<std::ptrdiff_t>(positions.back()),
                               std::move(node));
    }

    Node take(Node& root) const {
        Children& siblings = open(root, of_parent()).children;
        Node taken = std::move(siblings[positions.back()]);
        siblings.erase(siblings.begin() + static_cast<std::ptrdiff_t>(positions.back()));
        return taken;
    }

    Positions positions;
    /// Empty where the record keeps its own.
    std::string id;
    bool is_vacant;
    bool is_first_with_id;
};

Status check_can_add(const Match& match) {
    if (match.parent == nullptr) return Error(ErrorCode::invalid, "nothing can be put beside the root");
    return check_id(*match.parent, match.id).transform_error([&](const Error& error) {
        return error.with_path(match.path);
    });
}

Status check_can_remove(const Match& match) {
    return match.parent != nullptr ? Status() : Error(ErrorCode::invalid, "the root can't be removed");
}

/// Without a check it is only for reading, which is never refused for its memory.
Result<Slot> find_slot(const Node& root, std::string_view path, Vacancies vacancies, Status (*check)(const Match&)) {
    std::optional<Slot> slot;
    Search search(root, path);
    const auto keep = [&](const Match& match) {
        slot.emplace(match);
        return check != nullptr ? check(match).and_then([&] { return search.reserve(match); }) : Status();
    };
    return search.for_one(keep, vacancies).transform([&] { return std::move(*slot); });
}

Result<Slot> slot_to_fill(const Node& root, std::string_view path) {
    return find_slot(root, path, Vacancies::take, check_can_add);
}

Result<Slot> slot_to_empty(const Node& root, std::string_view path) {
    return find_slot(root, path, Vacancies::skip, check_can_remove);
}

/// A value that is no list or array must be its own.
/// The target keeps its id, its comments, and the place whose layout it has.
void assign_value(Node& target, Node value) {
    NodeAccess::value(target) = NodeAccess::value(value);
    NodeAccess::type(target) = value.type();
    target.children = std::move(value.children);
}

/// `value_for` gets null for a vacancy.
Result<std::size_t> set_matches(Node& root, std::string_view path, Vacancies vacancies,
                                detail::FunctionRef<Result<Node>(const Node* old)> value_for) {
    std::vector<std::pair<Slot, Node>> changes;
    Search search(root, path);
    const auto plan = [&](const Match& match) -> Status {
        if (Status allowed = match.node == nullptr ? check_can_add(match) : Status(); !allowed) return allowed;
        Result<Node> value = value_for(match.node);
        if (!value) return value.error().with_path(match.path);
        changes.emplace_back(match, std::move(*value));
        return search.reserve(match);
    };
    const Result<std::size_t> count = search.for_some(plan, vacancies);
    if (!count) return count;
    for (auto& [slot, value] : changes) {
        if (slot.is_vacant) {
            slot.insert(root, std::move(value));
        } else {
            assign_value(open(root, slot.positions), std::move(value));
        }
    }
    return count;
}

/// Neighbouring matches become one change, so that a million of them open no nodes.
class Removals {
public:
    Status add(const Match& match, Search& search) {
        if (Status allowed = check_can_remove(match); !allowed) return allowed;
        const Slot slot(match);
        if (parents_.empty() || !std::ranges::equal(parents_.back().first, slot.of_parent()))
            parents_.push_back({{slot.of_parent().begin(), slot.of_parent().end()}, {}});
        std::vector<Splice>& changes = parents_.back().second;
        const std::size_t earlier = changes.size();
        add_removal(changes, slot.positions.back());
        return changes.size() != earlier ? search.reserve(match) : Status();
    }

    void carry_out(Node& root) {
        for (auto& [positions, changes] : parents_) splice(open(root, positions).children, changes);
    }

private:
    std::vector<std::pair<Positions, std::vector<Splice>>> parents_;
};

Result<std::size_t> remove_matches(Node& root, std::string_view path, bool needs_match) {
    Removals removals;
    Search search(root, path);
    const auto add = [&](const Match& match) { return removals.add(match, search); };
    Result<std::size_t> count = needs_match ? search.for_some(add) : search.for_any(add);
    if (count) removals.carry_out(root);
    return count;
}

/// A list or an array that has no bytes of its own is written to `storage` first.
Result<Value> value_of(const Node& node, detail::Buffer& storage) {
    const std::optional<Cell> cell = whole_cell(node);
    const std::optional<RecordRef> stored = untouched_container(node);
    if (cell && cell->is_whole() && (!stored || stored->notes().empty())) return cell->value();
    const std::optional<RecordRef> origin = origin_of(node);
    return write_stream(node, origin ? origin->source().budget->limits : Limits())
        .transform([&](detail::Buffer written) {
            storage = std::move(written);
            return node.type() == Type::list ? Value{Type::list, storage.bytes()}
                                             : detail::entry_at(&storage.bytes()[1]).value();
        });
}

} // namespace
} // namespace edit

using edit::Match;
using edit::Search;
using edit::Slot;
using edit::Vacancies;

Result<detail::Value> Node::value_at(std::string_view path, detail::Buffer& storage, detail::Scope& scope) const {
    detail::Value found;
    const auto read = [&](const Match& match) {
        if (const edit::Anchor& origin = match.node->origin_; origin.siblings) scope = origin.siblings->source.scope;
        scope.path = path;
        return edit::value_of(*match.node, storage).transform([&](const detail::Value& value) { found = value; });
    };
    return (path.empty() ? read({this, nullptr, {}, {}}) : Search(*this, path).for_one(read)).transform([&] {
        return found;
    });
}

Result<const Node*> Node::at(std::string_view path) const {
    return edit::find_slot(*this, path, Vacancies::skip, nullptr).transform([this](const Slot& slot) {
        return &edit::open(*this, slot.positions);
    });
}

const Node* Node::find(std::string_view path) const { return at(path).value_or(nullptr); }

Node* Node::find(std::string_view path) { return const_cast<Node*>(std::as_const(*this).find(path)); }

Result<std::vector<RecordPath>> Node::select(std::string_view path) const {
    std::vector<RecordPath> paths;
    Search search(*this, path);
    const auto add = [&](const Match& match) {
        paths.push_back(match.path);
        return search.reserve_bytes(sizeof(RecordPath) + match.path.steps.size() * sizeof(RecordPath::Step));
    };
    return search.for_any(add).transform([&](std::size_t /*count*/) { return std::move(paths); });
}

Status Node::set(std::string_view path, Node value) {
    if (!value.is_container() && !value.value_)
        value.value_ = std::make_shared<const std::string>(text_of(value.bytes()));
    return edit::set_matches(*this, path, Vacancies::take, [&](const Node* /*old*/) { return Result<Node>(value); })
        .transform([](std::size_t /*count*/) {});
}

Status Node::insert(std::string_view path, Node node) {
    return edit::slot_to_fill(*this, path).transform([&](const Slot& slot) { slot.insert(*this, std::move(node)); });
}

Result<Node> Node::remove(std::string_view path) {
    return edit::slot_to_empty(*this, path).transform([&](const Slot& slot) { return slot.take(*this); });
}

Result<std::size_t> Node::remove_all(std::string_view path) { return edit::remove_matches(*this, path, false); }

Status Node::move(std::string_view from, std::string_view to) {
    const Result<Slot> source = edit::slot_to_empty(*this, from);
    if (!source) return source.error();
    Node node = source->take(*this);
    core::ScopeExit put_back([&] { source->insert(*this, std::move(node)); });
    Result<Slot> target = edit::slot_to_fill(*this, to);
    if (!target) return target.error();
    put_back.release();
    // A record that is only renamed keeps its place.
    const bool is_renamed = std::ranges::equal(target->of_parent(), source->of_parent()) && target->is_first_with_id;
    if (is_renamed) target->positions = source->positions;
    target->insert(*this, std::move(node));
    return {};
}

Result<Document> Document::extract(std::string_view path) const {
    // Elements that are taken out of their array lose its columns, and may be far larger then.
    if (const std::optional<edit::RecordRef> origin = edit::origin_of(root);
        origin && detail::is_query(path).value_or(false)) {
        const edit::Source& source = origin->source();
        if (const Status walkable = edit::check_walkable(source.view, source.budget->limits); !walkable)
            return walkable.error();
    }
    Document found{.form = form};
    const edit::Branch* last_parent = nullptr;
    Search search(root, path);
    const auto add = [&](const Match& match) {
        if (match.parent == nullptr) {
            found.root = root;
            return Status();
        }
        const edit::Part part = edit::part_at(match.parent->children, match.positions.back());
        if (part.opened != nullptr) {
            found.root.children.push_back(*part.opened);
        } else {
            edit::append(found.root.children, part.stored);
        }
        // Each parent stays in memory.
        const bool has_new_parent = std::exchange(last_parent, part.stored.branch.get()) != part.stored.branch.get();
        return search.reserve_bytes(has_new_parent ? edit::opened_container_bytes : sizeof(edit::Stretch));
    };
    return search.for_some(add).transform([&](std::size_t /*count*/) { return std::move(found); });
}

Result<std::size_t> Document::set_text(std::string_view path, std::string_view text, std::optional<Type> type) {
    // All matches of one type share their value.
    std::map<Type, Result<Node>> values;
    const auto as = [&](Type wanted) {
        if (!values.contains(wanted)) values.emplace(wanted, Node::parse(wanted, text));
        return values.at(wanted);
    };
    const auto value_for = [&](const Node* old) -> Result<Node> {
        if (old == &root || (old != nullptr && !old->children.empty()))
            return Error(ErrorCode::wrong_type, "holds other records; set one of those, or remove it first");
        // Only a given type can create a record, so without one there is an old record.
        if (type) return as(*type);
        const bool may_widen = form == Form::json && stream::is_number(old->type());
        return as(may_widen ? stream::type_of_untyped_number(old->type(), text) : old->type());
    };
    return edit::set_matches(root, path, type ? Vacancies::take : Vacancies::skip, value_for);
}

Result<std::size_t> Document::remove(std::string_view path) { return edit::remove_matches(root, path, true); }

} // namespace cairn
