#pragma once

#include "document/record_ref.hpp"

// What the library can do with nodes beyond their public calls. None of it opens a node.
namespace cairn::edit {

/// About what each open node takes, and what a list or an array takes on top of that once a child is reached.
inline constexpr std::uint64_t opened_node_bytes = sizeof(Node) + 64;
inline constexpr std::uint64_t opened_container_bytes = sizeof(Branch) + sizeof(stream::Table) + 256;

/// The node of a stored record.
Node node_of(const RecordRef& record);
/// An empty list or array.
Node container(std::string_view id, Type type, std::vector<Comment> comments = {});
inline Node with_id(std::string_view id, Node record) {
    record.id = id;
    return record;
}
/// For a value that can always be encoded.
Node record_of(std::string_view id, const auto& value) { return with_id(id, *Node::of(value)); }
/// Where it was stored, whatever became of it. Nothing for a node that was made.
std::optional<RecordRef> origin_of(const Node& node);
/// The stored list or array whose children it has, if none of them was opened.
std::optional<RecordRef> untouched_container(const Node& node);
/// Its data as one cell, which borrows from it. Nothing for a list or an array with open children.
std::optional<Cell> whole_cell(const Node& node);

/// Some of the children: one that is open, or else neighbours that are stored.
struct Part {
    /// Of the first of them.
    std::size_t position = 0;
    const Node* opened = nullptr;
    Stretch stored{};
};

std::vector<Part> parts_of(const Children& children);
/// The part that is just this child.
Part part_at(const Children& children, std::size_t position);
/// Returns `use(child)`. The child lasts only during the call, unless it is open.
template <class Use>
auto with_child(const Children& children, std::size_t position, const Use& use) {
    const Part part = part_at(children, position);
    return part.opened != nullptr ? use(*part.opened) : use(node_of(part.stored[0]));
}

/// Puts nodes in place of some children, of which there may be none.
struct Splice {
    std::size_t position = 0;
    std::size_t removed = 0;
    std::vector<Node> added{};
};

/// For a child after those that the changes remove so far. Neighbours become one change.
void add_removal(std::vector<Splice>& changes, std::size_t position);
/// Makes all the changes in one pass. They are in order, don't overlap, and go by the old positions.
void splice(Children& children, std::span<Splice> changes);
void append(Children& children, const Stretch& records);

/// What another layer keeps about one node's children. It isn't copied with them.
struct Annotation {
    virtual ~Annotation() = default;
};

struct NodeAccess {
    static auto& origin(auto& node) { return node.origin_; }
    static auto& value(auto& node) { return node.value_; }
    static Type& type(Node& node) { return node.type_; }
    static auto& is_inherited(auto& node) { return node.is_inherited_; }

    static auto& parent(auto& children) { return children.parent_; }
    static ChildTable& table(const Children& children) { return children.table(); }
    /// Null until it is needed.
    static const ChildTable* table_so_far(const Children& children) { return children.table_; }
    static std::unique_ptr<Annotation>& annotation(Children& children);
    /// Null if there is none.
    static const Annotation* annotation(const Children& children);

    static auto& own_text(auto& layout) { return layout.own_; }
    static auto& their_text(auto& layout) { return layout.theirs_; }
    static auto& base_text(auto& layout) { return layout.base_; }
};

/// A record to read as it is now: an open node, or else a stored value. It borrows either.
struct Peek {
    explicit Peek(const Node& open) : node(&open) {}
    explicit Peek(Cell stored) : cell(std::move(stored)) {}

    [[nodiscard]] Type type() const { return node != nullptr ? node->type() : cell.type(); }
    [[nodiscard]] Value value() const { return node != nullptr ? Value{node->type(), node->bytes()} : cell.value(); }
    /// Whether the data is the same.
    bool operator==(const Peek& other) const;

    const Node* node = nullptr;
    Cell cell;
};

/// The children of one.
class Peeks {
public:
    explicit Peeks(const Node& parent) : children_(&parent.children), size_(children_->size()) {}
    explicit Peeks(const Peek& parent);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::string_view id(std::size_t position) const;
    Peek operator[](std::size_t position) const;

private:
    const Children* children_ = nullptr;
    Cells cells_;
    std::size_t size_ = 0;
};

} // namespace cairn::edit
