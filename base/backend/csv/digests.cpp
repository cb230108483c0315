#include "backend/csv/digests.hpp"

#include "backend/csv/cell_text.hpp"
#include "backend/csv/columns.hpp"
#include "backend/csv/fields.hpp"
#include "backend/csv/mangling.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/types.hpp"

namespace cairn::csv {
namespace {

// A spreadsheet leaves such text alone. It has no digit, which dragging a cell would count up, and its case doesn't
// matter.
constexpr char cell_start = '~';
constexpr char empty_mark = '_';
constexpr char rough_mark = '.';
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::size_t letters_per_digest = 8;
constexpr Digest digest_count = 208'827'064'576; // 26 to the power of 8.
/// So many fit Excel's 32,767 characters.
constexpr std::size_t digests_per_cell = 1500;

Digest hash_of(std::string_view column, char kind, std::string_view text) {
    const std::array<char, 2> divider{'\0', kind};
    return core::hash(text, core::hash({divider.data(), divider.size()}, core::hash(column))) % digest_count;
}

Digest digest_of_column(std::string_view column) { return hash_of(column, 'c', {}); }

/// A spreadsheet may change the kind of a line break.
Digest digest_of_text(std::string_view column, std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n")) plain += text[at] == '\r' ? '\n' : text[at];
    }
    return hash_of(column, 't', plain);
}

/// By its significant digits and their exponent, so that 0.50 and 5e-1 are the same.
Digest digest_of_number(std::string_view column, std::string_view number) {
    const Decimal decimal = Decimal::of(number);
    const std::size_t end = decimal.digits.find_last_not_of('0');
    if (end == std::string::npos) return hash_of(column, 'n', "0");
    const std::int64_t exponent = decimal.exponent + static_cast<std::int64_t>(decimal.digits.size() - end - 1);
    const std::string sign = decimal.is_negative ? "-" : "";
    return hash_of(column, 'n', sign + decimal.digits.substr(0, end + 1) + 'e' + std::to_string(exponent));
}

Digest rough_digest_of(std::string_view column, std::string_view number) {
    const std::string digits = first_digits_of(number);
    return digits.empty() ? empty_cell : hash_of(column, 'r', digits);
}

std::uint64_t hash_values(const Node& node, std::uint64_t state) {
    state = core::hash(cell_text_of(node) + '\0', core::hash(node.id + '\0', state));
    for (const Node& child : node.children) state = hash_values(child, state);
    return state;
}

void append_letters(std::string& text, Digest digest) {
    for (std::size_t count = 0; count < letters_per_digest; ++count) {
        text += letters[digest % letters.size()];
        digest /= letters.size();
    }
}

bool skip_mark(std::string_view& text, char mark) {
    const bool is_there = text.starts_with(mark);
    if (is_there) text.remove_prefix(1);
    return is_there;
}

bool take_letters(std::string_view& text, Digest& digest) {
    if (text.size() < letters_per_digest) return false;
    digest = 0;
    for (std::size_t at = letters_per_digest; at > 0; --at) {
        const std::size_t value = letters.find(core::lower(text[at - 1]));
        if (value == std::string_view::npos) return false;
        digest = digest * letters.size() + value;
    }
    text.remove_prefix(letters_per_digest);
    return true;
}

struct DigestList {
    /// That of its export.
    Digest mark = empty_cell;
    std::vector<CellDigests> cells{};
};

std::optional<DigestList> parse_digests(std::string_view text) {
    text = core::trim(text);
    DigestList list;
    if (!skip_mark(text, cell_start) || !take_letters(text, list.mark)) return std::nullopt;
    while (!text.empty()) {
        CellDigests& cell = list.cells.emplace_back();
        if (skip_mark(text, empty_mark)) continue;
        if (!take_letters(text, cell.exact)) return std::nullopt;
        if (skip_mark(text, rough_mark) && !take_letters(text, cell.rough)) return std::nullopt;
    }
    return list;
}

Error damaged_digests(const Row& row, std::size_t column) {
    return row.error(
        column, ErrorCode::damaged,
        "its digests are damaged; undo that change, or delete the column to have every cell count as edited");
}

} // namespace

Digest digest_of(std::string_view column, const Node* value) {
    const std::string text = value != nullptr ? cell_text_of(*value) : "";
    if (text.empty()) return empty_cell;
    const std::optional<std::string> number = stream::is_number(value->type()) ? plain_number(text, '.') : std::nullopt;
    return number ? digest_of_number(column, *number) : digest_of_text(column, text);
}

CellDigests digests_of(std::string_view column, const Node* value) {
    const bool is_long = value != nullptr && is_long_fraction(*value);
    return {digest_of(column, value), is_long ? rough_digest_of(column, value->text()) : empty_cell};
}

bool shows_digest(const Columns& columns, const Row& row, std::size_t column, std::string_view path, Digest digest) {
    const std::string_view text = row.is_filled(column) ? unguarded(row.text(column)) : "";
    if (text.empty() || digest == empty_cell) return text.empty() && digest == empty_cell;
    if (digest_of_text(path, text) == digest) return true;
    if (const std::optional<bool> truth = truth_of(row.text(column)))
        return digest_of_text(path, *truth ? "TRUE" : "FALSE") == digest;
    const Result<std::optional<std::string>> number = columns.number_at(row, column);
    if (number) return *number && digest_of_number(path, **number) == digest;
    // The cell is such as 1,125. A spreadsheet shows that fraction so, but wouldn't add a zero at its end.
    const char mark = text.find('.') != std::string_view::npos ? '.' : ',';
    return !text.ends_with('0') && digest_of_number(path, plain_number(text, mark).value_or("0")) == digest;
}

bool shows_roughly(const Columns& columns, const Row& row, std::size_t column, std::string_view path, Digest rough) {
    if (rough == empty_cell || row.text(column).starts_with('\'')) return false;
    return rough_digest_of(path, columns.number_at(row, column).value_or(std::nullopt).value_or("")) == rough;
}

Digest mark_of_export(const Node& elements) {
    std::uint64_t state = core::hash_start;
    for (const Node& element : elements.children) state = hash_values(element, state);
    return state % digest_count;
}

bool records_only_empty_cells(std::string_view cell) {
    const std::optional<DigestList> list = parse_digests(cell);
    return list && std::ranges::all_of(list->cells, [](const CellDigests& each) { return each.exact == empty_cell; });
}

std::vector<std::string> digest_headers(Digest mark, std::span<const std::string> columns) {
    std::vector<CellDigests> digests;
    for (const std::string& column : columns) digests.push_back({digest_of_column(column)});
    std::vector<std::string> headers = digest_cells(mark, digests);
    for (std::string& header : headers) header.insert(0, digest_header_start);
    return headers;
}

std::vector<std::string> digest_cells(Digest mark, std::span<const CellDigests> digests) {
    std::vector<std::string> cells;
    for (std::size_t position = 0; position < digests.size(); ++position) {
        if (position % digests_per_cell == 0) append_letters(cells.emplace_back(1, cell_start), mark);
        std::string& text = cells.back();
        if (digests[position].exact == empty_cell) {
            text += empty_mark;
            continue;
        }
        append_letters(text, digests[position].exact);
        if (digests[position].rough == empty_cell) continue;
        text += rough_mark;
        append_letters(text, digests[position].rough);
    }
    return cells;
}

Result<DigestReader> DigestReader::of(const Sheet& sheet) {
    DigestReader reader(sheet);
    for (const std::size_t column : sheet.digest_columns) {
        const std::optional<DigestList> list =
            parse_digests(core::trim(sheet.header.text(column)).substr(digest_header_start.size()));
        if (!list) return damaged_digests(sheet.header, column);
        reader.mark_ = list->mark;
        reader.counts_.push_back(list->cells.size());
        for (const CellDigests& listed : list->cells) {
            const bool is_new = reader.positions_.emplace(listed.exact, reader.positions_.size()).second;
            if (!is_new) return damaged_digests(sheet.header, column);
        }
    }
    return reader;
}

std::optional<std::size_t> DigestReader::position_of(std::string_view path) const {
    const auto found = positions_.find(digest_of_column(path));
    return found != positions_.end() ? std::optional(found->second) : std::nullopt;
}

Result<std::vector<CellDigests>> DigestReader::read(const Row& row) const {
    std::vector<CellDigests> all;
    const std::vector<std::size_t>& columns = sheet_->digest_columns;
    if (std::ranges::none_of(columns, [&](std::size_t column) { return row.is_filled(column); })) return all;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const std::optional<DigestList> list = parse_digests(row.text(columns[index]));
        if (list && list->mark != mark_) return std::vector<CellDigests>();
        if (!list || list->cells.size() != counts_[index]) return damaged_digests(row, columns[index]);
        all.insert(all.end(), list->cells.begin(), list->cells.end());
    }
    return all;
}

} // namespace cairn::csv
