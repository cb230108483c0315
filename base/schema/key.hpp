#pragma once

#include <cairn/record_path.hpp>

#include "stream/columns/cells.hpp"

// What a schema or a rule declares of a sequence: the field that tells its elements apart, and the width of its rows.
namespace cairn::schema {

using stream::Cell;
using stream::Cells;

class Key {
public:
    /// An id, or a path of ids. An id with a dot in it needs no quotes.
    explicit Key(std::string_view field);
    /// One id, whatever it holds.
    static Key of_id(std::string_view id);

    /// Its value in a list, or among some records. A null counts as missing.
    [[nodiscard]] std::optional<Cell> in(const Cell& list) const;
    [[nodiscard]] std::optional<Cell> in(const Cells& fields) const;
    /// The fingerprint of all the other fields.
    [[nodiscard]] std::uint64_t fingerprint_of_rest(const Cells& fields) const;
    /// The id of the element's field that is the key, or that holds it.
    [[nodiscard]] const std::string& first_id() const { return ids_[0]; }
    /// The ids that lead from an element to the key.
    [[nodiscard]] std::span<const std::string> ids() const { return ids_; }
    [[nodiscard]] RecordPath path() const;
    /// As it is written in a condition.
    [[nodiscard]] std::string text() const;

private:
    Key() = default;

    std::vector<std::string> ids_;
    /// The text that was given, where that could be one id as well as a path.
    std::optional<std::string> as_one_id_;
};

struct GridWidth {
    std::uint32_t fixed = 0;
    /// If not empty, the id of the number that holds the width.
    std::string field{};

    /// Nothing if `holder`, a list that the grid lies in, has no such field. 0 if its value is no number that could be
    /// a width.
    [[nodiscard]] std::optional<std::size_t> in(const Cell& holder) const;
};

/// Whether the id, such as `id` or `guid`, can only mean an identity. A `name` may also be a title that is edited.
bool is_identity_id(std::string_view id);
/// How likely a field with this id is an identity, where lower is likelier. Nothing if it isn't named like one.
std::optional<int> identity_rank(std::string_view id, bool is_first);
/// The fields that are named like an identity and could be one, the likeliest first.
std::vector<Key> identity_candidates(const Cells& fields);

} // namespace cairn::schema
