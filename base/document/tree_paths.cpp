#include <cairn/tree.hpp>

#include "core/scope_exit.hpp"
#include "document/selector.hpp"
#include "document/steps.hpp"

// Finding and changing a tree's records by path.
namespace cairn {
namespace {

/// Where a path's last record is, or would be added.
template <class AnyNode>
struct Place {
    RecordPath path;
    AnyNode* parent; ///< Null for the root.
    std::size_t position = 0;

    [[nodiscard]] bool is_taken() const { return parent == nullptr || position < parent->children.size(); }
    [[nodiscard]] auto iterator() const { return parent->children.begin() + static_cast<std::ptrdiff_t>(position); }
};

Error missing(RecordPath path, std::size_t steps) {
    path.steps.resize(steps);
    return Error(ErrorCode::not_found, "no such record").with_path(std::move(path));
}

struct NodeTree {
    using Record = Node;
    using Children = std::span<const Node>;

    static Children children(const Node& record) { return record.children; }
    static detail::Value value(const Node& record) { return {record.type(), record.bytes()}; }
    static std::optional<std::size_t> position(Children children, const RecordPath::Step& step) {
        return edit::position_of(children, step);
    }
};

/// Whether a last step may lead to a record that could be added.
enum class Vacancies : std::uint8_t { skip, take };

template <class AnyNode>
void gather_places(Place<AnyNode> place, AnyNode& node, std::span<const edit::Selector::Step> steps,
                   Vacancies vacancies, std::vector<Place<AnyNode>>& places) {
    if (steps.empty()) {
        places.push_back(place);
        return;
    }
    if (!node.is_container()) return;
    place.parent = &node;
    place.path.steps.emplace_back();
    edit::ChildSteps child_steps;
    edit::Matcher<NodeTree>::for_each_match(steps[0], node.children, [&](std::size_t position) {
        place.position = position;
        place.path.steps.back() = child_steps.at(node.children, position);
        gather_places(place, node.children[position], steps.subspan(1), vacancies, places);
        return true;
    });
    const std::optional<RecordPath::Step>& last = steps[0].plain;
    const bool may_add_here = vacancies == Vacancies::take && steps.size() == 1 && last;
    if (may_add_here && edit::position_of(node.children, *last) == node.children.size()) {
        place.position = node.children.size();
        place.path.steps.back() = *last;
        places.push_back(std::move(place));
    }
}

/// In order. There may be none.
template <class AnyNode>
std::vector<Place<AnyNode>> matches_of(AnyNode& root, const edit::Selector& selector, Vacancies vacancies) {
    std::vector<Place<AnyNode>> places;
    gather_places<AnyNode>({{}, nullptr}, root, selector.steps, vacancies, places);
    return places;
}

template <class AnyNode>
Result<Place<AnyNode>> plain_place(AnyNode& root, const edit::Selector& selector) {
    Place<AnyNode> place{{}, nullptr};
    for (const edit::Selector::Step& step : selector.steps) place.path.steps.push_back(*step.plain);
    for (std::size_t level = 0; level < place.path.steps.size(); ++level) {
        if (!place.is_taken()) return missing(place.path, level);
        place.parent = level == 0 ? &root : &*place.iterator();
        const std::optional<std::size_t> position = edit::position_of(place.parent->children, place.path.steps[level]);
        if (!position || !place.parent->is_container()) return missing(place.path, level + 1);
        place.position = *position;
    }
    return place;
}

/// At least one. A plain path gives the place of a record that could be added, whatever `vacancies` says.
template <class AnyNode>
Result<std::vector<Place<AnyNode>>> places_of(AnyNode& root, std::string_view text, Vacancies vacancies) {
    const Result<edit::Selector> selector = edit::Selector::parse(text);
    if (!selector) return selector.error();
    if (!selector->is_query())
        return plain_place(root, *selector).transform([](const Place<AnyNode>& place) { return std::vector{place}; });
    std::vector<Place<AnyNode>> places = matches_of(root, *selector, vacancies);
    if (places.empty()) return edit::matches_nothing(text);
    return places;
}

template <class AnyNode>
Result<Place<AnyNode>> place_of(AnyNode& root, std::string_view text, Vacancies vacancies = Vacancies::skip) {
    Result<std::vector<Place<AnyNode>>> places = places_of(root, text, vacancies);
    if (!places) return places.error();
    if (places->size() == 1) return std::move(places->front());
    return Error(ErrorCode::invalid,
                 "wanted one record, but " + std::to_string(places->size()) + " match " + std::string(text));
}

Status check_can_add(const Place<Node>& place) {
    if (place.parent == nullptr) return Error(ErrorCode::invalid, "nothing can be put beside the root");
    if (place.path.steps.back().id.empty() || place.parent->type() != Type::array) return {};
    return Error(ErrorCode::invalid, "an array's element can't have an id").with_path(place.path);
}

/// Moves from `node` only on success.
Status add(const Place<Node>& place, Node& node) {
    if (Status allowed = check_can_add(place); !allowed) return allowed;
    const std::string& id = place.path.steps.back().id;
    if (!id.empty() || place.parent->type() == Type::array) node.id = id;
    place.parent->children.insert(place.iterator(), std::move(node));
    return {};
}

} // namespace

Result<const Node*> Node::at(std::string_view path) const {
    return place_of(*this, path).and_then([this](const Place<const Node>& place) -> Result<const Node*> {
        if (!place.is_taken()) return missing(place.path, place.path.steps.size());
        return place.parent != nullptr ? &*place.iterator() : this;
    });
}

const Node* Node::find(std::string_view path) const { return at(path).value_or(nullptr); }
Node* Node::find(std::string_view path) { return const_cast<Node*>(std::as_const(*this).find(path)); }

Result<std::vector<RecordPath>> Node::select(std::string_view path) const {
    return edit::Selector::parse(path).transform([this](const edit::Selector& selector) {
        std::vector<RecordPath> paths;
        for (Place<const Node>& place : matches_of(*this, selector, Vacancies::skip))
            paths.push_back(std::move(place.path));
        return paths;
    });
}

Status Node::set(std::string_view path, Node value) {
    const Result<std::vector<Place<Node>>> places = places_of(*this, path, Vacancies::take);
    if (!places) return places.error();
    for (const Place<Node>& place : *places) {
        if (place.is_taken()) continue;
        if (Status allowed = check_can_add(place); !allowed) return allowed;
    }
    std::vector<Node> values(places->size() - 1, value);
    values.push_back(std::move(value));
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Place<Node>& place = (*places)[index];
        if (!place.is_taken()) {
            if (Status added = add(place, values[index]); !added) return added;
            continue;
        }
        Node& node = place.parent != nullptr ? *place.iterator() : *this;
        node.type_ = values[index].type_;
        node.value_ = std::move(values[index].value_);
        node.children = std::move(values[index].children);
    }
    return {};
}

Status Node::insert(std::string_view path, Node node) {
    return place_of(*this, path, Vacancies::take).and_then([&](const Place<Node>& place) { return add(place, node); });
}

Result<std::size_t> Node::remove_all(std::string_view path) {
    const Result<edit::Selector> selector = edit::Selector::parse(path);
    if (!selector) return selector.error();
    if (selector->steps.empty()) return Error(ErrorCode::invalid, "the root can't be removed");
    const std::vector<Place<Node>> places = matches_of(*this, *selector, Vacancies::skip);
    for (auto place = places.begin(); place != places.end();) {
        Node& parent = *place->parent;
        std::size_t kept = 0;
        for (std::size_t position = 0; position < parent.children.size(); ++position) {
            if (place != places.end() && place->parent == &parent && place->position == position) {
                ++place;
            } else {
                parent.children[kept] = std::move(parent.children[position]);
                ++kept;
            }
        }
        parent.children.resize(kept);
    }
    return places.size();
}

Result<Node> Node::remove(std::string_view path) {
    return place_of(*this, path).and_then([](const Place<Node>& place) -> Result<Node> {
        if (place.parent == nullptr) return Error(ErrorCode::invalid, "the root can't be removed");
        if (!place.is_taken()) return missing(place.path, place.path.steps.size());
        Node taken = std::move(*place.iterator());
        place.parent->children.erase(place.iterator());
        return taken;
    });
}

Status Node::move(std::string_view from, std::string_view to) {
    const Result<Place<Node>> source = place_of(*this, from);
    Result<Node> node = remove(from);
    if (!node) return node.error();
    core::ScopeExit put_back([&] { source->parent->children.insert(source->iterator(), std::move(*node)); });
    Status moved = place_of(*this, to, Vacancies::take).and_then([&](Place<Node> target) {
        // A record that is only renamed keeps its place.
        const bool is_renamed = target.parent == source->parent && !target.is_taken() &&
                                !target.path.steps.back().id.empty() && target.path.steps.back().index == 0;
        if (is_renamed) target.position = source->position;
        return add(target, *node);
    });
    if (moved) put_back.release();
    return moved;
}

} // namespace cairn
