#pragma once

#include <cairn/view.hpp>

#include <vector>

// What tools need to know about a file's sequences, and can't see in its data.
namespace cairn {

class Schema;

namespace schema {
class RuleSet;
struct Model;
} // namespace schema

/// Names the field by which a sequence's elements are matched, wherever they stand.
struct KeyField {
    /// The sequence's id, or its whole path with `[]` for any position: `entities`, `zones[].entities`.
    std::string sequence;
    /// Its id, or a path of ids such as `info.id`.
    std::string field;
};

/// Declares a sequence to be rows of equal length.
struct Grid {
    /// As in `KeyField`.
    std::string sequence{};
    std::uint32_t width = 0;
    /// If not empty, the id of a number beside the sequence or above it, which holds the width.
    std::string width_field{};
};

/// The keys and the grids of one kind of file. `Schema::rules` gives those of a schema, and `Project::rules_for` those
/// of a file.
class CAIRN_API Rules {
public:
    /// A later one takes the place of an earlier one for the same sequence, and of a schema's.
    std::vector<KeyField> keys{};
    std::vector<Grid> grids{};

    /// Adds `SEQUENCE=FIELD`.
    Result<void> add_key(std::string_view text);
    /// Adds `SEQUENCE=WIDTH`, where the width is a number or a field.
    Result<void> add_grid(std::string_view text);

    /// Every mistake that `keys` and `grids` find: one that matches nothing, a repeated key, and a partial row.
    [[nodiscard]] std::vector<Error> find_mistakes(View data) const;

private:
    friend class Schema;
    friend class schema::RuleSet;

    std::shared_ptr<const schema::Model> model_;
};

} // namespace cairn
