#include <cairn/tree.hpp>

#include "core/hex.hpp"
#include "core/text.hpp"
#include "stream/conversions.hpp"

#include <algorithm>

namespace cairn {

Node::Node(Node&& other) noexcept
    : id(std::exchange(other.id, {})), children(std::move(other.children)), comments(std::move(other.comments)),
      value_(std::exchange(other.value_, {})), origin_(std::move(other.origin_)),
      type_(std::exchange(other.type_, Type::list)) {}

Node& Node::operator=(Node other) noexcept {
    id.swap(other.id);
    children.swap(other.children);
    comments.swap(other.comments);
    value_.swap(other.value_);
    origin_.swap(other.origin_);
    type_ = other.type_;
    return *this;
}

Node Node::array() {
    Node node;
    node.type_ = Type::array;
    return node;
}

Result<Node> Node::parse(Type type, std::string_view text) {
    const bool is_in_hex = type == Type::blob || stream::is_later(type);
    const Result<std::string> decoded = is_in_hex ? core::from_hex(text) : std::string(text);
    if (!decoded) return decoded.error();
    stream::ScalarBytes storage{};
    const Result<Bytes> value = stream::parse_value(type, *decoded, storage);
    if (!value) return value.error();
    Node node;
    node.type_ = type;
    node.value_ = text_of(*value);
    return node;
}

std::string Node::text() const {
    if (stream::is_listable(type_)) return stream::scalar_text({type_, bytes()});
    return type_ == Type::blob || stream::is_later(type_) ? core::to_hex(value_) : value_;
}

bool Node::has_same_data(const Node& other) const {
    return type_ == other.type_ && value_ == other.value_ &&
           std::ranges::equal(children, other.children,
                              [](const Node& a, const Node& b) { return a.id == b.id && a.has_same_data(b); });
}

bool Node::operator==(const Node& other) const = default;

} // namespace cairn
