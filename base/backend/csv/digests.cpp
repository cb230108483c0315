#include "backend/csv/digests.hpp"

#include "backend/csv/cell_text.hpp"
#include "backend/csv/columns.hpp"
#include "backend/csv/fields.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/types.hpp"

namespace cairn::csv {
namespace {

// A spreadsheet leaves such text alone. It has no digit, which dragging a cell would count up, and its case doesn't
// matter.
constexpr char cell_start = '~';
constexpr char empty_mark = '_';
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::size_t letters_per_digest = 8;
constexpr Digest digest_count = 208'827'064'576; // 26 to the power of 8.
/// So many fit Excel's 32,767 characters.
constexpr std::size_t digests_per_cell = 4000;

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

void append_digest(std::string& text, Digest digest) {
    if (digest == empty_cell) {
        text += empty_mark;
        return;
    }
    for (std::size_t count = 0; count < letters_per_digest; ++count) {
        text += letters[digest % letters.size()];
        digest /= letters.size();
    }
}

/// Nothing unless the text is `cell_start` and whole digests.
std::optional<std::vector<Digest>> parse_digests(std::string_view text) {
    text = core::trim(text);
    if (!text.starts_with(cell_start)) return std::nullopt;
    text.remove_prefix(1);
    std::vector<Digest> digests;
    while (!text.empty()) {
        if (text.front() == empty_mark) {
            digests.push_back(empty_cell);
            text.remove_prefix(1);
            continue;
        }
        if (text.size() < letters_per_digest) return std::nullopt;
        Digest digest = 0;
        for (std::size_t at = letters_per_digest; at > 0; --at) {
            const std::size_t value = letters.find(core::lower(text[at - 1]));
            if (value == std::string_view::npos) return std::nullopt;
            digest = digest * letters.size() + value;
        }
        digests.push_back(digest);
        text.remove_prefix(letters_per_digest);
    }
    return digests;
}

Error damaged_digests(const Row& row, std::size_t column) {
    return row.error(
        column, ErrorCode::damaged,
        "its digests are damaged; undo that change, or delete the column to have every cell count as edited");
}

} // namespace

Digest digest_of(std::string_view column, const Node& value) {
    const std::string text = cell_text_of(value);
    const std::optional<std::string> number = stream::is_number(value.type()) ? plain_number(text, '.') : std::nullopt;
    return number ? digest_of_number(column, *number) : digest_of_text(column, text);
}

bool shows_digest(const Columns& columns, const Row& row, std::size_t column, std::string_view path, Digest digest) {
    if (!row.is_filled(column) || digest == empty_cell) return !row.is_filled(column) && digest == empty_cell;
    const std::string_view text = unguarded(row.text(column));
    if (digest_of_text(path, text) == digest) return true;
    if (const std::optional<bool> truth = truth_of(text))
        return digest_of_text(path, *truth ? "TRUE" : "FALSE") == digest;
    const Result<std::optional<std::string>> number = columns.number_at(row, column);
    if (number) return *number && digest_of_number(path, **number) == digest;
    // The cell is such as 1,125. A spreadsheet shows that fraction so, but wouldn't add a zero at its end.
    const char mark = text.find('.') != std::string_view::npos ? '.' : ',';
    return !text.ends_with('0') && digest_of_number(path, plain_number(text, mark).value_or("0")) == digest;
}

bool records_only_empty_cells(std::string_view cell) {
    return cell.starts_with(cell_start) && cell.find_first_not_of(empty_mark, 1) == std::string_view::npos;
}

std::vector<std::string> digest_headers(std::span<const std::string> columns) {
    std::vector<Digest> digests;
    for (const std::string& column : columns) digests.push_back(digest_of_column(column));
    std::vector<std::string> headers = digest_cells(digests);
    for (std::string& header : headers) header.insert(0, digest_header_start);
    return headers;
}

std::vector<std::string> digest_cells(std::span<const Digest> digests) {
    std::vector<std::string> cells;
    for (std::size_t position = 0; position < digests.size(); ++position) {
        if (position % digests_per_cell == 0) cells.emplace_back(1, cell_start);
        append_digest(cells.back(), digests[position]);
    }
    return cells;
}

Result<DigestReader> DigestReader::of(const Sheet& sheet) {
    DigestReader reader(sheet);
    for (const std::size_t column : sheet.digest_columns) {
        const std::optional<std::vector<Digest>> listed =
            parse_digests(core::trim(sheet.header.text(column)).substr(digest_header_start.size()));
        if (!listed) return damaged_digests(sheet.header, column);
        reader.counts_.push_back(listed->size());
        for (const Digest digest : *listed) {
            const bool is_new = reader.positions_.emplace(digest, reader.positions_.size()).second;
            if (!is_new) return damaged_digests(sheet.header, column);
        }
    }
    return reader;
}

std::optional<std::size_t> DigestReader::position_of(std::string_view path) const {
    const auto found = positions_.find(digest_of_column(path));
    return found != positions_.end() ? std::optional(found->second) : std::nullopt;
}

Result<std::vector<Digest>> DigestReader::read(const Row& row) const {
    std::vector<Digest> all;
    const std::vector<std::size_t>& columns = sheet_->digest_columns;
    if (std::ranges::none_of(columns, [&](std::size_t column) { return row.is_filled(column); })) return all;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const std::optional<std::vector<Digest>> some = parse_digests(row.text(columns[index]));
        if (!some || some->size() != counts_[index]) return damaged_digests(row, columns[index]);
        all.insert(all.end(), some->begin(), some->end());
    }
    return all;
}

} // namespace cairn::csv
