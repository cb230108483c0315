#include <cairn/tree.hpp>

#include "core/hex.hpp"
#include "core/scope_exit.hpp"
#include "core/text.hpp"
#include "edit/steps.hpp"
#include "stream/scalar.hpp"

#include <algorithm>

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

template <class AnyNode>
Result<Place<AnyNode>> place_of(AnyNode& root, std::string_view text) {
    Result<RecordPath> path = RecordPath::parse(text);
    if (!path) return path.error();
    Place<AnyNode> place{std::move(*path), nullptr};
    for (std::size_t level = 0; level < place.path.steps.size(); ++level) {
        if (!place.is_taken()) return missing(place.path, level);
        place.parent = level == 0 ? &root : &*place.iterator();
        const std::optional<std::size_t> position = edit::position_of(*place.parent, place.path.steps[level]);
        if (!position || !place.parent->is_container()) return missing(place.path, level + 1);
        place.position = *position;
    }
    return place;
}

/// Moves from `node` only on success.
Status add(const Place<Node>& place, Node& node) {
    if (place.parent == nullptr) return Error(ErrorCode::invalid, "nothing can be put beside the root");
    const std::string& id = place.path.steps.back().id;
    if (!id.empty() && place.parent->type() == Type::array) {
        return Error(ErrorCode::invalid, "an array's element can't have an id").with_path(place.path);
    }
    if (!id.empty() || place.parent->type() == Type::array) node.id = id;
    place.parent->children.insert(place.iterator(), std::move(node));
    return {};
}

} // namespace

Node::Node(Node&& other) noexcept
    : id(std::exchange(other.id, {})), children(std::move(other.children)), comments(std::move(other.comments)),
      value_(std::exchange(other.value_, {})), type_(std::exchange(other.type_, Type::list)) {}

Node& Node::operator=(Node other) noexcept {
    id.swap(other.id);
    children.swap(other.children);
    comments.swap(other.comments);
    value_.swap(other.value_);
    type_ = other.type_;
    return *this;
}

Node Node::array() {
    Node node;
    node.type_ = Type::array;
    return node;
}

Result<Node> Node::parse(Type type, std::string_view text) {
    Node node;
    node.type_ = type;
    if (stream::is_listable(type)) {
        stream::ScalarBytes value{};
        if (const Status parsed = stream::parse_scalar(type, text, value); !parsed) return parsed.error();
        node.value_ = text_of(Bytes(value).first(detail::scalar_width(type)));
    } else if (type == Type::blob || stream::is_later(type)) {
        Result<std::string> bytes = core::from_hex(text);
        if (!bytes) return bytes.error();
        node.value_ = std::move(*bytes);
    } else if (type == Type::string || (type == Type::character && text.size() <= 1)) {
        node.value_ = text;
        if (type == Type::character) node.value_.resize(1);
    } else if (type == Type::character) {
        return Error(ErrorCode::damaged, "wanted a char of one byte, found " + core::quoted(text));
    } else if (!text.empty() || (type != Type::null && !node.is_container())) {
        return Error(ErrorCode::wrong_type,
                     "a " + stream::describe(type) + " has no value of its own, found " + core::quoted(text));
    }
    return node;
}

std::string Node::text() const {
    if (stream::is_listable(type_)) return stream::scalar_text({type_, bytes()});
    return type_ == Type::blob || stream::is_later(type_) ? core::to_hex(value_) : value_;
}

Result<const Node*> Node::at(std::string_view path) const {
    return place_of(*this, path).and_then([this](const Place<const Node>& place) -> Result<const Node*> {
        if (!place.is_taken()) return missing(place.path, place.path.steps.size());
        return place.parent != nullptr ? &*place.iterator() : this;
    });
}

const Node* Node::find(std::string_view path) const { return at(path).value_or(nullptr); }
Node* Node::find(std::string_view path) { return const_cast<Node*>(std::as_const(*this).find(path)); }

Status Node::set(std::string_view path, Node value) {
    return place_of(*this, path).and_then([&](const Place<Node>& place) {
        if (!place.is_taken()) return add(place, value);
        Node& node = place.parent != nullptr ? *place.iterator() : *this;
        node.type_ = value.type_;
        node.value_ = std::move(value.value_);
        node.children = std::move(value.children);
        return Status();
    });
}

Status Node::insert(std::string_view path, Node node) {
    return place_of(*this, path).and_then([&](const Place<Node>& place) { return add(place, node); });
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
    Status moved = place_of(*this, to).and_then([&](Place<Node> target) {
        // A record that is only renamed keeps its place.
        const bool is_renamed = target.parent == source->parent && !target.is_taken() &&
                                !target.path.steps.back().id.empty() && target.path.steps.back().index == 0;
        if (is_renamed) target.position = source->position;
        return add(target, *node);
    });
    if (moved) put_back.release();
    return moved;
}

bool Node::has_same_data(const Node& other) const {
    return type_ == other.type_ && value_ == other.value_ &&
           std::ranges::equal(children, other.children,
                              [](const Node& a, const Node& b) { return a.id == b.id && a.has_same_data(b); });
}

bool Node::operator==(const Node& other) const = default;

} // namespace cairn
