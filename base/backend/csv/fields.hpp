#pragma once

#include <cairn/tree.hpp>

#include "schema/cursor.hpp"

#include <map>
#include <set>

namespace cairn::csv {

/// The ids and the numbers of the records that hold a list's schema versions.
using Versions = std::vector<std::pair<std::string, std::uint32_t>>;

/// What the elements that a file already has hold at one path.
struct Usual {
    /// Of the first value there that is no null, no list and no array.
    std::optional<Type> value_type{};
    /// Of the first list or array there.
    std::optional<Type> container_type{};
    /// Those of the first list there that has any.
    Versions versions{};
    bool has_null = false;
};

/// The paths that a table's rows have, as a tree. The root stands for a whole row.
struct Field {
    RecordPath::Step step{};
    /// Where its own value is in the table.
    std::optional<std::size_t> column{};
    Usual usual{};
    /// Whether it names the type of the list that it lies in.
    bool is_tag = false;
    /// In the order in which they were added.
    std::vector<Field> fields{};
    std::map<std::pair<std::string, std::size_t>, std::size_t> positions{};
    /// The positions of the siblings that come right after it in some element.
    std::set<std::size_t> followers{};

    /// Null if there is none.
    [[nodiscard]] const Field* find(const RecordPath::Step& wanted) const;
    Field& find_or_add(const RecordPath::Step& wanted);
    /// Adds the paths that `value` has.
    void add_paths_of(const Node& value);
    /// Its own, or else that of its first part. It must have one.
    [[nodiscard]] std::size_t first_column() const { return column ? *column : fields.front().first_column(); }
    /// How many records a row may have here, with itself and with those that fill the gaps of arrays.
    [[nodiscard]] std::size_t count() const;
    /// The positions of its fields, in an order that the elements agree with, as far as they agree with each other.
    [[nodiscard]] std::vector<std::size_t> order() const;
};

/// A field that has a column.
struct Leaf {
    const Field* field = nullptr;
    RecordPath path{};
    /// The path's text.
    std::string name{};

    [[nodiscard]] std::size_t column() const { return *field->column; }
};

/// In the order of their columns. They borrow from `fields`.
std::vector<Leaf> leaves_of(const Field& fields);

/// What an element holds for one column.
struct Held {
    /// Null where the cell would be empty, as for a null, a list or an array.
    const Node* value = nullptr;
    schema::Cursor expected{};
};

/// By column, of which there are `width`. They borrow from `element`.
std::vector<Held> held_by(const Node& element, const Field& fields, const schema::Cursor& expected, std::size_t width);

/// What `Cursor::inside` gives, for a tree.
schema::Cursor inside_node(const schema::Cursor& expected, const Node& container);

/// Its `$type`. Empty if it has none.
std::string type_name_in(const Node& list, std::string_view tag = detail::type_id);
/// None unless it is a list.
Versions versions_of(const Node& list);

/// A value as a cell holds it before any guard, with a decimal point. Empty for a null, a list or an array.
std::string cell_text_of(const Node& value);

} // namespace cairn::csv
