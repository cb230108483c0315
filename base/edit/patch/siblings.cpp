#include "edit/patch/siblings.hpp"

#include "core/nearest_name.hpp"
#include "stream/scalar.hpp"

namespace cairn::edit {
namespace {

/// Looking for typos among more labels than this would make a large patch slow.
constexpr std::size_t most_compared_labels = 256;

std::unordered_map<std::string_view, std::size_t> count_ids(const std::vector<Traced>& records) {
    std::unordered_map<std::string_view, std::size_t> counts;
    for (const Traced& record : records) ++counts[record.id];
    return counts;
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

std::optional<std::string> label_text(const std::optional<Cell>& value) {
    if (!value || value->is_container() || value->type() == Type::null) return std::nullopt;
    if (stream::is_listable(value->type())) return stream::scalar_text(value->value());
    return std::string(text_of(value->value().bytes));
}

std::optional<Key> key_of_records(const std::vector<Traced>& records, const RuleCursor& rules) {
    if (const Key* declared = rules.key()) return *declared;
    auto counts = count_ids(records);
    const auto first = std::ranges::find_if(records, [&](const Traced& record) {
        return record.cell().type() == Type::list && (record.id.empty() || counts[record.id] > 1);
    });
    if (first == records.end()) return std::nullopt;
    std::vector<Key> candidates = identity_candidates(Cells(first->cell()));
    return candidates.empty() ? std::nullopt : std::optional(std::move(candidates.front()));
}

Siblings::Siblings(const std::vector<Traced>& records, std::optional<Key> key, KeyUse use)
    : key_(std::move(key)), use_(use), id_counts_(count_ids(records)) {
    for (std::size_t position = 0; position < records.size(); ++position)
        positions_[label(records[position])].push_back(position);
}

bool Siblings::needs_key(std::string_view id) const {
    const auto count = id_counts_.find(id);
    return id.empty() || (count != id_counts_.end() && count->second > 1);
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

std::string Siblings::nearest(std::string_view typed) const {
    if (positions_.size() > most_compared_labels) return {};
    std::vector<std::string_view> labels;
    for (const auto& [label, positions] : positions_) labels.emplace_back(label);
    std::ranges::sort(labels);
    core::NearestName nearest(typed);
    for (const std::string_view label : labels) nearest.offer(label);
    return std::string(nearest.name());
}

} // namespace cairn::edit
