#include "edit/identity.hpp"

#include <cairn/detail/reserved_ids.hpp>

namespace cairn::edit {

std::optional<std::uint64_t> identity_by(const Key& key, const Cell& list) {
    const std::optional<Cell> value = key.in(list);
    return value ? std::optional(stream::mix(hash_of_key(*value), key.text())) : std::nullopt;
}

std::optional<Key> identity_key_of(const Item& item) {
    if (item.type() != Type::list || item.cell().find(detail::reference_id)) return std::nullopt;
    if (const Key* key = item.declared_key()) return *key;
    std::vector<Key> candidates = identity_candidates(Cells(item.cell()));
    return candidates.empty() ? std::nullopt : std::optional(std::move(candidates[0]));
}

std::optional<std::uint64_t> identity_of(const Item& item) {
    const std::optional<Key> key = identity_key_of(item);
    return key ? identity_by(*key, item.cell()) : std::nullopt;
}

Address address_of(const Item& item) {
    if (item.parent() == nullptr) return {};
    std::optional<Address>& known = Stretch::of(item).children->address;
    if (!known) known = address_of(*item.parent());
    const Address above = *known;
    const std::optional<std::uint64_t> identity = identity_of(item);
    if (!identity && item.id().empty()) return {stream::mix(above.hash, item.position()), false};
    return {stream::mix(stream::mix(above.hash, identity.value_or(0)), item.id()), above.is_stable};
}

} // namespace cairn::edit
