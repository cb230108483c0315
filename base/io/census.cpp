#include "io/census.hpp"

#include "stream/children.hpp"
#include "stream/types.hpp"

#include <algorithm>

namespace cairn::io {

Census::Census(View document, const std::optional<RecordPath>& map) {
    add({Type::list, document.bytes()}, root_, map ? std::optional(std::span(map->steps)) : std::nullopt);
}

void Census::add_column(const RecordPath& table, const RecordPath& column) {
    Tally* tally = &root_;
    for (const RecordPath::Step& step : table.steps) tally = &tally->children[step.id];
    tally = &tally->children[""];
    for (const RecordPath::Step& step : column.steps) tally = &tally->children[step.id];
}

bool Census::shares_a_record_with(const Census& other) const {
    return std::ranges::any_of(root_.children,
                               [&](const auto& child) { return other.root_.children.contains(child.first); });
}

std::optional<std::string> Census::first_lost_in(const Census& other, Rows rows) const {
    RecordPath path;
    return first_lost(root_, other.root_, rows, path);
}

void Census::add(const detail::Value& container, Tally& tally,
                 std::optional<std::span<const RecordPath::Step>> to_map) {
    const bool is_map = to_map && to_map->empty();
    stream::for_each_child(container, [&](std::string_view id, std::size_t /*position*/, const detail::Value& child) {
        const std::string_view name = is_map && child.type == Type::list ? std::string_view() : id;
        auto found = tally.children.find(name);
        if (found == tally.children.end()) found = tally.children.emplace(name, Tally()).first;
        if (child.type == Type::list) ++found->second.lists;
        const bool is_on_the_way = to_map && !is_map && to_map->front().id == id;
        if (stream::is_container(child.type))
            add(child, found->second, is_on_the_way ? std::optional(to_map->subspan(1)) : std::nullopt);
        return true;
    });
}

std::optional<std::string> Census::first_lost(const Tally& own, const Tally& other, Rows rows, RecordPath& path) {
    for (const auto& [id, tally] : own.children) {
        const auto found = other.children.find(id);
        const bool lacks_rows =
            found == other.children.end() || (rows == Rows::count && found->second.lists < tally.lists);
        if (id.empty() && lacks_rows)
            return path == RecordPath{{{}}} || path.steps.empty() ? "rows" : "rows in " + path.pattern();
        path.steps.push_back({id});
        if (found == other.children.end()) return "a record " + path.pattern();
        if (std::optional<std::string> lost = first_lost(tally, found->second, rows, path)) return lost;
        path.steps.pop_back();
    }
    return std::nullopt;
}

} // namespace cairn::io
