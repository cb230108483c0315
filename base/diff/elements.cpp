#include "diff/elements.hpp"

#include <cairn/detail/scalar.hpp>

#include "core/number_text.hpp"
#include "schema/identity.hpp"

namespace cairn::edit {
namespace {

/// Labels all the versions of a sequence alike.
class Labeller {
public:
    Labeller(std::vector<Elements>& versions, const RepeatedIds& repeated) : versions_(versions), repeated_(repeated) {}

    /// False if no element has the key.
    bool use_declared(const Key& key) {
        bool is_used = false;
        label([&](const Elements& elements, std::size_t index) {
            std::optional<Cell> value = elements.value_of(key, index);
            is_used = is_used || value.has_value();
            return value;
        });
        if (is_used) set_key(key, true);
        return is_used;
    }

    /// False unless each element that needs a key has this one, and it is unique.
    bool use_inferred(const Key& key) {
        bool is_complete = true;
        label([&](const Elements& elements, std::size_t index) -> std::optional<Cell> {
            if (!is_complete || !needs_key(elements, index)) return std::nullopt;
            std::optional<Cell> value = elements.value_of(key, index);
            is_complete = value || !has_fields(elements, index);
            return value;
        });
        const auto has_repeats = [](const Elements& elements) { return elements.labels.has_repeats(); };
        if (!is_complete || std::ranges::any_of(versions_, has_repeats)) return false;
        set_key(key, false);
        return true;
    }

    void use_ids() {
        label([](const Elements& /*elements*/, std::size_t /*index*/) { return std::optional<Cell>(); });
    }

    [[nodiscard]] std::vector<Key> candidates() const {
        for (const Elements& elements : versions_) {
            for (std::size_t index = 0; index < elements.size(); ++index) {
                if (needs_key(elements, index) && has_fields(elements, index))
                    return schema::identity_candidates(elements.fields(index));
            }
        }
        return {};
    }

private:
    [[nodiscard]] bool needs_key(const Elements& elements, std::size_t index) const {
        const std::string_view id = elements.id(index);
        return id.empty() || repeated_.contains(id);
    }

    static bool has_fields(const Elements& elements, std::size_t index) {
        return elements.is_group(index) || elements.cell(index).type() == Type::list;
    }

    /// Each way is exact where it succeeds, and costs more than the one before.
    template <class KeyValue>
    void label(KeyValue key_value) {
        if (!label_by_integers(key_value) && !label_by_hashes(key_value)) label_by_names(key_value);
    }

    /// False unless only anonymous elements get a label, and all their keys are integers.
    template <class KeyValue>
    bool label_by_integers(KeyValue& key_value) {
        for (Elements& elements : versions_) {
            std::vector<std::uint64_t> labels;
            for (std::size_t index = 0; index < elements.size(); ++index) {
                if (!elements.id(index).empty()) return false;
                const std::optional<Cell> value = key_value(elements, index);
                if (!value) continue;
                std::int64_t number = 0;
                if (!detail::read_scalar(value->value(), number)) return false;
                labels.resize(elements.size(), Labels::none);
                labels[index] = Labels::numbered(static_cast<std::uint64_t>(number));
                if (labels[index] == Labels::none) return false;
            }
            elements.labels = Labels(std::move(labels));
        }
        return true;
    }

    template <class KeyValue>
    void label_by_names(KeyValue& key_value) {
        std::map<std::string, std::uint64_t> known;
        for (Elements& elements : versions_) {
            std::vector<std::uint64_t> labels(elements.size(), Labels::none);
            for (std::size_t index = 0; index < elements.size(); ++index) {
                if (write_name(name_, elements, index, key_value))
                    labels[index] = known.try_emplace(name_, Labels::numbered(known.size())).first->second;
            }
            elements.labels = Labels(std::move(labels));
        }
    }

    /// False if a hash stands for two names, or for none.
    template <class KeyValue>
    bool label_by_hashes(KeyValue& key_value) {
        for (Elements& elements : versions_) {
            std::vector<std::uint64_t> labels;
            for (std::size_t index = 0; index < elements.size(); ++index) {
                if (!write_name(name_, elements, index, key_value)) continue;
                labels.resize(elements.size(), Labels::none);
                labels[index] = stream::mix(0, name_);
                if (labels[index] == Labels::none) return false;
                if (!fits_earlier_versions(elements, labels[index], key_value)) return false;
            }
            elements.labels = Labels(std::move(labels));
            if (elements.labels.has_repeats() && !are_repeats_true(elements, key_value)) return false;
        }
        return true;
    }

    /// Whether `name_` is what the label stands for in the versions before this one.
    template <class KeyValue>
    bool fits_earlier_versions(const Elements& elements, std::uint64_t label, KeyValue& key_value) {
        for (const Elements* earlier = versions_.data(); earlier != &elements; ++earlier) {
            const bool is_next = next_ < earlier->size() && earlier->labels[next_] == label;
            const std::size_t index = is_next ? next_ : earlier->labels.find(label);
            if (index == unmatched) continue;
            next_ = index + 1;
            write_name(other_name_, *earlier, index, key_value);
            return name_ == other_name_;
        }
        return true;
    }

    template <class KeyValue>
    bool are_repeats_true(const Elements& elements, KeyValue& key_value) {
        for (std::size_t index = 0; index < elements.size(); ++index) {
            if (elements.labels.is_unique(index) || !write_name(name_, elements, index, key_value)) continue;
            write_name(other_name_, elements, elements.labels.find(elements.labels[index]), key_value);
            if (name_ != other_name_) return false;
        }
        return true;
    }

    /// Sets `name` to the element's id and the identity of its key. False if it needs a key and has none.
    template <class KeyValue>
    bool write_name(std::string& name, const Elements& elements, std::size_t index, KeyValue& key_value) const {
        const std::optional<Cell> value = key_value(elements, index);
        if (!value && needs_key(elements, index)) return false;
        name = elements.id(index);
        name += '\0';
        if (value) schema::append_identity(name, *value);
        return true;
    }

    void set_key(const Key& key, bool is_declared) {
        for (Elements& elements : versions_) {
            elements.key = key;
            elements.is_key_declared = is_declared;
            const bool names_them = elements.size() != 0 && !elements.labels.has_repeats() && !elements.is_group(0);
            if (names_them) elements.item(0).name_by(key);
        }
    }

    std::vector<Elements>& versions_;
    const RepeatedIds& repeated_;
    /// These are kept only to spare allocations and searches. `next_` follows the element that was last found.
    std::string name_;
    std::string other_name_;
    std::size_t next_ = 0;
};

/// Whether it is a root's one anonymous array, which is how a saved sequence is stored.
bool is_a_whole_value(const Stretch& records) {
    return records.children->parent.parent() == nullptr && records.count == 1 && records[0].id().empty() &&
           records[0].type() == Type::array;
}

RepeatedIds repeated_ids_in(std::span<const Stretch> versions) {
    RepeatedIds repeated;
    for (const Stretch& records : versions) {
        if (records.children->parent.type() == Type::list) repeated.add_version(records.cells());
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
    Labeller labeller(versions, repeated);
    if (std::ranges::all_of(records, is_a_whole_value)) {
        for (Elements& version : versions) version.labels = Labels({Labels::numbered(0)});
        return;
    }
    if (const Key* key = records[0].children->rules.key(); key != nullptr && labeller.use_declared(*key)) return;
    for (const Key& key : labeller.candidates()) {
        if (labeller.use_inferred(key)) return;
    }
    labeller.use_ids();
}

Sequences Sequences::of_groups(std::span<const Stretch> records) {
    Sequences inner;
    for (const Stretch& version : records) inner.versions.emplace_back(version, RepeatedIds());
    const RepeatedIds repeated = repeated_ids_in(records);
    Labeller(inner.versions, repeated).use_ids();
    return inner;
}

} // namespace cairn::edit
