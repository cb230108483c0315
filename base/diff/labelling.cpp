#include "diff/labelling.hpp"

#include <cairn/detail/scalar.hpp>

#include "schema/identity.hpp"

#include <map>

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
        if (is_used) set_key(key);
        return is_used;
    }

    /// False unless it is unique. One that is no identity must also be in each element that needs a key.
    bool use_inferred(const Key& key, Inference inference) {
        bool is_complete = true;
        label([&](const Elements& elements, std::size_t index) -> std::optional<Cell> {
            if (!is_complete || !needs_key(elements, index)) return std::nullopt;
            std::optional<Cell> value = elements.value_of(key, index);
            is_complete = value || inference == Inference::identities || !has_fields(elements, index);
            return value;
        });
        const auto has_repeats = [](const Elements& elements) { return elements.labels.has_repeats(); };
        if (!is_complete || std::ranges::any_of(versions_, has_repeats)) return false;
        set_key(key);
        return true;
    }

    void use_ids() {
        label([](const Elements& /*elements*/, std::size_t /*index*/) { return std::optional<Cell>(); });
    }

    void use_values() {
        label([](const Elements& elements, std::size_t index) { return std::optional(elements.cell(index)); });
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

    void set_key(const Key& key) {
        for (Elements& elements : versions_) {
            elements.key = key;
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

} // namespace

void label_by_keys(std::vector<Elements>& versions, const RepeatedIds& repeated, const Key* declared,
                   Inference inference) {
    Labeller labeller(versions, repeated);
    if (declared != nullptr && labeller.use_declared(*declared)) return;
    for (const Key& key : labeller.candidates()) {
        const bool is_allowed = inference == Inference::any_key || schema::is_identity_id(key.first_id());
        if (is_allowed && labeller.use_inferred(key, inference)) return;
    }
    labeller.use_ids();
}

void label_by_values(std::vector<Elements>& versions, const RepeatedIds& repeated) {
    Labeller(versions, repeated).use_values();
}

void label_by_ids(std::vector<Elements>& versions, const RepeatedIds& repeated) {
    Labeller(versions, repeated).use_ids();
}

} // namespace cairn::edit
