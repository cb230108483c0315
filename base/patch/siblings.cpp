#include "patch/siblings.hpp"

#include "core/nearest_name.hpp"

namespace cairn::edit {
namespace {

/// Looking for typos among more labels than this would make a large patch slow.
constexpr std::size_t most_compared_labels = 256;

std::optional<Key> likeliest_key(const Node& list) {
    std::vector<Key> candidates = schema::identity_candidates(Cells(stored_cell(list)));
    return candidates.empty() ? std::nullopt : std::optional(std::move(candidates.front()));
}

/// As it is now, or else as it was stored.
std::optional<Cell> key_value(const Node& record, const Key& key) {
    if (const std::optional<Cell> whole = whole_cell(record)) {
        const std::optional<Cell> value = key.in(*whole);
        return value ? value : key.in(stored_cell(record));
    }
    Peek holder(record);
    for (const std::string& id : key.ids()) {
        const Peeks fields(holder);
        const std::size_t position = *position_of(fields, {id});
        if (position == fields.size()) return key.in(stored_cell(record));
        holder = fields[position];
    }
    return holder.node != nullptr ? stored_cell(*holder.node) : holder.cell;
}

} // namespace

bool differ_in_identity(const Node& first, const Node& second) {
    const std::optional<Key> key = likeliest_key(first);
    return key && label_text(key_value(first, *key)) != label_text(key_value(second, *key));
}

Siblings::Siblings(const Node& parent) {
    if (parent.type() != Type::list) return;
    const Peeks records(parent);
    for (std::size_t position = 0; position < records.size(); ++position)
        count_id(std::string(records.id(position)), 1);
}

std::optional<Key> Siblings::find_key(const Node& parent, const Cursor& rules) const {
    if (const Key* declared = rules.key()) return *declared;
    if (parent.type() == Type::list && repeated_ids_.empty() && !has_id({})) return std::nullopt;
    for (const Part& part : parts_of(parent.children)) {
        if (part.opened != nullptr) {
            if (stored_cell(*part.opened).type() == Type::list && needs_key(part.opened->id))
                return likeliest_key(*part.opened);
            continue;
        }
        const Cells cells = part.stored.cells();
        const std::size_t count = cells.are_numbers() ? 0 : cells.size();
        for (std::size_t position = 0; position < count; ++position) {
            if (cells[position].type() == Type::list && needs_key(cells.id(position)))
                return likeliest_key(node_of(part.stored[position]));
        }
    }
    return std::nullopt;
}

void Siblings::use_key(std::optional<Key> key, KeyUse use) {
    const auto text_of_key = [](const std::optional<Key>& any) { return any ? any->text() : ""; };
    const bool all_need_keys = id_counts_.size() == repeated_ids_.size() + id_counts_.count("");
    if (text_of_key(key) != text_of_key(key_) || (use != use_ && !all_need_keys)) is_indexed_ = false;
    key_ = std::move(key);
    use_ = use;
}

bool Siblings::has_id(std::string_view id) const {
    const auto found = id_counts_.find(id);
    return found != id_counts_.end() && found->second != 0;
}

void Siblings::count_id(const std::string& id, int change) {
    std::size_t& count = id_counts_[id];
    count += static_cast<std::size_t>(change);
    // The records that have this id get other labels.
    if (count > 1 && !id.empty() && repeated_ids_.insert(id).second) is_indexed_ = false;
}

void Siblings::note_change(const std::string& id, int count) {
    count_id(id, count);
    is_indexed_ = false;
}

void Siblings::index(const Node& parent) {
    if (std::exchange(is_indexed_, true)) return;
    entries_.clear();
    positions_.clear();
    for (std::size_t position = 0; position < parent.children.size(); ++position)
        with_child(parent.children, position, [&](const Node& record) { add_entry(record, position); });
}

void Siblings::add_entry(const Node& record, std::size_t position) {
    entries_[label(record)].push_back(positions_.size());
    positions_.push_back(position);
}

void Siblings::relabel(std::size_t position, const std::string& old_label, const Node& record) {
    const auto old = entries_.find(old_label);
    if (!is_indexed_ || old == entries_.end() || label(record) == old_label) return;
    std::erase_if(old->second, [&](std::size_t entry) { return positions_[entry] == position; });
    if (old->second.empty()) entries_.erase(old);
    add_entry(record, position);
}

void Siblings::will_splice(const Node& parent, std::span<const Splice> changes) {
    // How far the records before each change shift, and then those after the last. They may wrap around.
    std::vector<std::size_t> shifts{0};
    for (const Splice& change : changes) {
        shifts.push_back(shifts.back() + change.added.size() - change.removed);
        if (parent.type() != Type::list) continue;
        if (change.removed != 0) count_id(std::string(Peeks(parent).id(change.position)), -1);
        for (const Node& record : change.added) count_id(record.id, 1);
    }
    if (!is_indexed_ || changes.empty()) return;
    if (changes[0].position != parent.children.size()) {
        for (std::size_t& position : positions_) {
            const auto later = std::ranges::upper_bound(changes, position, {}, &Splice::position);
            position += shifts[static_cast<std::size_t>(later - changes.begin())];
        }
    }
    for (std::size_t index = 0; index < changes.size(); ++index) {
        std::size_t position = changes[index].position + shifts[index];
        for (const Node& record : changes[index].added) {
            add_entry(record, position);
            ++position;
        }
    }
}

std::optional<std::string> Siblings::key_label(const Node& record) const {
    if (!key_ || record.type() != Type::list || (use_ != KeyUse::for_all && !needs_key(record.id))) return std::nullopt;
    return label_text(key_value(record, *key_));
}

std::string Siblings::label(const Node& record) const {
    if (std::optional<std::string> by_key = key_label(record)) return std::move(*by_key);
    return record.id.empty() ? label_text(stored_cell(record)).value_or("") : std::string(record.id);
}

std::vector<std::size_t> Siblings::find(const std::string& label) const {
    std::vector<std::size_t> found;
    if (const auto entries = entries_.find(label); entries != entries_.end()) {
        for (const std::size_t entry : entries->second) found.push_back(positions_[entry]);
    }
    std::ranges::sort(found);
    return found;
}

std::vector<std::size_t> Siblings::find_two(const Node& parent, const std::string& label, std::string_view id) const {
    std::vector<std::size_t> found;
    const auto entries = entries_.find(label);
    if (entries == entries_.end()) return found;
    for (const std::size_t entry : entries->second) {
        if (Peeks(parent).id(positions_[entry]) == id) found.push_back(positions_[entry]);
        if (found.size() == 2) break;
    }
    return found;
}

std::string Siblings::nearest(std::string_view typed, std::size_t most_edits) const {
    if (entries_.size() > most_compared_labels) return {};
    std::vector<std::string_view> labels;
    labels.reserve(entries_.size());
    for (const auto& [label, entries] : entries_) labels.emplace_back(label);
    std::ranges::sort(labels);
    core::NearestName nearest(typed, most_edits);
    for (const std::string_view label : labels) nearest.offer(label);
    return std::string(nearest.name());
}

} // namespace cairn::edit
