#include "diff/repeated_ids.hpp"

#include <algorithm>
#include <unordered_map>

namespace cairn::edit {

void RepeatedIds::add_version(const Cells& records) {
    std::unordered_map<std::string_view, std::size_t> last;
    for (std::size_t position = 0; position < records.size(); ++position) {
        const std::string_view id = records.id(position);
        if (!id.empty() && !last.insert_or_assign(id, position).second) repeated_.insert(id);
    }
    if (!in_base_) {
        in_base_.emplace();
        for (const auto& [id, position] : last) in_base_->insert(id);
    }
    if (repeated_.empty()) return;
    // A section runs from an id's first record on, until none of the ids in it comes again.
    for (std::size_t first = 0, end = 0; first < records.size(); first = end) {
        const std::string_view leader = records.id(first);
        std::unordered_set<std::string_view> others;
        bool alternates = false;
        bool has_values = false;
        end = first + 1;
        for (std::size_t position = first; position < end; ++position) {
            const std::string_view id = records.id(position);
            if (id.empty()) continue;
            end = std::max(end, last[id] + 1);
            has_values = has_values || !records[position].is_container();
            if (id == leader) continue;
            others.insert(id);
            alternates = alternates || last[id] != position || !records[position].is_container();
        }
        // Lists of several kinds in any order each stand for themselves.
        if (!alternates || !has_values) continue;
        leaders_.insert(leader);
        followers_.merge(others);
    }
}

bool RepeatedIds::is_irregular() const {
    return std::ranges::any_of(leaders_, [&](std::string_view id) { return followers_.contains(id); });
}

} // namespace cairn::edit
