#include <cairn/tree.hpp>

#include "core/hex.hpp"
#include "core/text.hpp"
#include "stream/scalar.hpp"

#include <algorithm>

namespace cairn {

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

bool Node::has_same_data(const Node& other) const {
    return type_ == other.type_ && value_ == other.value_ &&
           std::ranges::equal(children, other.children,
                              [](const Node& a, const Node& b) { return a.id == b.id && a.has_same_data(b); });
}

bool Node::operator==(const Node& other) const = default;

} // namespace cairn
