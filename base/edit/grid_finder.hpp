#pragma once

#include "edit/rule_set.hpp"

namespace cairn::edit {

/// Follows a writer through a stream's lists and arrays, and tells which of them are grids.
class GridFinder {
public:
    /// Null if the rules have no grids.
    static std::unique_ptr<GridFinder> make(const Rules& rules, View root) {
        auto finder = std::make_unique<GridFinder>(rules, Cell({Type::list, root.bytes()}));
        return finder->rules_.has_grids() ? std::move(finder) : nullptr;
    }

    GridFinder(const Rules& rules, const Cell& root) : rules_(rules), open_{{root, rules_.root(root)}} {}

    /// Returns the child's width, or 0 if it is no grid. The value must last until `leave`.
    std::size_t enter(std::string_view id, const Value& value) {
        const Cell cell(value);
        RuleCursor rules = open_.back().rules.child(id, cell);
        std::optional<std::size_t> width;
        for (auto holder = open_.rbegin(); rules.width() != nullptr && !width && holder != open_.rend(); ++holder)
            width = rules.width()->in(holder->cell);
        open_.push_back({cell, std::move(rules)});
        return width.value_or(0);
    }
    void leave() { open_.pop_back(); }

private:
    struct Open {
        Cell cell;
        RuleCursor rules;
    };

    RuleSet rules_;
    std::vector<Open> open_;
};

} // namespace cairn::edit
