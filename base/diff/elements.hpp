#pragma once

#include "diff/labels.hpp"
#include "diff/repeated_ids.hpp"
#include "document/record_ref.hpp"

namespace cairn::edit {

/// One version's children as they are matched with another's. An element is one record, or one group of them.
class Elements {
public:
    Elements(Stretch records, const RepeatedIds& repeated);

    [[nodiscard]] bool are_all_labelled() const;
    /// The same records, where each run of neighbours without a label is one group, and is labelled by its turn.
    [[nodiscard]] Elements with_runs() const;
    [[nodiscard]] bool is_run(std::size_t index) const { return !is_run_.empty() && is_run_[index]; }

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

    /// How many of `count` elements are exactly equal, from a position in each on.
    [[nodiscard]] std::size_t common_length(std::size_t index, const Elements& other, std::size_t other_index,
                                            std::size_t count) const;

    Labels labels;
    /// The key that went into the labels.
    std::optional<Key> key;

private:
    [[nodiscard]] std::size_t start(std::size_t index) const { return starts_.empty() ? index : starts_[index]; }

    Stretch all_;
    Cells cells_;
    /// Both are empty unless there are groups. The starts end with the number of records.
    std::vector<Position> starts_;
    std::vector<bool> is_group_;
    std::vector<bool> is_run_;
};

/// The versions of one list, array or group, with the same key and the same kind of groups.
struct Sequences {
    /// For a diff. The key is the declared one, or else any field that is named like a key and is unique in each
    /// version.
    explicit Sequences(std::span<const Stretch> records);
    /// For a merge. The key is `key`, which may be null, or else a field such as `id` that is unique in each version.
    static Sequences by_identity(std::span<const Stretch> records, const Key* key);
    /// Each member is its own key.
    static Sequences of_set(std::span<const Stretch> records);
    /// For the records inside groups, which have no key.
    static Sequences of_groups(std::span<const Stretch> records);

    RepeatedIds repeated;
    std::vector<Elements> versions;

private:
    Sequences() = default;
    /// Fills in all but the labels. Says whether they need any.
    bool split(std::span<const Stretch> records);
};

} // namespace cairn::edit
