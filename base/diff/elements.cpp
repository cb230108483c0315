#include "diff/elements.hpp"

#include <cairn/detail/scalar.hpp>

#include "core/number_text.hpp"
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

std::optional<std::int64_t> Elements::number(std::size_t index) const {
    std::int64_t value = 0;
    if (const std::optional<Cell> stored = key ? value_of(*key, index) : std::nullopt)
        return detail::read_scalar(stored->value(), value) ? std::optional(value) : std::nullopt;
    const std::string_view digits = id(index).substr(id(index).find_last_not_of("0123456789") + 1);
    return core::parse_number(digits, value) == core::Parsed::ok ? std::optional(value) : std::nullopt;
}

Sequences::Sequences(std::span<const Stretch> records) {
    const RepeatedIds repeated = repeated_ids_in(records);
    is_irregular = repeated.is_irregular();
    for (const Stretch& version : records) versions.emplace_back(version, repeated);
    if (std::ranges::all_of(records, is_a_whole_value)) {
        for (Elements& version : versions) version.labels = Labels({Labels::numbered(0)});
        return;
    }
    label_by_keys(versions, repeated, records[0].branch->rules.key());
}

Sequences Sequences::of_groups(std::span<const Stretch> records) {
    Sequences inner;
    for (const Stretch& version : records) inner.versions.emplace_back(version, RepeatedIds());
    label_by_ids(inner.versions, repeated_ids_in(records));
    return inner;
}

} // namespace cairn::edit
