#include "edit/moved_groups.hpp"

#include "edit/identity.hpp"

#include <set>

namespace cairn::edit {

std::optional<Item> find_disputed_group(std::span<const Item> keys, const Versions<Item>& roots) {
    if (keys.empty()) return std::nullopt;
    const auto fingerprint_of = [](const Item& key) { return Stretch::of(key).cells().fingerprint(); };
    using Holders = std::map<std::uint64_t, std::multiset<std::uint64_t>>;
    Holders wanted;
    for (const Item& key : keys) wanted[fingerprint_of(key)];

    Versions<Holders> holders = roots.map([&](const Item& root) {
        Holders found = wanted;
        for_each_container(root, [&](const Item& list) {
            const Cells records = list.type() == Type::list ? Cells(list.cell()) : Cells();
            for (std::size_t position = 0; position < records.size(); ++position) {
                if (records[position].is_container()) continue;
                const auto key = found.find(records.part(position, 1).fingerprint());
                if (key != found.end()) key->second.insert(address_of(list).hash);
            }
            return true;
        });
        return found;
    });
    for (const Item& key : keys) {
        const std::uint64_t name = fingerprint_of(key);
        const bool is_still_there =
            std::max(holders.ours[name].size(), holders.theirs[name].size()) >= holders.base[name].size();
        if (is_still_there && holders.ours[name] != holders.theirs[name]) return key;
    }
    return std::nullopt;
}

} // namespace cairn::edit
