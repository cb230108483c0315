#include "core/scope_exit.hpp"
#include "document/node_writer.hpp"
#include "document/selector.hpp"
#include "stream/conversions.hpp"
#include "stream/extent.hpp"
#include <cairn/detail/command_support.hpp>
#include <cairn/detail/function_ref.hpp>

// Finding and changing records by path. A search opens nothing but the lists that a plain path leads through.
namespace cairn {
namespace edit {
namespace {

/// From the node that was searched down. None for that node itself.
using Positions = std::vector<std::size_t>;

/// Whether a last step may lead to a record that could be added.
enum class Vacancies : std::uint8_t { skip, take };

struct Match {
    /// Null for a vacancy. It lasts only during the visit.
    const Node* node;
    /// Null for the node that was searched.
    const Node* parent;
    const Positions& positions;
    const RecordPath& path;
    /// The id that the last step names, if it does.
    std::string_view id{};
};

using Visit = detail::FunctionRef<Status(const Match&)>;

bool holds(const Condition& condition, const Peek& record, std::span<const RecordPath::Step> field) {
    if (field.empty()) return condition.holds_for(record.value());
    const Peeks children(record);
    const std::size_t position = position_of(children, field[0]).value_or(children.size());
    return position < children.size() && holds(condition, children[position], field.subspan(1));
}

/// One path, applied to one node.
class Search {
public:
    Search(const Node& root, std::string_view text)
        : root_(root), text_(text), selector_(Selector::parse(text)),
          budget_(NodeAccess::origin(root).siblings ? NodeAccess::origin(root).siblings->source.budget : nullptr) {}

    /// Visits the matches in order, and says how many they were.
    Result<std::size_t> for_any(Visit visit, Vacancies vacancies = Vacancies::skip) {
        if (!selector_) return selector_.error();
        vacancies_ = vacancies;
        may_open_ = !selector_->is_query();
        return walk(root_, nullptr, visit).transform([&] { return count_; });
    }

    /// The same, where there must be one.
    Result<std::size_t> for_some(Visit visit, Vacancies vacancies = Vacancies::skip) {
        return for_any(visit, vacancies).and_then([&](std::size_t count) -> Result<std::size_t> {
            if (count == 0) return no_match();
            return count;
        });
    }

    /// The same, where there must be no second.
    Status for_one(Visit visit, Vacancies vacancies = Vacancies::skip) {
        const auto visit_first = [&](const Match& match) { return count_ == 1 ? visit(match) : Status(); };
        return for_some(visit_first, vacancies).and_then([&](std::size_t count) -> Status {
            if (count == 1) return {};
            return Error(ErrorCode::invalid,
                         "wanted one record, but " + std::to_string(count) + " match " + std::string(text_));
        });
    }

    /// Call it during the visit of a match that is to be opened. It fails once all of those would take too much memory.
    Status reserve(const Match& match) {
        const auto shared = std::ranges::mismatch(match.positions, reserved_).in1 - match.positions.begin();
        const std::size_t levels = std::max<std::size_t>(match.positions.size() - static_cast<std::size_t>(shared), 1);
        reserved_ = match.positions;
        return reserve_bytes((levels + 1) * opened_node_bytes + (levels - 1) * opened_container_bytes);
    }

    /// The same for any other memory that a match takes.
    Status reserve_bytes(std::uint64_t bytes) {
        reserved_bytes_ += bytes;
        return check_room(reserved_bytes_);
    }

private:
    [[nodiscard]] Status check_room(std::uint64_t bytes) const { return budget_ ? budget_->check(bytes) : Status(); }

    Status walk(const Node& node, const Node* parent, Visit visit) {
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

    Status follow(const Node& parent, const RecordPath::Step& step, Visit visit) {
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

    Status filter(const Node& parent, std::span<const Condition> conditions, Visit visit) {
        // A few bytes may stand for more elements than could ever be gone through.
        constexpr std::uint64_t bytes_for_an_element = 16;
        const Peeks children(parent);
        examined_ += children.size();
        if (budget_ && examined_ * bytes_for_an_element > budget_->limits.memory_bytes)
            return stream::too_much_memory(budget_->limits);
        ChildSteps steps;
        for (std::size_t position = 0; position < children.size(); ++position) {
            const auto is_met = [&](const Condition& each) {
                return holds(each, children[position], each.field.steps);
            };
            if (!std::ranges::all_of(conditions, is_met)) continue;
            positions_.back() = position;
            path_.steps.back() = steps.at(children, position);
            Status done =
                with_child(parent.children, position, [&](const Node& child) { return walk(child, &parent, visit); });
            if (!done) return done;
        }
        return {};
    }

    /// For a plain path, it names the first step that fails.
    [[nodiscard]] Error no_match() const {
        if (selector_->is_query()) return matches_nothing(text_);
        RecordPath path;
        for (std::size_t level = 0; level <= deepest_; ++level) path.steps.push_back(*selector_->steps[level].plain);
        return Error(ErrorCode::not_found, "no such record").with_path(std::move(path));
    }

    const Node& root_;
    std::string_view text_;
    Result<Selector> selector_;
    std::shared_ptr<const NodeBudget> budget_;
    Vacancies vacancies_ = Vacancies::skip;
    bool may_open_ = false;
    Positions positions_;
    RecordPath path_;
    std::size_t count_ = 0;
    std::size_t deepest_ = 0;
    std::uint64_t examined_ = 0;
    Positions reserved_;
    std::uint64_t reserved_bytes_ = 0;
};

template <class AnyNode>
AnyNode& open(AnyNode& root, std::span<const std::size_t> positions) {
    return positions.empty() ? root : open(root.children[positions[0]], positions.subspan(1));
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
