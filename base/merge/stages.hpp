#pragma once

#include <cairn/schema.hpp>

#include "merge/merger.hpp"

// The stages that follow the `Merger`, in their order.
namespace cairn::edit {

/// Indexes the objects that each side put somewhere new. An object that one side moved and the other changed is then
/// merged at its new place. Any other that would be doubled, lost or brought back becomes a conflict.
void resolve_moves(Merger& merger, Piece& root, const Records& files, Side winner);

/// A part of that stage. It reports each addition that may be an object which its side took out of a conflict, or which
/// both sides removed. No identity shows that, so it goes by the data, and only ever refuses. Says whether there was
/// one.
bool report_lookalikes(Piece& root, Side winner);

/// Finds the mistakes against the rules that neither side had. It borrows the versions and the options.
class ResultCheck {
public:
    /// By their code and the ids in their path, as positions differ between the versions.
    using Mistakes = std::map<std::string, std::vector<Error>>;

    ResultCheck(const Versions<View>& versions, std::optional<Schema> schema, const MergeOptions& options)
        : versions_(versions), schema_(std::move(schema)), options_(options) {}

    [[nodiscard]] bool has_rules() const {
        return schema_ || !options_.rules.keys.empty() || !options_.rules.grids.empty();
    }
    /// `result` is what `root` gives with this winner. For each new mistake, the innermost list or array around it that
    /// both sides changed becomes a conflict. Says whether there was one.
    bool report_mistakes(View result, Piece& root, Side winner);

private:
    [[nodiscard]] Mistakes mistakes_in(View data) const;

    Versions<View> versions_;
    std::optional<Schema> schema_;
    const MergeOptions& options_;
    /// Those of the versions, once a result has any.
    std::optional<Versions<Mistakes>> known_;
};

/// The root's records and comments. Each conflict gets the records of `winner`, or markers as the options say.
Node build_result(const Piece& root, Side winner, const MergeOptions& options);

} // namespace cairn::edit
