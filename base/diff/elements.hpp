#pragma once

#include "diff/labels.hpp"
#include "diff/repeated_ids.hpp"
#include "document/record_ref.hpp"

namespace cairn::edit {

/// One version's children as they are matched with another's. An element is one record, or one group of them.
class Elements {
public:
    Elements(Stretch records, const RepeatedIds& repeated);

    [[nodiscard]] std::size_t size() const { return is_group_.empty() ? all_.count : is_group_.size(); }
    [[nodiscard]] bool is_group(std::size_t index) const { return !is_group_.empty() && is_group_[index]; }

    [[nodiscard]] Stretch records(std::size_t index, std::size_t count = 1) const;
    [[nodiscard]] Cells cells(std::size_t index, std::size_t count = 1) const;
    /// For a group, these give its first record.
    [[nodiscard]] RecordRef item(std::size_t index) const { return all_[start(index)]; }
    [[nodiscard]] Cell cell(std::size_t index) const { return cells_[start(index)]; }
    [[nodiscard]] std::string_view id(std::size_t index) const { return cells_.id(start(index)); }
    /// The records of a group, or else the record's children.
    [[nodiscard]] Cells fields(std::size_t index) const;
    [[nodiscard]] std::optional<Cell> value_of(const Key& field, std::size_t index) const;

    [[nodiscard]] std::uint64_t fingerprint(std::size_t index) const;
    /// The same without the id and the key.
    [[nodiscard]] std::uint64_t content_fingerprint(std::size_t index) const;
    /// Its key if that is an integer, or the digits that its id ends in. Such a name may be no more than a position.
    [[nodiscard]] std::optional<std::int64_t> number(std::size_t index) const;

    Labels labels;
    /// The key that went into the labels.
    std::optional<Key> key;
    bool is_key_declared = false;

private:
    [[nodiscard]] std::size_t start(std::size_t index) const { return starts_.empty() ? index : starts_[index]; }

    Stretch all_;
    Cells cells_;
    /// Both are empty unless there are groups. The starts end with the number of records.
    std::vector<Position> starts_;
    std::vector<bool> is_group_;
};

/// The versions of one list, array or group, with the same key and the same kind of groups.
struct Sequences {
    /// The key is the declared one, or else a field that is named like an identity and is unique in each version.
    explicit Sequences(std::span<const Stretch> records);
    /// The same for the records inside groups, which have no key.
    static Sequences of_groups(std::span<const Stretch> records);

    std::vector<Elements> versions;
    /// Whether there are groups that can't be told apart.
    bool is_irregular = false;

private:
    Sequences() = default;
};

} // namespace cairn::edit
