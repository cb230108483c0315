#include "backend/csv/cell_text.hpp"
#include "backend/csv/row_check.hpp"
#include "backend/csv/row_reader.hpp"
#include "core/text.hpp"

namespace cairn {
namespace csv {
namespace {

std::string_view without_spaces_around(std::string_view text) {
    text = core::trim(text);
    while (text.starts_with(no_break_space)) text = core::trim(text.substr(no_break_space.size()));
    while (text.ends_with(no_break_space)) text = core::trim(text.substr(0, text.size() - no_break_space.size()));
    return text;
}

/// Matches rows and elements by the text of their keys.
class TableMerger {
public:
    TableMerger(const Table& table, const TablePlace& place, Form form, const CsvOptions& options)
        : table_(table), place_(place), columns_(table.sheet, options), cells_(columns_, form) {}

    Status merge(Node& array, std::string_view key) {
        if (Status chosen = choose_key(key); !chosen) return chosen;
        for (std::size_t position = 0; position < array.children.size(); ++position) {
            if (const Node* value = array.children[position].find(key_path_))
                positions_.emplace(cell_text_of(*value), position);
        }
        for (const auto& [text, position] : positions_) keys_in_lower_case_.emplace(core::lower(text), text);
        const std::size_t old_count = array.children.size();
        for (const Row& row : table_.sheet.rows) {
            if (Status merged = merge_row(array, row); !merged) return merged;
        }
        const std::size_t added = array.children.size() - old_count;
        const std::size_t kept = array.children.size() - table_.sheet.rows.size();
        if (added != 0) note("rows that are added, as no element has their " + key_path_, added);
        if (kept != 0) note("elements that are kept, though no row has their " + key_path_, kept);
        return {};
    }

    std::vector<Notice>& notices() { return columns_.notices; }
    [[nodiscard]] const RowsByElement& rows() const { return rows_; }

private:
    Status choose_key(std::string_view key) {
        std::string wanted(key);
        if (wanted.empty() && place_.key != nullptr) wanted = place_.key->path().text();
        const auto missing = [&](const std::string& cause) {
            return Error(ErrorCode::not_found, cause).with_line(table_.sheet.header.cells.front().line);
        };
        if (!wanted.empty()) {
            if (find_key(table_.fields, {}, wanted)) return {};
            return missing("has no column for the key " + core::quoted(wanted));
        }
        for (const std::string_view usual : {"id", "key", "name"}) {
            if (find_key(table_.fields, {}, usual)) return {};
        }
        return missing("has no column named id, key or name; name the key with --key");
    }

    bool find_key(const Field& field, const RecordPath& path, std::string_view wanted) {
        if (field.column && folded(path.text()) == folded(wanted)) {
            key_ = &field;
            key_path_ = path.text();
            key_type_ = place_.row;
            for (const RecordPath::Step& step : path.steps) key_type_ = key_type_.child(step.id, step.index);
            return true;
        }
        return std::ranges::any_of(field.fields, [&](const Field& inner) {
            RecordPath longer = path;
            longer.steps.push_back(inner.step);
            return find_key(inner, longer, wanted);
        });
    }

    Status merge_row(Node& array, const Row& row) {
        const std::size_t column = *key_->column;
        if (!row.is_filled(column)) return row.error(column, ErrorCode::not_found, "the key is empty");
        const Result<std::string> key = key_of(row);
        if (!key) return key.error();
        if (const auto [earlier, is_new] = row_numbers_.emplace(*key, row.number); !is_new) {
            return row.error(column, ErrorCode::already_exists,
                             "row " + std::to_string(earlier->second) + " has the key " + core::quoted(*key) + " too");
        }
        RowReader reader(cells_, row);
        const auto [match, end] = positions_.equal_range(*key);
        rows_.emplace(match == end ? array.children.size() : match->second, &row);
        if (match == end) {
            note_other_case(row, *key);
            return reader.read(table_.fields, place_.row).transform([&](Node element) {
                array.children.push_back(std::move(element));
            });
        }
        if (std::next(match) == end) return reader.merge_into(array.children[match->second], table_.fields, place_.row);
        return row.error(column, ErrorCode::already_exists, "several elements have the key " + core::quoted(*key));
    }

    Result<std::string> key_of(const Row& row) {
        const std::string text(unguarded(row.text(*key_->column)));
        if (positions_.contains(text)) return text;
        Result<std::string> key = cells_.read(row, *key_, key_type_, nullptr).transform(cell_text_of);
        if (!key || positions_.contains(*key)) return key;
        const std::string trimmed(without_spaces_around(*key));
        if (!positions_.contains(trimmed)) return key;
        return row.error(*key_->column, ErrorCode::damaged,
                         "the key " + core::quoted(text) + " differs from " + core::quoted(trimmed) +
                             " only in spaces; remove them");
    }

    void note_other_case(const Row& row, const std::string& key) {
        const auto twin = keys_in_lower_case_.find(core::lower(key));
        if (twin == keys_in_lower_case_.end()) return;
        const std::string text = core::quoted(key) + " is added; did you mean " + core::quoted(twin->second) + '?';
        notices().push_back(row.notice(*key_->column, NoticeCode::unmatched, text));
    }

    void note(const std::string& text, std::size_t count) {
        notices().push_back({NoticeCode::unmatched, text + ": " + std::to_string(count)});
    }

    const Table& table_;
    const TablePlace& place_;
    Columns columns_;
    CellReader cells_;
    const Field* key_ = nullptr;
    std::string key_path_;
    schema::Cursor key_type_;
    std::multimap<std::string, std::size_t> positions_;
    std::map<std::string, std::string> keys_in_lower_case_;
    std::map<std::string, std::size_t> row_numbers_;
    RowsByElement rows_;
};

/// Without a schema, such a column may be a typo.
void note_new_fields(const Field& field, const Field& known, const Row& header, std::vector<Notice>& notices) {
    for (const Field& inner : field.fields) {
        if (const Field* found = known.find(inner.step)) {
            note_new_fields(inner, *found, header, notices);
        } else if (!inner.step.id.empty()) {
            const std::string text = "no element has the field " + core::quoted(inner.step.id) + ", so it is added";
            notices.push_back(header.notice(inner.first_column(), NoticeCode::unmatched, text));
        }
    }
}

Status merge_table(Node& root, const TablePlace& place, Form form, ByteSource& source, std::string_view key,
                   const CsvOptions& options) {
    Node merged = root;
    Node& array = *merged.find(place.path.text());
    Field known;
    for (const Node& element : array.children) known.add_paths_of(element);
    const Result<Table> table = read_table(source, place, known, options);
    if (!table) return table.error();
    TableMerger merger(*table, place, form, options);
    if (options.schema == nullptr && !array.children.empty())
        note_new_fields(table->fields, known, table->sheet.header, merger.notices());
    if (Status done = merger.merge(array, key); !done) return done;
    if (Status sound = check_rows(root, merged, form, *table, place, merger.rows(), options); !sound) return sound;
    root = std::move(merged);
    pass_on(std::move(merger.notices()), source.name(), options);
    return {};
}

} // namespace
} // namespace csv

Status merge_csv(Node& root, Form form, ByteSource& source, std::string_view key, const CsvOptions& options) {
    if (root.type() == Type::array) {
        Node holder;
        holder.children.push_back(root);
        CsvOptions inside = options;
        inside.path = csv::path_in_holder(options.path);
        return merge_csv(holder, form, source, key, inside).transform([&] { root = std::move(holder.children[0]); });
    }
    const Result<csv::TablePlace> place = csv::find_table(root, options);
    if (!place) return place.error();
    return csv::merge_table(root, *place, form, source, key, options).transform_error([&](const Error& error) {
        return error.with_file(source.name());
    });
}

} // namespace cairn
