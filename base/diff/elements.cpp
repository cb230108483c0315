#include "diff/elements.hpp"

#include "diff/labelling.hpp"

namespace cairn::edit {
namespace {

/// Whether it is a root's one anonymous array, which is how a saved sequence is stored.
bool is_a_whole_value(const Stretch& records) {
    return records.branch->parent.parent() == nullptr && records.count == 1 && records[0].id().empty() &&
           records[0].type() == Type::array;
}

RepeatedIds repeated_ids_in(std::span<const Stretch> versions) {
    RepeatedIds repeated;
    for (const Stretch& records : versions) {
        if (records.branch->parent.type() == Type::list) repeated.add_version(records.cells());
    }
    return repeated;
}

} // namespace

Elements::Elements(Stretch records, const RepeatedIds& repeated) : all_(std::move(records)), cells_(all_.cells()) {
    if (!repeated.has_groups()) return;
    for (Position position = 0; position < all_.count; ++position) {
        const std::string_view record_id = cells_.id(position);
        const bool is_leader = repeated.starts_group(record_id);
        const bool follows_a_group = !is_group_.empty() && is_group_.back();
        if (!is_leader && follows_a_group && repeated.continues_group(record_id)) continue;
        starts_.push_back(position);
        is_group_.push_back(is_leader);
    }
    starts_.push_back(static_cast<Position>(all_.count));
}

Stretch Elements::records(std::size_t index, std::size_t count) const {
    return all_.part(start(index), start(index + count) - start(index));
}

Cells Elements::cells(std::size_t index, std::size_t count) const {
    return cells_.part(start(index), start(index + count) - start(index));
}

Cells Elements::fields(std::size_t index) const { return is_group(index) ? cells(index) : Cells(cell(index)); }

std::optional<Cell> Elements::value_of(const Key& field, std::size_t index) const {
    return is_group(index) ? field.in(cells(index)) : field.in(cell(index));
}

std::uint64_t Elements::fingerprint(std::size_t index) const { return cells(index).fingerprint(); }

std::uint64_t Elements::content_fingerprint(std::size_t index) const {
    if (key && value_of(*key, index)) return key->fingerprint_of_rest(fields(index));
    return is_group(index) ? fingerprint(index) : cell(index).fingerprint();
}

std::size_t Elements::common_length(std::size_t index, const Elements& other, std::size_t other_index,
                                    std::size_t count) const {
    if (starts_.empty() && other.starts_.empty())
        return cells(index, count).common_length(other.cells(other_index, count));
    std::size_t same = 0;
    while (same < count && cells(index + same) == other.cells(other_index + same)) ++same;
    return same;
}

bool Elements::are_all_labelled() const {
    for (std::size_t index = 0; index < size(); ++index) {
        if (labels[index] == Labels::none) return false;
    }
    return true;
}

Elements Elements::with_runs() const {
    Elements joined(all_, RepeatedIds());
    std::vector<std::uint64_t> all_labels;
    std::uint64_t runs = 0;
    for (std::size_t index = 0; index < size(); ++index) {
        const bool is_in_run = labels[index] == Labels::none;
        if (is_in_run && index != 0 && labels[index - 1] == Labels::none) continue;
        if (is_in_run) ++runs;
        all_labels.push_back(is_in_run ? stream::mix(1, runs) : labels[index]);
        joined.starts_.push_back(static_cast<Position>(start(index)));
        joined.is_group_.push_back(is_in_run || is_group(index));
        joined.is_run_.push_back(is_in_run);
    }
    joined.starts_.push_back(static_cast<Position>(all_.count));
    joined.labels = Labels(std::move(all_labels));
    return joined;
}

bool Sequences::split(std::span<const Stretch> records) {
    repeated = repeated_ids_in(records);
    for (const Stretch& version : records) versions.emplace_back(version, repeated);
    if (!std::ranges::all_of(records, is_a_whole_value)) return true;
    for (Elements& version : versions) version.labels = Labels({Labels::numbered(0)});
    return false;
}

Sequences::Sequences(std::span<const Stretch> records) {
    if (split(records)) label_by_keys(versions, repeated, records[0].branch->rules.key(), Inference::any_key);
}

Sequences Sequences::by_identity(std::span<const Stretch> records, const Key* key) {
    Sequences all;
    const bool are_numbers =
        std::ranges::all_of(records, [](const Stretch& some) { return some.cells().are_numbers(); });
    if (all.split(records) && !are_numbers) label_by_keys(all.versions, all.repeated, key, Inference::identities);
    return all;
}

Sequences Sequences::of_set(std::span<const Stretch> records) {
    Sequences all;
    if (all.split(records)) label_by_values(all.versions, all.repeated);
    return all;
}

Sequences Sequences::of_groups(std::span<const Stretch> records) {
    Sequences inner;
    for (const Stretch& version : records) inner.versions.emplace_back(version, RepeatedIds());
    label_by_ids(inner.versions, repeated_ids_in(records));
    return inner;
}

} // namespace cairn::edit
