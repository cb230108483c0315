#pragma once

#include "merge/piece.hpp"

namespace cairn::edit {

/// Finds the mistakes against the schema, the keys and the grids that a merge would bring in.
class ResultCheck {
public:
    ResultCheck(const Versions<View>& versions, std::optional<Schema> schema, const MergeOptions& options)
        : versions_(versions), schema_(std::move(schema)), options_(options) {}

    [[nodiscard]] bool has_rules() const {
        return schema_ || !options_.rules.keys.empty() || !options_.rules.grids.empty();
    }
    /// `result` is what `root` gives with this winner. For each new mistake, the innermost list or array around it that
    /// both sides changed becomes a conflict. Says whether there was one.
    bool report_mistakes(View result, Piece& root, Side winner);

private:
    /// By their code and the ids in their path, as positions differ between the versions.
    using Mistakes = std::map<std::string, std::vector<Error>>;

    [[nodiscard]] Mistakes mistakes_in(View data) const;

    Versions<View> versions_;
    std::optional<Schema> schema_;
    const MergeOptions& options_;
    std::optional<Versions<Mistakes>> known_;
};

} // namespace cairn::edit
