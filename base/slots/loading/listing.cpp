#include "slots/loading/reading.hpp"

#include <algorithm>

// `SaveSlots::list` and `versions`.
namespace cairn::detail::slots {

namespace {

using Infos = std::vector<SlotInfo>;

SlotInfo unlisted_info(const std::string& id, const Error& error) {
    return {.id = {id}, .metadata = {.title = id}, .health = error};
}

Attempt<Infos> describe_heads(const Store& store, const History& history) {
    if (history.is_stale()) return try_again;
    Infos infos;
    for (const std::size_t head : history.lineage().heads()) {
        SlotInfo info = info_of(store, history, head, history.health(head));
        if (has_vanished(info.health)) return try_again;
        infos.push_back(std::move(info));
    }
    return infos;
}

/// None if the slot has gone meanwhile.
Result<Infos> list_slot(const Store& store, const Listing& slot) {
    if (Attempt<Infos> infos = describe_heads(store, History(store, slot))) return std::move(*infos);
    return with_retries(store, [&]() -> Attempt<Infos> {
        const Result<History> history = read_history(store, slot.id);
        return history ? describe_heads(store, *history) : history.error();
    });
}

Result<Infos> list(const Store& store) {
    const Result<Catalog> catalog = read_catalog(store);
    if (!catalog) return catalog.error();
    Infos infos;
    for (const Unlisted& slot : catalog->unlisted) infos.push_back(unlisted_info(slot.id, slot.error));
    for (const Listing& slot : catalog->slots) {
        Result<Infos> heads = list_slot(store, slot);
        if (heads) {
            std::ranges::move(*heads, std::back_inserter(infos));
        } else {
            infos.push_back(unlisted_info(slot.id, heads.error()));
        }
    }
    std::ranges::stable_sort(infos, std::greater(),
                             [](const SlotInfo& slot) { return std::tie(slot.metadata.saved_at, slot.id.folder); });
    return infos;
}

Attempt<Infos> list_versions(const Store& store, const SlotId& id) {
    const Result<History> history = read_history(store, id.folder);
    if (!history) return history.error();
    if (history->listing().backups_failure) return *history->listing().backups_failure;
    std::vector<std::size_t> order = history->versions_for(id);
    if (order.empty()) return store.no_such_slot(id);
    std::ranges::stable_partition(order, [&](std::size_t index) { return history->lineage().is_head(index); });
    Infos infos;
    for (const std::size_t index : order) {
        SlotInfo info = info_of(store, *history, index, history->health(index));
        if (!has_vanished(info.health)) infos.push_back(std::move(info));
        if (infos.empty()) return try_again;
    }
    return infos;
}

} // namespace

} // namespace cairn::detail::slots

namespace cairn {

Result<std::vector<SlotInfo>> SaveSlots::list() const { return detail::slots::list(store()); }

Result<std::vector<SlotInfo>> SaveSlots::versions(const SlotId& id) const {
    return detail::slots::with_retries(store(), [&] { return detail::slots::list_versions(store(), id); });
}

} // namespace cairn
