#pragma once

#include "document/nodes.hpp"
#include "schema/identity.hpp"

#include <set>
#include <unordered_map>

// How a patch and a `$base` name one of a list's or an array's records.
namespace cairn::edit {

using schema::label_text;

/// A list or an array as it was stored, or any other value as it is. It borrows from the node.
inline Cell stored_cell(const Node& record) {
    return record.is_container() ? origin_of(record)->cell() : Cell({record.type(), record.bytes()});
}

/// Whether two lists have different values in the field of the first that is most like an identity.
bool differ_in_identity(const Node& first, const Node& second);

/// Finds records by their labels. A label is the record's key, or else its id, or else its own value.
///
/// The calls that take a `parent` must get the one that it was made from, and it must be told of each change there.
class Siblings {
public:
    /// The key counts for records whose id is empty or repeated, or with `for_all` for any record that has it.
    enum class KeyUse : std::uint8_t { where_needed, for_all };

    explicit Siblings(const Node& parent);

    /// The declared key, or else the field of the first anonymous or repeated list that is most like an identity.
    [[nodiscard]] std::optional<Key> find_key(const Node& parent, const Cursor& rules) const;
    void use_key(std::optional<Key> key, KeyUse use = KeyUse::where_needed);
    [[nodiscard]] const std::optional<Key>& key() const { return key_; }

    [[nodiscard]] bool has_id(std::string_view id) const;
    /// Whether the id alone can't tell which record is meant, or once couldn't.
    [[nodiscard]] bool needs_key(std::string_view id) const { return id.empty() || repeated_ids_.contains(id); }

    /// These take any record, such as a patch's. The first gives nothing unless the label is a key.
    [[nodiscard]] std::optional<std::string> key_label(const Node& record) const;
    [[nodiscard]] std::string label(const Node& record) const;

    /// Labels all the records, unless that was done. The next five calls need it.
    void index(const Node& parent);
    /// The positions of those with this label, in order.
    [[nodiscard]] std::vector<std::size_t> find(const std::string& label) const;
    /// Up to two of those that also have this id, in constant time unless the ids differ.
    [[nodiscard]] std::vector<std::size_t> find_two(const Node& parent, const std::string& label,
                                                    std::string_view id) const;
    /// They are no longer found.
    void forget(const std::string& label) { entries_.erase(label); }
    [[nodiscard]] std::size_t label_count() const { return entries_.size(); }
    /// The label that a typo most likely stands for, or empty.
    [[nodiscard]] std::string nearest(std::string_view typed, std::size_t most_edits = SIZE_MAX) const;

    /// For a record that was changed in place.
    void relabel(std::size_t position, const std::string& old_label, const Node& record);
    /// Call it before the changes are made. Each removes at most one record, which must be forgotten already.
    void will_splice(const Node& parent, std::span<const Splice> changes);
    /// For a record that is added or removed in any other way.
    void note_change(const std::string& id, int count);

private:
    void count_id(const std::string& id, int change);
    void add_entry(const Node& record, std::size_t position);

    std::optional<Key> key_;
    KeyUse use_ = KeyUse::where_needed;
    /// Empty for an array.
    std::map<std::string, std::size_t, std::less<>> id_counts_;
    std::set<std::string, std::less<>> repeated_ids_;
    bool is_indexed_ = false;
    /// For each label, its indices into `positions_`. They stay the same when records shift.
    std::unordered_map<std::string, std::vector<std::size_t>> entries_;
    std::vector<std::size_t> positions_;
};

} // namespace cairn::edit
