#pragma once

#include <cairn/tree.hpp>

#include <map>

namespace cairn::csv {

/// The paths that a table's rows have, as a tree. The root stands for a whole row.
struct Field {
    RecordPath::Step step{};
    /// Where its own value is in the table.
    std::optional<std::size_t> column{};
    /// That of the first value that an element has there, other than a null, a list or an array.
    std::optional<Type> usual_type{};
    bool has_null = false;
    /// In the order in which they were added.
    std::vector<Field> fields{};
    std::map<std::pair<std::string, std::size_t>, std::size_t> positions{};

    /// Null if there is none.
    [[nodiscard]] const Field* find(const RecordPath::Step& wanted) const;
    Field& find_or_add(const RecordPath::Step& wanted);
    /// Adds the paths that `value` has.
    void add_paths_of(const Node& value);
    /// Itself included.
    [[nodiscard]] std::size_t count() const;
};

/// A value as a cell holds it before any guard, with a decimal point. Empty for a null, a list or an array.
std::string cell_text_of(const Node& value);

} // namespace cairn::csv
