#pragma once

#include <cairn/detail/access.hpp>
#include <cairn/xml_notes.hpp>

namespace cairn {

/// One record that can be edited, with all that it holds. For editors, migrations and merges; it takes about 120 bytes
/// a record, so a `View` is better for reading.
///
/// A `path` is as errors print it, from this node down. It may also have `[*]` and conditions such as `[name=axe]`, and
/// must then match one record, unless the function says otherwise.
/// Pointers to nodes last until their parent's children change. A call that fails changes nothing.
class CAIRN_API Node {
public:
    /// Empty for an anonymous record, and for an array's element.
    std::string id;
    /// For a list or an array.
    std::vector<Node> children;
    std::vector<Comment> comments;

    /// An empty list.
    Node() = default;
    static Node array();

    Node(const Node&) = default;
    /// Leaves `other` an empty list.
    Node(Node&& other) noexcept;
    /// `other` may be one of this node's own descendants.
    Node& operator=(Node other) noexcept;
    ~Node() = default;

    /// From anything that `Writer::put` takes.
    template <class T>
    static Result<Node> of(const T& value) {
        Writer writer;
        writer.put(value);
        return writer.view().and_then([](View view) { return from(*view.begin()); });
    }
    /// The same with a context for adapters, as in the `as`, `get` and `set` that take options.
    template <class T>
    static Result<Node> of(const T& value, const SaveOptions& options) {
        Writer writer(options.limits, options.memory);
        writer.put({}, value, options);
        return writer.view().and_then([&](View view) { return from(*view.begin(), options.limits); });
    }
    /// From what `text` gives.
    static Result<Node> parse(Type type, std::string_view text);
    /// `notes` gives the comments.
    static Result<Node> from(View view, const Limits& limits = {}, const XmlNotes* notes = nullptr);
    static Result<Node> from(const Record& record, const Limits& limits = {});

    /// The children of this list as a stream. `notes` receives the comments.
    Result<Block> to_block(const Limits& limits = {}, XmlNotes* notes = nullptr) const;

    [[nodiscard]] Type type() const { return type_; }
    [[nodiscard]] bool is_container() const { return type_ == Type::list || type_ == Type::array; }
    /// A value as people type it: a string as it is, a blob in hex. Empty for a null, a list or an array.
    [[nodiscard]] std::string text() const;
    /// As `Record::bytes`. Empty for a list or an array.
    [[nodiscard]] Bytes bytes() const CAIRN_LIFETIMEBOUND { return bytes_of(value_); }

    /// As `Record::as`, except that a list or an array can only be read into a type that owns its data.
    template <class T>
    Result<T> as() const {
        return read<T>({});
    }
    template <class T>
    Result<T> as(const LoadOptions& options) const {
        return read<T>({}, options);
    }

    /// Null where there is none.
    [[nodiscard]] Node* find(std::string_view path) CAIRN_LIFETIMEBOUND;
    [[nodiscard]] const Node* find(std::string_view path) const CAIRN_LIFETIMEBOUND;
    /// The same, where a miss is an error.
    Result<const Node*> at(std::string_view path) const CAIRN_LIFETIMEBOUND;

    /// The plain path of each record that matches, in order. There may be none.
    Result<std::vector<RecordPath>> select(std::string_view path) const;

    template <class T>
    Result<T> get(std::string_view path) const {
        return at(path).and_then([&](const Node* node) { return node->read<T>(path); });
    }
    template <class T>
    Result<T> get(std::string_view path, const LoadOptions& options) const {
        return at(path).and_then([&](const Node* node) { return node->read<T>(path, options); });
    }

    /// Gives a record the type and the value of `value`, and keeps its id and its comments.
    /// One that is missing is added at the end of its parent. A path that matches several records sets them all.
    Result<void> set(std::string_view path, Node value);
    template <class T>
    Result<void> set(std::string_view path, const T& value) {
        return of(value).and_then([&](Node node) { return set(path, std::move(node)); });
    }
    template <class T>
    Result<void> set(std::string_view path, const T& value, const SaveOptions& options) {
        return of(value, options).and_then([&](Node node) { return set(path, std::move(node)); });
    }
    /// Adds a record so that it has this path: before the one that has it now, or else at the end of its parent.
    Result<void> insert(std::string_view path, Node node);
    /// Takes a record out, with its comments, and hands it over.
    Result<Node> remove(std::string_view path);
    /// Removes every record that matches, and says how many those were.
    Result<std::size_t> remove_all(std::string_view path);
    /// Removes, and then inserts. It also renames.
    Result<void> move(std::string_view from, std::string_view to);

    /// Whether the types, the values and the children's ids are the same. Comments, and its own id, don't count.
    [[nodiscard]] bool has_same_data(const Node& other) const;
    /// Whether everything is the same.
    bool operator==(const Node& other) const;

private:
    class Builder;

    /// Errors lie under `path`.
    template <class T, class... Options>
    Result<T> read(std::string_view path, const Options&... options) const {
        static_assert(!std::is_same_v<T, View> && !std::is_same_v<T, Array>,
                      "Use the node's children, or cairn::Block.");
        Writer writer;
        detail::Scope scope = origin_ ? *origin_ : detail::Scope();
        scope.path = path;
        return as_value(writer).and_then(
            [&](const detail::Value& value) { return detail::Access::record(value, &scope).as<T>(options...); });
    }

    /// A list or an array is written to `writer` first.
    Result<detail::Value> as_value(Writer& writer) const;

    std::string value_;
    /// Null unless it was read from text.
    std::shared_ptr<const detail::Scope> origin_;
    Type type_ = Type::list;
};

} // namespace cairn
