#pragma once

#include <cairn/schema.hpp>

#include "schema/cursor.hpp"

namespace cairn::schema {

/// The parts of `PLACE=VALUE`. `wanted` describes that form for the error.
Result<std::pair<std::string, std::string>> split_rule(std::string_view text, const char* wanted);

/// `Rules`, made ready for a cursor to follow.
class RuleSet {
public:
    explicit RuleSet(const Rules& rules);
    RuleSet(const RuleSet&) = delete;
    RuleSet& operator=(const RuleSet&) = delete;

    /// The cursor borrows the document and these rules.
    [[nodiscard]] Cursor root(View document, const Limits& limits) const;
    /// The schema that the rules came from, if any.
    [[nodiscard]] std::optional<Schema> schema() const;
    /// Those of all grids.
    [[nodiscard]] std::vector<GridWidth> widths() const;

private:
    std::vector<NamedRule> named_;
    std::shared_ptr<const Model> model_;
};

} // namespace cairn::schema
