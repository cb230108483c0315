#pragma once

#include <cairn/children.hpp>
#include <cairn/detail/access.hpp>

#include <cairn/xml_notes.hpp>

namespace cairn {

/// One record that can be edited, with all that it holds. It refers to its data where that is stored, and opens only
/// along the paths that are reached, so a copy copies no stored data. Copies are independent, and any number of threads
/// may read one node.
///
/// What is opened counts against the `Limits::memory_bytes` that the data was loaded with. Past that, a call that
/// changes something by its path fails as `limit`, and so does a migration. A `View` is quicker for reading much.
///
/// A `path` is as errors print it, from this node down. It may also have `[*]` and conditions such as `[name=axe]`, and
/// must then match one record, unless the function says otherwise.
/// A pointer to a node lasts until that is removed or replaced. A call that fails changes nothing.
class CAIRN_API Node {
public:
    /// Empty for an anonymous record, and for an array's element.
    std::string id;
    /// For a list or an array.
    Children children;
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
    /// These copy the stream once, unless a block is moved in. `notes` gives the comments.
    static Result<Node> from(View view, const Limits& limits = {}, const XmlNotes* notes = nullptr);
    static Result<Node> from(Block block, const Limits& limits = {}, const XmlNotes* notes = nullptr);
    static Result<Node> from(const Record& record, const Limits& limits = {});
    /// The children of this list as a stream. An array becomes the stream's one record, as a saved `std::vector` does.
    /// `notes` receives the comments.
    Result<Block> to_block(const Limits& limits = {}, XmlNotes* notes = nullptr) const;

    [[nodiscard]] Type type() const { return type_; }
    [[nodiscard]] bool is_container() const { return type_ == Type::list || type_ == Type::array; }
    /// A value as people type it: a string as it is, a blob in hex. Empty for a null, a list or an array.
    [[nodiscard]] std::string text() const;
    /// As `Record::bytes`. Empty for a list or an array.
    [[nodiscard]] Bytes bytes() const CAIRN_LIFETIMEBOUND;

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
        return read<T>(path);
    }
    template <class T>
    Result<T> get(std::string_view path, const LoadOptions& options) const {
        return read<T>(path, options);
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
    friend struct edit::NodeAccess;

    template <class T, class... Options>
    Result<T> read(std::string_view path, const Options&... options) const {
        static_assert(!std::is_same_v<T, View> && !std::is_same_v<T, Array>,
                      "Use the node's children, or cairn::Block.");
        detail::Buffer storage;
        detail::Scope scope;
        return value_at(path, storage, scope).and_then([&](const detail::Value& value) {
            return detail::Access::record(value, &scope).as<T>(options...);
        });
    }
    /// A list or an array that has no bytes of its own is written to `storage`. `scope` gets what its errors need.
    Result<detail::Value> value_at(std::string_view path, detail::Buffer& storage, detail::Scope& scope) const;

    edit::Anchor origin_;
    /// Null while the value is the stored one.
    std::shared_ptr<const std::string> value_;
    Type type_ = Type::list;
    /// Whether it was copied from a `$base`, and so was set by no patch here.
    bool is_inherited_ = false;
};

namespace edit {
struct LoadedText;
}

/// The text that a document was loaded from, which gives a save its spacing, its line ends, its encoding and its
/// spellings. An empty one gives the standard layout.
class TextLayout {
public:
    [[nodiscard]] bool empty() const { return own_ == nullptr; }

    /// For a root that was made anew from plain values: a record without comments keeps those of the one whose place it
    /// takes.
    bool keeps_comments = false;

private:
    friend struct edit::NodeAccess;

    std::shared_ptr<const edit::LoadedText> own_;
    /// Set by a merge.
    std::shared_ptr<const edit::LoadedText> theirs_;
    std::shared_ptr<const edit::LoadedText> base_;
};

/// A file as an editor holds it: its records, and what is needed to save it as it was. A copy is cheap.
struct CAIRN_API Document {
    /// A list, or the array that a JSON file is.
    Node root{};
    Form form = Form::xml;
    /// Whether it had `cs`, which saving refreshes once the data has changed.
    bool has_checksum = false;
    std::vector<XmlNotes::Attribute> schema_attributes{};
    TextLayout layout{};

    // These fail as `not_found` where nothing matches.

    /// A document of the records that match, with their ids and their comments. The root gives all its records.
    Result<Document> extract(std::string_view path) const;
    /// Gives each record that matches the value in `text`, as `Node::parse` reads it, and says how many they were.
    /// Each keeps its type, unless `type` is given. With that, a last step that finds no record also adds one.
    /// In JSON, a number gets another type where its own is too narrow.
    /// A list or an array that holds records is refused.
    Result<std::size_t> set_text(std::string_view path, std::string_view text, std::optional<Type> type = {});
    /// As `Node::remove_all`.
    Result<std::size_t> remove(std::string_view path);
};

} // namespace cairn
