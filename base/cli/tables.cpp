#include "cli/tables.hpp"

#include <cairn/csv.hpp>
#include <cairn/file_system.hpp>

#include "cli/data_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

namespace cairn::cli {
namespace {

bool has_table_name(const std::string& file) { return has_ending(file, ".csv") || has_ending(file, ".tsv"); }

bool has_workbook_name(const std::string& file) {
    return has_ending(file, ".xlsx") || has_ending(file, ".xls") || has_ending(file, ".ods");
}

bool names_a_workbook(const Convert& command) {
    if (has_workbook_name(command.output) && command.form.empty()) return true;
    return has_workbook_name(command.input) && !is_folder(command.input) && !is_known_to_be_data(command.input);
}

CsvOptions options_of(const Convert& command, const Schema* schema) {
    const TableOptions& table = command.table;
    CsvOptions options{.path = table.path,
                       .schema = schema,
                       .header_row = table.header_row,
                       .skipped_columns = table.skipped_columns,
                       .notices = tell};
    if (!table.delimiter.empty()) options.delimiter = table.delimiter == "tab" ? '\t' : table.delimiter[0];
    if (!table.decimal_mark.empty()) options.decimal_mark = table.decimal_mark == "comma" ? ',' : '.';
    return options;
}

/// Adds the pattern of each path in `node`, with `[]` for any position.
void add_patterns(const Node& node, RecordPath& path, std::set<std::string>& patterns) {
    for (const Node& child : node.children) {
        path.steps.push_back({child.id});
        patterns.insert(path.pattern());
        add_patterns(child, path, patterns);
        path.steps.pop_back();
    }
}

std::set<std::string> patterns_of(const Node& root) {
    std::set<std::string> patterns;
    // A table is an array in a root, where a JSON file may be the array itself.
    RecordPath path;
    if (root.type() == Type::array) path.steps.emplace_back();
    add_patterns(root, path, patterns);
    return patterns;
}

/// A forgotten --merge must lose nothing but rows.
Status check_can_replace(const std::string& file, const Node& table) {
    const auto refuse = [&](const std::string& reason) {
        return Error(ErrorCode::already_exists, reason + "; give --merge, or remove the file first").with_file(file);
    };
    if (file == standard_stream || native_file_system().info(file).value_or({}).size == 0) return {};
    XmlNotes notes;
    const Result<Document> old = load_document(file, {.notes = &notes, .notices = ignore_notices});
    if (!old) return refuse("can't be read, and would be lost");
    if (!notes.comments.empty()) return refuse("has comments, which would be lost");
    const std::set<std::string> before = patterns_of(old->root);
    const std::set<std::string> after = patterns_of(table);
    const auto lost = std::ranges::find_if(before, [&](const std::string& path) { return !after.contains(path); });
    return lost == before.end() ? Status() : refuse("has " + *lost + ", which the table lacks");
}

Result<Document> read_alone(const Convert& command, ByteSource& source, const CsvOptions& options) {
    Result<Node> table = read_csv(source, options).and_then([](Block block) { return Node::from(std::move(block)); });
    if (!table) return table.error();
    return check_can_replace(command.output, *table).transform([&] { return Document{std::move(*table)}; });
}

Result<Document> merge_into_output(const Convert& command, ByteSource& source, const CsvOptions& options) {
    const Schema* types = is_json_file(command.output) ? options.schema : nullptr;
    Result<Document> document = load_document(command.output, {.notices = tell, .schema = types});
    if (!document) return document;
    const Status merged = merge_csv(document->root, document->form, source, command.table.key, options);
    return merged ? std::move(document) : blame(command.output, merged).error();
}

/// A sheet that was saved after the data, and that isn't just this export, may hold edits that were never merged.
Status check_has_no_edits(const Convert& command, Bytes table) {
    if (command.input == standard_stream || command.output == standard_stream) return {};
    const FileInfo old = native_file_system().info(command.output).value_or({});
    if (old.kind != FileInfo::Kind::file || old.size == 0) return {};
    std::error_code unknown;
    if (last_write_time(path_of(command.output), unknown) < last_write_time(path_of(command.input), unknown)) return {};
    const Result<std::vector<std::byte>> sheet = read_input(command.output);
    if (!sheet) return sheet.error();
    if (std::ranges::equal(*sheet, table)) return {};
    return Error(ErrorCode::already_exists,
                 "is newer than " + command.input + ", so it may hold edits; merge it with --merge, or remove it first")
        .with_file(command.output);
}

void print_for_terminal(std::string_view table) {
    for (std::size_t end = table.find("\r\n"); end != std::string_view::npos; end = table.find("\r\n")) {
        print_value(table.substr(0, end));
        table.remove_prefix(end + 2);
    }
}

} // namespace

bool is_table_file(const std::string& file) {
    if (is_folder(file)) return false;
    if (has_table_name(file)) return !is_known_to_be_data(file);
    // Excel gives UTF-16 with tabs the ending .txt.
    return has_ending(file, ".txt") && !is_data_file(file);
}

bool writes_table(const Convert& command) {
    return command.form == "csv" || (command.form.empty() && has_table_name(command.output));
}

std::optional<std::string> misuse_of_table_options(const Convert& command) {
    const TableOptions& table = command.table;
    const bool has_table = reads_table(command) || writes_table(command);
    if (names_a_workbook(command)) return "a workbook is neither read nor written; use a file that ends in .csv";
    if (has_table && is_folder(command.input)) return "a table is one file, and IN is a folder";
    if (reads_table(command) && writes_table(command)) return "only one of IN and OUT can be a table";
    if (!has_table && !(table.path + table.delimiter + table.decimal_mark).empty())
        return "--path, --delimiter and --decimal are for a table; name it .csv, or give --from csv or --to csv";
    if (!reads_table(command) && (table.merges || table.header_row != 0 || !table.skipped_columns.empty()))
        return "--merge, --header-row and --skip-column are for reading a table; name IN .csv, or give --from csv";
    if (table.merges && (command.output == standard_stream || !command.form.empty()))
        return "--merge changes the file OUT, and keeps its form";
    if (writes_table(command) && (command.classic || command.checksum))
        return "a table has no classic form and no checksum";
    return std::nullopt;
}

Result<Document> import_table(const Convert& command, const Schema* schema) {
    CsvOptions options = options_of(command, schema);
    options.encoding = command.encoding;
    const auto read = command.table.merges ? merge_into_output : read_alone;
    return open_input(command.input).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return read(command, *source, options);
    });
}

Status export_table(const Convert& command, View document, const Schema* schema) {
    CsvOptions options = options_of(command, schema);
    if (!options.delimiter && has_ending(command.output, ".tsv")) options.delimiter = '\t';
    MemorySink table;
    if (Status written = write_csv(document, table, options); !written) return blame(command.input, written);
    if (Status unedited = check_has_no_edits(command, table.bytes); !unedited) return unedited;
    if (command.output != standard_stream || !output_is_terminal()) return write_output(command.output, table.bytes);
    print_for_terminal(text_of(table.bytes));
    return {};
}

} // namespace cairn::cli
