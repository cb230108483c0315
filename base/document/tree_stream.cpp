#include <cairn/tree.hpp>

#include "document/steps.hpp"
#include "stream/extent.hpp"
#include "stream/text_origin.hpp"

// Trees from streams, and streams from trees.
namespace cairn {
namespace {

Status attach(Node& root, const XmlNotes::PlacedComment& placed) {
    Node* node = &root;
    for (const RecordPath::Step& step : placed.path.steps) {
        const std::size_t position = edit::position_of(node->children, step).value_or(node->children.size());
        if (position == node->children.size())
            return Error(ErrorCode::not_found, "has a comment, but no such record").with_path(placed.path);
        node = &node->children[position];
    }
    node->comments.push_back(placed.comment);
    return {};
}

class TreeWriter {
public:
    TreeWriter(Writer& writer, XmlNotes* notes)
        : writer_(writer), out_(detail::Access::output(writer)), notes_(notes) {}

    void write_content(const Node& node) {
        for (const Comment& comment : node.comments) {
            if (notes_ != nullptr) {
                notes_->comments.push_back({path_, comment});
            } else if (comment.kind == Comment::Kind::conflict_marker) {
                writer_.fail(Error(ErrorCode::invalid, "holds a merge conflict that isn't settled"));
            }
        }
        if (!node.is_container() && !node.children.empty()) {
            writer_.fail(Error(ErrorCode::invalid, "a " + stream::describe(node.type()) + " can't have children"));
        }
        path_.steps.emplace_back();
        for (const Node& child : node.children) {
            if (out_.has_failed()) break;
            write(child.id, child);
            ++path_.steps.back().index;
        }
        path_.steps.pop_back();
    }

    void write(std::string_view id, const Node& node) {
        if (node.is_container()) {
            if (node.type() == Type::list) {
                writer_.open_block(id);
            } else {
                writer_.open_array(id);
            }
            write_content(node);
            writer_.close();
            return;
        }
        writer_.put(id, detail::Access::record({node.type(), node.bytes()}));
        if (!node.comments.empty() || !node.children.empty()) write_content(node);
    }

private:
    Writer& writer_;
    detail::Output& out_;
    XmlNotes* notes_;
    RecordPath path_;
};

} // namespace

class Node::Builder {
public:
    explicit Builder(const Record& source) {
        if (detail::Access::is_from_text(source)) origin_ = std::make_shared<detail::Scope>(stream::origin_of(source));
    }

    void fill(Node& node, const detail::Value& value) const {
        node.type_ = value.type;
        node.origin_ = origin_;
        if (value.type == Type::list) {
            std::size_t count = 0;
            for (Bytes rest = value.bytes.subspan(1); !rest.empty(); detail::take_entry(rest)) ++count;
            node.children.resize(count);
            Bytes rest = value.bytes.subspan(1);
            for (Node& child : node.children) {
                const detail::Entry record = detail::take_entry(rest);
                child.id = record.id;
                fill(child, record.value());
            }
        } else if (value.type == Type::array) {
            const detail::Column column = detail::column_of_array(value.bytes);
            detail::ColumnCursor cursor(column);
            node.children.resize(column.count);
            for (Node& child : node.children) fill(child, cursor.next());
        } else {
            node.value_ = text_of(value.bytes);
        }
    }

private:
    std::shared_ptr<const detail::Scope> origin_;
};

Result<Node> Node::from(const Record& record, const Limits& limits) {
    const stream::Extent extent = stream::extent_of(detail::value_of(record));
    if (extent.records * sizeof(Node) + extent.id_bytes + extent.value_bytes > limits.memory_bytes) {
        return record.blame(stream::too_much_memory(limits));
    }
    Node node;
    node.id = record.id();
    Builder(record).fill(node, detail::value_of(record));
    return node;
}

Result<Node> Node::from(View view, const Limits& limits, const XmlNotes* notes) {
    Result<Node> root = from(detail::Access::as_record(view), limits);
    if (!root || notes == nullptr) return root;
    for (const XmlNotes::PlacedComment& placed : notes->comments) {
        if (const Status attached = attach(*root, placed); !attached) return attached.error();
    }
    return root;
}

Result<Block> Node::to_block(const Limits& limits, XmlNotes* notes) const {
    if (type_ != Type::list)
        return Error(ErrorCode::wrong_type, "only a list can be a root, found " + stream::describe(type_));
    if (notes != nullptr) notes->comments.clear();
    Writer writer(limits);
    TreeWriter(writer, notes).write_content(*this);
    Result<Block> block = writer.finish();
    if (block && origin_) detail::Access::scope(*block) = *origin_;
    return block;
}

Result<detail::Value> Node::as_value(Writer& writer) const {
    if (!is_container()) return detail::Value{type_, bytes()};
    TreeWriter(writer, nullptr).write({}, *this);
    return writer.view().transform([](View view) { return detail::value_of(*view.begin()); });
}

} // namespace cairn
