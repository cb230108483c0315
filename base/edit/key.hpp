#pragma once

#include "stream/columns/cells.hpp"

// The fields that tell elements apart.
namespace cairn::edit {

using stream::Cell;
using stream::Cells;
using stream::Value;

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
    /// As it is written in a condition.
    [[nodiscard]] std::string text() const;

private:
    Key() = default;

    std::vector<std::string> ids_;
    /// The text that was given, where that could be one id as well as a path.
    std::optional<std::string> as_one_id_;
};

/// The same for a number in any width, and otherwise for equal data.
std::uint64_t hash_of_key(const Cell& key_value);

/// Whether the id, such as `id` or `guid`, can only mean an identity. A `name` may also be a title that is edited.
bool is_identity_id(std::string_view id);
/// The fields that are named like an identity and could be one, the likeliest first.
std::vector<Key> identity_candidates(const Cells& fields);

} // namespace cairn::edit
