#include "patch/siblings.hpp"

#include "core/nearest_name.hpp"

#include <unordered_set>

namespace cairn::edit {
namespace {

/// Looking for typos among more labels than this would make a large patch slow.
constexpr std::size_t most_compared_labels = 256;

std::set<std::string_view> repeated_ids_of(const std::vector<Traced>& records) {
    std::unordered_set<std::string_view> seen;
    std::set<std::string_view> repeated;
    for (const Traced& record : records) {
        if (!seen.insert(record.id).second) repeated.insert(record.id);
    }
    return repeated;
}

std::optional<Key> likeliest_key(const Traced& list) {
    std::vector<Key> candidates = schema::identity_candidates(Cells(list.cell()));
    return candidates.empty() ? std::nullopt : std::optional(std::move(candidates.front()));
}

std::optional<Cell> key_value(const Traced& record, const Key& key) {
    const Traced* holder = &record;
    std::span<const std::string> ids = key.ids();
    for (; holder->branch && !ids.empty(); ids = ids.subspan(1)) {
        const auto field = std::ranges::find(holder->branch->children, ids[0], &Traced::id);
        if (field == holder->branch->children.end()) return key.in(record.cell());
        holder = &*field;
    }
    if (holder == &record) return key.in(record.cell());
    std::optional<Cell> value = holder->cell();
    for (const std::string& id : ids) value = value ? value->find(id) : std::nullopt;
    return value;
}

} // namespace

std::optional<Key> key_of_records(const std::vector<Traced>& records, const Cursor& rules) {
    if (const Key* declared = rules.key()) return *declared;
    const std::set<std::string_view> repeated = repeated_ids_of(records);
    const auto first = std::ranges::find_if(records, [&](const Traced& record) {
        return record.cell().type() == Type::list && (record.id.empty() || repeated.contains(record.id));
    });
    return first != records.end() ? likeliest_key(*first) : std::nullopt;
}

bool differ_in_identity(const Traced& first, const Traced& second) {
    const std::optional<Key> key = likeliest_key(first);
    return key && label_text(key_value(first, *key)) != label_text(key_value(second, *key));
}

Siblings::Siblings(const std::vector<Traced>& records, std::optional<Key> key, KeyUse use,
                   std::set<std::string_view> once_repeated)
    : key_(std::move(key)), use_(use), repeated_ids_(std::move(once_repeated)) {
    repeated_ids_.merge(repeated_ids_of(records));
    for (std::size_t position = 0; position < records.size(); ++position)
        positions_[label(records[position])].push_back(position);
}

std::optional<std::string> Siblings::key_label(const Traced& record) const {
    if (!key_ || record.type != Type::list || (use_ != KeyUse::for_all && !needs_key(record.id))) return std::nullopt;
    return label_text(key_value(record, *key_));
}

std::string Siblings::label(const Traced& record) const {
    if (std::optional<std::string> by_key = key_label(record)) return std::move(*by_key);
    return record.id.empty() ? label_text(record.cell()).value_or("") : std::string(record.id);
}

std::span<const std::size_t> Siblings::find(const std::string& label) const {
    const auto found = positions_.find(label);
    return found != positions_.end() ? std::span(found->second) : std::span<const std::size_t>();
}

std::string Siblings::nearest(std::string_view typed, std::size_t most_edits) const {
    if (positions_.size() > most_compared_labels) return {};
    std::vector<std::string_view> labels;
    labels.reserve(positions_.size());
    for (const auto& [label, positions] : positions_) labels.emplace_back(label);
    std::ranges::sort(labels);
    core::NearestName nearest(typed, most_edits);
    for (const std::string_view label : labels) nearest.offer(label);
    return std::string(nearest.name());
}

} // namespace cairn::edit
