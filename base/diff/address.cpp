#include "diff/address.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "schema/identity.hpp"

namespace cairn::edit {

std::optional<Key> identity_key_of(const RecordRef& item) {
    if (item.type() != Type::list || item.cell().find(detail::reference_id)) return std::nullopt;
    if (const Key* key = item.declared_key()) return *key;
    std::vector<Key> candidates = schema::identity_candidates(Cells(item.cell()));
    return candidates.empty() ? std::nullopt : std::optional(std::move(candidates[0]));
}

std::optional<std::string> identity_by(const Key& key, const Cell& list) {
    const std::optional<Cell> value = key.in(list);
    return value ? std::optional(schema::identity_of(*value) + key.text()) : std::nullopt;
}

std::optional<std::string> identity_of(const RecordRef& item) {
    const std::optional<Key> key = identity_key_of(item);
    return key ? identity_by(*key, item.cell()) : std::nullopt;
}

Address Address::of(const RecordRef& item) {
    if (item.parent() == nullptr) return {};
    std::shared_ptr<const Address>& above = Stretch::of(item).branch->address;
    if (!above) above = std::make_shared<Address>(of(*item.parent()));
    const std::optional<std::string> identity = identity_of(item);
    const bool is_by_position = !identity && item.id().empty();
    // An id holds no NUL, and an identity starts with no digit.
    std::string name = std::string(item.id()) + '\0';
    name += is_by_position ? std::to_string(item.position()) : identity.value_or("");
    Address address;
    address.last_ = std::make_shared<const Step>(Step{above->last_, std::move(name)});
    address.is_stable_ = above->is_stable_ && !is_by_position;
    return address;
}

std::strong_ordering Address::operator<=>(const Address& other) const {
    const Step* own = last_.get();
    const Step* others = other.last_.get();
    for (; own != others && own != nullptr && others != nullptr; own = own->above.get(), others = others->above.get()) {
        if (own->name != others->name) return own->name <=> others->name;
    }
    return (own != nullptr) <=> (others != nullptr);
}

} // namespace cairn::edit
