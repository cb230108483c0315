#include "backend/csv/earlier_rows.hpp"

#include "backend/csv/cell_text.hpp"
#include "backend/csv/digests.hpp"
#include "backend/csv/keys.hpp"

namespace cairn::csv {

EarlierRows::EarlierRows(const Table& table)
    : sheet_(table.sheet), leaves_(leaves_of(table.fields)), columns_(sheet_, {.decimal_mark = table.decimal_mark}) {
    const Result<std::vector<KeyColumns>> keys = possible_keys(leaves_, table.place, {});
    if (!keys) return;
    for (const Leaf* leaf : keys->front()) key_.push_back(static_cast<std::size_t>(leaf - leaves_.data()));
    for (const Row& row : sheet_.rows) {
        std::vector<std::string> cells;
        cells.reserve(leaves_.size());
        for (const Leaf& leaf : leaves_) cells.emplace_back(row.text(leaf.column()));
        rows_.emplace(key_of(cells), &row);
    }
}

const Row* EarlierRows::find(const std::vector<std::string>& cells, std::size_t position) const {
    if (key_.empty()) return position < sheet_.rows.size() ? &sheet_.rows[position] : nullptr;
    const auto row = rows_.find(key_of(cells));
    return row != rows_.end() ? row->second : nullptr;
}

void EarlierRows::keep_spellings(const Row& row, const std::vector<Held>& held, std::vector<std::string>& cells) const {
    for (std::size_t position = 0; position < leaves_.size(); ++position) {
        const std::size_t column = leaves_[position].column();
        const Digest digest = digest_of({}, held[position].value);
        if (digest != empty_cell && shows_digest(columns_, row, column, {}, digest)) cells[position] = row.text(column);
    }
}

std::vector<std::string> EarlierRows::digests_in(const Row* row) const {
    std::vector<std::string> cells;
    if (key_.empty()) return cells;
    for (const std::size_t column : sheet_.digest_columns) cells.emplace_back(row != nullptr ? row->text(column) : "");
    return cells;
}

std::vector<std::string> EarlierRows::key_of(const std::vector<std::string>& cells) const {
    std::vector<std::string> key;
    key.reserve(key_.size());
    for (const std::size_t position : key_) key.emplace_back(unguarded(cells[position]));
    return key;
}

} // namespace cairn::csv
