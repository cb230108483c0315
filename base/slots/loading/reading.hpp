#pragma once

#include "slots/versions/catalog.hpp"
#include "slots/versions/history.hpp"

// What listing, loading and salvaging share. Nothing here takes the lock.
namespace cairn::detail::slots {

/// A result, or `try_again` where a version has vanished under the reader.
template <class T>
using Attempt = std::optional<Result<T>>;
inline constexpr std::nullopt_t try_again = std::nullopt;

template <class Read>
auto with_retries(const Store& store, Read read) -> typename decltype(read())::value_type {
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        if (auto result = read()) return std::move(*result);
    }
    return keeps_changing(store);
}

template <class T>
bool has_vanished(const Result<T>& result) {
    return !result && result.error().code() == ErrorCode::not_found;
}

/// Call it before a load looks at its slot, so that what arrives meanwhile is new to the game.
void begin_load(const Store& store);

/// As `read_listing_to_load`, with the versions in order.
Result<History> read_history(const Store& store, const std::string& id);

/// The index in `history` of a version that `list` or `versions` gave.
Result<std::size_t> index_of(const Store& store, const History& history, const SlotInfo& version);

/// Describes a version, with `health` as its health.
SlotInfo info_of(const Store& store, const History& history, std::size_t index, const Status& health);

/// Gives a version to the game: it starts a play there, and tells of the slot's other saves.
Slot hand_out(const Store& store, const History& history, std::size_t index, Manifest manifest);

} // namespace cairn::detail::slots
