#include "backend/csv/keys.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "core/text.hpp"

namespace cairn::csv {
namespace {

/// The field's own column, or those of its parts.
KeyColumns columns_of_field(std::span<const Leaf> leaves, std::string_view field) {
    const std::string exact = schema::Key(field).path().text();
    const std::string alike = folded(field);
    KeyColumns exact_matches;
    KeyColumns other_matches;
    for (const Leaf& leaf : leaves) {
        RecordPath start;
        for (const RecordPath::Step& step : leaf.path.steps) {
            start.steps.push_back(step);
            if (start.text() == exact) exact_matches.push_back(&leaf);
            if (folded(start.steps.size() == 1 ? step.id : start.text()) == alike) other_matches.push_back(&leaf);
        }
    }
    return exact_matches.empty() ? other_matches : exact_matches;
}

Result<KeyColumns> columns_named(std::span<const Leaf> leaves, std::string_view names) {
    KeyColumns key = columns_of_field(leaves, names);
    if (!key.empty()) return key;
    for (std::size_t start = 0; start <= names.size();) {
        const std::string_view name = names.substr(start, names.find(',', start) - start);
        const KeyColumns part = columns_of_field(leaves, core::trim(name));
        if (part.empty()) return Error(ErrorCode::incomplete, "has no column for the key " + core::quoted(name));
        key.insert(key.end(), part.begin(), part.end());
        start += name.size() + 1;
    }
    return key;
}

} // namespace

Result<std::vector<KeyColumns>> possible_keys(std::span<const Leaf> leaves, const TablePlace& place,
                                              std::string_view named) {
    std::string wanted(place.is_map ? detail::key_id : named);
    if (wanted.empty() && place.key) wanted = place.key->path().text();
    if (!wanted.empty())
        return columns_named(leaves, wanted).transform([](KeyColumns key) {
            return std::vector<KeyColumns>{std::move(key)};
        });

    std::map<std::string_view, KeyColumns> by_field;
    std::multimap<int, std::string_view> ranked;
    for (const Leaf& leaf : leaves) {
        const std::string& id = leaf.path.steps.front().id;
        if (detail::is_reserved(id)) continue;
        const std::optional<int> rank = schema::identity_rank(id, by_field.empty());
        if (rank && !by_field.contains(id)) ranked.emplace(*rank, id);
        by_field[id].push_back(&leaf);
    }
    if (ranked.empty())
        return Error(ErrorCode::incomplete, "has no column such as id, key or name; name the key with --key");
    std::vector<KeyColumns> keys;
    for (const auto& [rank, id] : ranked) keys.push_back(by_field[id]);
    return keys;
}

std::string name_of(const KeyColumns& key) {
    std::string names;
    for (const Leaf* leaf : key) names += (names.empty() ? "" : ",") + leaf->name;
    return names;
}

} // namespace cairn::csv
