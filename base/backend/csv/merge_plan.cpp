#include "backend/csv/merge_plan.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "backend/csv/mangling.hpp"
#include "core/text.hpp"

namespace cairn::csv {
namespace {

using Side = CsvOptions::Side;

/// So many outdated cells get a notice each.
constexpr std::size_t most_named = 10;

enum class CellState : std::uint8_t {
    same,     ///< The cell shows the file's value.
    edited,   ///< Only the sheet has changed.
    outdated, ///< Only the file has changed.
    gone,     ///< Both have removed the value.
    conflict,
};

bool is_empty(const Node* value) { return value == nullptr || cell_text_of(*value).empty(); }

std::string quoted_value(const Node* value) { return is_empty(value) ? "empty" : core::quoted(cell_text_of(*value)); }

/// Which sides have changed the cells at and below a field.
struct Changes {
    std::vector<std::size_t> edited{};
    bool is_outdated = false;
};

/// Some cells mean something only together: the parts of an array's element, which may have moved, and the fields of
/// a variant whose type has changed. Edits there conflict with any change that the file has made there.
Changes mark_linked_conflicts(const Field& field, bool is_row, std::vector<CellState>& states) {
    Changes changes;
    if (field.column && states[*field.column] == CellState::edited) changes.edited.push_back(*field.column);
    changes.is_outdated = field.column && states[*field.column] == CellState::outdated;
    for (const Field& inner : field.fields) {
        const Changes below = mark_linked_conflicts(inner, false, states);
        changes.edited.insert(changes.edited.end(), below.edited.begin(), below.edited.end());
        changes.is_outdated = changes.is_outdated || below.is_outdated;
    }
    // Where the file has shifted an array, the element that the sheet has removed may still be there.
    for (const Field& inner : field.fields) {
        if (changes.is_outdated && inner.step.id.empty() && inner.column && states[*inner.column] == CellState::gone)
            states[*inner.column] = CellState::conflict;
    }
    const bool has_new_type = std::ranges::any_of(field.fields, [&](const Field& inner) {
        return inner.is_tag && inner.column && states[*inner.column] != CellState::same;
    });
    const bool is_element = !is_row && field.step.id.empty();
    if (changes.is_outdated && (has_new_type || is_element)) {
        for (const std::size_t column : changes.edited) states[column] = CellState::conflict;
    }
    return changes;
}

class Planner {
public:
    Planner(const MergeInput& input, const Node* typed)
        : input_(input), typed_(typed), mangling_(input.table.sheet, input.columns),
          has_digests_(!input.table.sheet.digest_columns.empty()) {}

    Result<MergePlan> plan(Matching matching) && {
        plan_.kept = matching.kept;
        plan_.notices = std::move(matching.notices);
        for (const RowMatch& match : matching.rows) {
            if (match.kind == RowMatch::Kind::matched) {
                if (Status compared = compare_row(match); !compared) return compared.error();
            } else if (match.kind == RowMatch::Kind::gone) {
                settle_gone(match, matching.key.front()->column());
            } else {
                add(*match.row);
            }
        }
        const auto added = std::ranges::count_if(plan_.edits, [](const RowEdit& edit) { return !edit.element; });
        const std::string key = name_of(matching.key);
        note("rows that are added, as no element has their " + key, static_cast<std::size_t>(added));
        note("elements that are kept, though no row has their " + key, plan_.kept);
        note("further cells and rows where the file keeps its later changes",
             plan_.outdated - std::min(plan_.outdated, most_named));
        return std::move(plan_);
    }

private:
    void add(const Row& row) {
        RowEdit edit{&row, std::nullopt, row};
        for (const Leaf& leaf : input_.leaves) {
            if (row.is_filled(leaf.column())) edit.edited.push_back(leaf.column());
        }
        plan_.edits.push_back(std::move(edit));
    }

    void settle_gone(const RowMatch& match, std::size_t key_column) {
        if (!match.exported.has_edits() || input_.options.winner == Side::file) {
            note_outdated(*match.row, key_column, "the file no longer has this row's element, which isn't added again");
        } else if (input_.options.winner == Side::sheet) {
            add(*match.row);
        } else {
            plan_.conflicts.push_back(match.row->error(key_column, ErrorCode::ambiguous,
                                                       "this row was edited, but the file no longer has its element"));
        }
    }

    Status compare_row(const RowMatch& match) {
        const Row& row = *match.row;
        const std::vector<Held> held = input_.held_by(input_.elements.children[match.element]);
        const std::vector<Held> typed =
            typed_ != nullptr ? input_.held_by(typed_->children[match.element]) : std::vector<Held>();
        std::vector<CellState> states(held.size(), CellState::same);
        for (const Leaf& leaf : input_.leaves) {
            const std::size_t column = leaf.column();
            const Result<CellState> state =
                compare_cell(match, leaf, held[column], typed.empty() ? held[column] : typed[column]);
            if (!state) return state.error();
            states[column] = *state;
        }
        mark_linked_conflicts(input_.table.fields, true, states);

        RowEdit edit{&row, match.element};
        for (const Leaf& leaf : input_.leaves) {
            const std::size_t column = leaf.column();
            const bool is_conflict = states[column] == CellState::conflict;
            if (is_conflict && !input_.options.winner)
                plan_.conflicts.push_back(conflict_at(match, column, held[column]));
            if (states[column] == CellState::edited || (is_conflict && input_.options.winner == Side::sheet))
                edit.edited.push_back(column);
            if (states[column] == CellState::outdated)
                note_outdated(row, column,
                              "is as it was exported, so the file keeps its later value, which is " +
                                  quoted_value(held[column].value));
        }
        if (edit.edited.empty()) return {};
        edit.cells = with_own_values(row, held, edit.edited);
        plan_.edits.push_back(std::move(edit));
        return {};
    }

    Result<CellState> compare_cell(const RowMatch& match, const Leaf& leaf, const Held& held, const Held& typed) {
        const Row& row = *match.row;
        const std::size_t column = leaf.column();
        const std::string& name = input_.exports.name_of(leaf);
        const CellDigests& exported = match.exported.digests[column];
        const bool file_has_changed = has_digests_ && digest_of(name, held.value) != exported.exact &&
                                      digest_of(name, typed.value) != exported.exact;
        if (has_digests_ && !match.exported.is_edited[column])
            return file_has_changed ? CellState::outdated : CellState::same;
        if (shows_value(row, leaf, held))
            return file_has_changed && held.value == nullptr ? CellState::gone : CellState::same;
        if (column >= row.cells.size()) {
            if (!input_.options.short_rows) {
                return row.error(column, ErrorCode::ambiguous,
                                 "is missing, as the row is short, and the file has " + quoted_value(held.value) +
                                     " there; settle it with --short-rows keep or --short-rows empty");
            }
            if (input_.options.short_rows == CsvOptions::ShortRows::keep) return CellState::same;
        }
        if (file_has_changed && !input_.options.as_typed &&
            shows_roughly(input_.columns, row, column, name, exported.rough))
            return CellState::outdated;
        if (held.value != nullptr && !input_.options.as_typed) {
            const Result<bool> is_shortened = mangling_.is_shortened(row, column, *held.value);
            if (!is_shortened) return is_shortened.error();
            if (*is_shortened) {
                plan_.notices.push_back(
                    row.notice(column, NoticeCode::inexact,
                               "only shows " + held.value->text() + " with fewer digits, so that stays"));
                return CellState::same;
            }
        }
        return file_has_changed ? CellState::conflict : CellState::edited;
    }

    bool shows_value(const Row& row, const Leaf& leaf, const Held& held) {
        if (!row.is_filled(leaf.column())) return is_empty(held.value);
        if (held.value == nullptr) return false;
        if (shows_digest(input_.columns, row, leaf.column(), leaf.name, digest_of(leaf.name, held.value))) return true;
        const Result<Node> value = input_.cells.read(row, *leaf.field, held.expected, held.value);
        return value && cell_text_of(*value) == cell_text_of(*held.value);
    }

    static Error conflict_at(const RowMatch& match, std::size_t column, const Held& held) {
        const Row& row = *match.row;
        const std::string cell = row.is_filled(column) ? core::quoted(unguarded(row.text(column))) : "empty";
        const char* cause =
            match.exported.is_added ? ", whose element has this row's key" : ", which has changed since the export";
        return row.error(column, ErrorCode::ambiguous,
                         "is " + cell + " here, but " + quoted_value(held.value) + " in the file" + cause);
    }

    static Row with_own_values(const Row& row, const std::vector<Held>& held, const std::vector<std::size_t>& edited) {
        Row cells = row;
        cells.cells.resize(held.size(), {{}, row.cells.back().line});
        for (std::size_t column = 0; column < held.size(); ++column) {
            if (std::ranges::binary_search(edited, column)) continue;
            const Node* value = held[column].value;
            cells.cells[column].text = is_empty(value) ? "" : guarded(cell_text_of(*value));
        }
        return cells;
    }

    void note_outdated(const Row& row, std::size_t column, const std::string& text) {
        ++plan_.outdated;
        if (plan_.outdated <= most_named) plan_.notices.push_back(row.notice(column, NoticeCode::unmatched, text));
    }

    void note(const std::string& text, std::size_t count) {
        if (count != 0) plan_.notices.push_back({NoticeCode::unmatched, text + ": " + std::to_string(count)});
    }

    const MergeInput& input_;
    const Node* typed_;
    ManglingDetector mangling_;
    bool has_digests_;
    MergePlan plan_;
};

} // namespace

Result<MergePlan> plan_merge(const MergeInput& input, const Node* typed) {
    return match_rows(input).and_then(
        [&](Matching matching) { return Planner(input, typed).plan(std::move(matching)); });
}

} // namespace cairn::csv
