#pragma once

#include "edit/item.hpp"

// Knowing a record again in another version, without aligning all that lies above it.
namespace cairn::edit {

/// A hash of a key and of its value in the list. Nothing if the list lacks it.
std::optional<std::uint64_t> identity_by(const Key& key, const Cell& list);
/// The declared key, or else the likeliest identity field. A pointer has none of its own.
std::optional<Key> identity_key_of(const Item& item);
std::optional<std::uint64_t> identity_of(const Item& item);

Address address_of(const Item& item);

} // namespace cairn::edit
