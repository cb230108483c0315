#pragma once

#include "document/notes.hpp"

#include <unordered_set>

namespace cairn::edit {

/// The ids that repeat in any version of a list. Where they alternate, as in `id, position, id, position`, each round
/// of them is a *group*, which stands for one thing just as a list would.
class RepeatedIds {
public:
    /// The base comes first.
    void add_version(const Cells& records);

    [[nodiscard]] bool contains(std::string_view id) const { return repeated_.contains(id); }
    [[nodiscard]] bool has_groups() const { return !leaders_.empty(); }
    [[nodiscard]] bool starts_group(std::string_view id) const { return leaders_.contains(id); }
    /// A record that the base lacks may be a new field of the last group, so it counts as one.
    [[nodiscard]] bool continues_group(std::string_view id) const {
        return followers_.contains(id) || (!id.empty() && !contains(id) && !in_base_->contains(id));
    }
    /// Whether the versions disagree on where a group starts.
    [[nodiscard]] bool is_irregular() const;

private:
    std::optional<std::unordered_set<std::string_view>> in_base_;
    std::unordered_set<std::string_view> repeated_;
    std::unordered_set<std::string_view> leaders_;
    std::unordered_set<std::string_view> followers_;
};

} // namespace cairn::edit
