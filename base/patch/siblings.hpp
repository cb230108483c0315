#pragma once

#include "patch/traced.hpp"

#include <unordered_map>

// How a patch and a `$base` name one of a list's or an array's records.
namespace cairn::edit {

/// The declared key, or else the field of the first anonymous or repeated list that is most like an identity.
std::optional<Key> key_of_records(const std::vector<Traced>& records, const Cursor& rules);

/// Whether two lists have different values in the field of the first that is most like an identity.
bool differ_in_identity(const Traced& first, const Traced& second);

/// Finds records by their labels. A label is the record's key, or else its id, or else its own value.
class Siblings {
public:
    /// The key counts for records whose id is empty or repeated, or with `for_all` for any record that has it.
    enum class KeyUse : std::uint8_t { where_needed, for_all };

    Siblings(const std::vector<Traced>& records, std::optional<Key> key, KeyUse use = KeyUse::where_needed,
             std::set<std::string_view> once_repeated = {});

    [[nodiscard]] const std::optional<Key>& key() const { return key_; }
    [[nodiscard]] const std::set<std::string_view>& repeated_ids() const { return repeated_ids_; }
    /// Whether the id alone can't tell which record is meant.
    [[nodiscard]] bool needs_key(std::string_view id) const { return id.empty() || repeated_ids_.contains(id); }
    /// These take any record, such as a patch's. The first gives nothing unless the label is a key.
    [[nodiscard]] std::optional<std::string> key_label(const Traced& record) const;
    [[nodiscard]] std::string label(const Traced& record) const;

    /// The positions of those with this label, in order.
    [[nodiscard]] std::span<const std::size_t> find(const std::string& label) const;
    /// They are no longer found.
    void forget(const std::string& label) { positions_.erase(label); }
    [[nodiscard]] std::size_t label_count() const { return positions_.size(); }
    /// The label that a typo most likely stands for, or empty.
    [[nodiscard]] std::string nearest(std::string_view typed, std::size_t most_edits = SIZE_MAX) const;

private:
    std::optional<Key> key_;
    KeyUse use_;
    std::set<std::string_view> repeated_ids_;
    std::unordered_map<std::string, std::vector<std::size_t>> positions_;
};

} // namespace cairn::edit
