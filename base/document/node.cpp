#include "core/hex.hpp"
#include "core/text.hpp"
#include "document/node_writer.hpp"
#include "stream/conversions.hpp"
#include "stream/extent.hpp"
#include "stream/text_origin.hpp"

// Making nodes, reading their values, and comparing them.
namespace cairn {
namespace edit {

Node node_of(const RecordRef& record) {
    Node node = container(record.id(), record.type(), record.notes().comments);
    NodeAccess::origin(node) = record.anchor();
    if (node.is_container()) NodeAccess::parent(node.children) = NodeAccess::origin(node);
    return node;
}

Node container(std::string_view id, Type type, std::vector<Comment> comments) {
    Node node;
    node.id = id;
    node.comments = std::move(comments);
    NodeAccess::type(node) = type;
    return node;
}

std::optional<RecordRef> origin_of(const Node& node) {
    const Anchor& anchor = NodeAccess::origin(node);
    return anchor.siblings ? std::optional(RecordRef(anchor)) : std::nullopt;
}

std::optional<Cell> whole_cell(const Node& node) {
    if (!node.is_container()) return Cell({node.type(), node.bytes()});
    const std::optional<RecordRef> stored = untouched_container(node);
    return stored ? std::optional(stored->cell()) : std::nullopt;
}

bool Peek::operator==(const Peek& other) const {
    if (type() != other.type()) return false;
    const std::optional<Cell> own = node != nullptr ? whole_cell(*node) : cell;
    const std::optional<Cell> others = other.node != nullptr ? whole_cell(*other.node) : other.cell;
    if (own && others) return *own == *others;
    const Peeks a(*this);
    const Peeks b(other);
    if (a.size() != b.size()) return false;
    for (std::size_t position = 0; position < a.size(); ++position) {
        if (a.id(position) != b.id(position) || a[position] != b[position]) return false;
    }
    return true;
}

Peeks::Peeks(const Peek& parent)
    : children_(parent.node != nullptr ? &parent.node->children : nullptr), cells_(parent.cell),
      size_(children_ != nullptr ? children_->size() : cells_.size()) {}

std::string_view Peeks::id(std::size_t position) const {
    if (children_ == nullptr) return cells_.id(position);
    const Part part = part_at(*children_, position);
    return part.opened != nullptr ? part.opened->id : part.stored.branch->cells.id(part.stored.first);
}

Peek Peeks::operator[](std::size_t position) const {
    if (children_ == nullptr) return Peek(cells_[position]);
    const Part part = part_at(*children_, position);
    return part.opened != nullptr ? Peek(*part.opened) : Peek(part.stored.branch->cells[part.stored.first]);
}

namespace {

Node leaf(std::string_view id, const Value& value) {
    Node node = container(id, value.type);
    NodeAccess::value(node) = std::make_shared<const std::string>(text_of(value.bytes));
    return node;
}

bool have_same_comments(const Node& a, const Node& b) {
    if (a.comments != b.comments || a.children.size() != b.children.size()) return false;
    const std::optional<RecordRef> a_stored = untouched_container(a);
    const std::optional<RecordRef> b_stored = untouched_container(b);
    if (a_stored && b_stored && a_stored->notes().children.empty() && b_stored->notes().children.empty()) return true;
    for (std::size_t position = 0; position < a.children.size(); ++position) {
        const auto matches = [&](const Node& own) {
            return with_child(b.children, position, [&](const Node& other) { return have_same_comments(own, other); });
        };
        if (!with_child(a.children, position, matches)) return false;
    }
    return true;
}

} // namespace
} // namespace edit

Node::Node(Node&& other) noexcept
    : id(std::exchange(other.id, {})), children(std::move(other.children)), comments(std::move(other.comments)),
      origin_(std::exchange(other.origin_, {})), value_(std::exchange(other.value_, {})),
      type_(std::exchange(other.type_, Type::list)), is_inherited_(other.is_inherited_) {}

Node& Node::operator=(Node other) noexcept {
    id = std::move(other.id);
    children = std::move(other.children);
    comments = std::move(other.comments);
    origin_ = std::move(other.origin_);
    value_ = std::move(other.value_);
    type_ = other.type_;
    is_inherited_ = other.is_inherited_;
    return *this;
}

Node Node::array() { return edit::container({}, Type::array); }

Result<Node> Node::parse(Type type, std::string_view text) {
    const bool is_in_hex = type == Type::blob || stream::is_later(type);
    const Result<std::string> decoded = is_in_hex ? core::from_hex(text) : std::string(text);
    if (!decoded) return decoded.error();
    stream::ScalarBytes storage{};
    return stream::parse_value(type, *decoded, storage).transform([&](Bytes value) {
        return stream::is_container(type) ? edit::container({}, type) : edit::leaf({}, {type, value});
    });
}

Result<Node> Node::from(View view, const Limits& limits, const XmlNotes* notes) {
    if (view.bytes().size() > limits.memory_bytes) return view.blame(stream::too_much_memory(limits));
    return from(Block(view), limits, notes);
}

Result<Node> Node::from(Block block, const Limits& limits, const XmlNotes* notes) {
    const std::shared_ptr<edit::Source> source = edit::Source::own(std::move(block), limits);
    source->budget->used += source->view.bytes().size();
    if (const Status fits = source->budget->check(); !fits) return source->view.blame(fits.error());
    const edit::RecordRef root(source);
    if (notes != nullptr) {
        Result<edit::Notes> found = edit::Notes::from(notes->comments, root.cell());
        if (!found) return found.error();
        source->notes = std::move(*found);
    }
    return edit::node_of(root);
}

Result<Node> Node::from(const Record& record, const Limits& limits) {
    if (!stream::is_container(record.type()) && !detail::Access::is_from_text(record))
        return edit::leaf(record.id(), detail::value_of(record));
    Writer writer(limits);
    writer.put(record.id(), record);
    return writer.finish()
        .and_then([&](Block alone) {
            detail::Access::scope(alone) = stream::origin_of(record);
            return from(std::move(alone), limits);
        })
        .transform([](const Node& holder) { return edit::node_of(edit::part_at(holder.children, 0).stored[0]); })
        .transform_error([&](const Error& error) { return record.blame(error.with_path({})); });
}

Result<Block> Node::to_block(const Limits& limits, XmlNotes* notes) const {
    edit::Notes found;
    return edit::write_stream(*this, limits, notes != nullptr ? &found : nullptr)
        .transform([&](detail::Buffer written) {
            if (notes != nullptr) notes->comments = found.placed();
            Block block = edit::block_of(std::move(written));
            if (origin_.siblings) detail::Access::scope(block) = origin_.siblings->source.scope;
            return block;
        });
}

Bytes Node::bytes() const {
    if (is_container()) return {};
    return value_ ? bytes_of(*value_) : origin_.siblings->cells[origin_.position].value().bytes;
}

std::string Node::text() const {
    if (stream::is_listable(type_)) return stream::scalar_text({type_, bytes()});
    return type_ == Type::blob || stream::is_later(type_) ? core::to_hex(text_of(bytes()))
                                                          : std::string(text_of(bytes()));
}

bool Node::has_same_data(const Node& other) const { return edit::Peek(*this) == edit::Peek(other); }

bool Node::operator==(const Node& other) const {
    return id == other.id && has_same_data(other) && edit::have_same_comments(*this, other);
}

} // namespace cairn
