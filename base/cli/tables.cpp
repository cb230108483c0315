#include "cli/tables.hpp"

#include "cli/change_printer.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"

namespace cairn::cli {
namespace {

bool has_workbook_name(const std::string& file) {
    return has_ending(file, ".xlsx") || has_ending(file, ".xls") || has_ending(file, ".ods");
}

bool names_a_workbook(const Convert& command) {
    if (has_workbook_name(command.output) && command.form.empty()) return true;
    return has_workbook_name(command.input) && !is_folder(command.input) && !is_known_to_be_data(command.input);
}

std::string key_of(const TableOptions& table) {
    std::string key;
    for (const std::string& column : table.keys) key += (key.empty() ? "" : ",") + column;
    return key;
}

void print_for_terminal(std::string_view table) {
    for (std::size_t end = table.find("\r\n"); end != std::string_view::npos; end = table.find("\r\n")) {
        print_value(table.substr(0, end));
        table.remove_prefix(end + 2);
    }
}

} // namespace

bool is_table_input(const std::string& file) {
    // Excel gives UTF-16 with tabs the ending .txt.
    return is_table_file(file) || (has_ending(file, ".txt") && !is_folder(file) && !is_data_file(file));
}

bool writes_table(const Convert& command) {
    return command.form == "csv" || (command.form.empty() && is_table(command.output, {}));
}

std::optional<std::string> misuse_of_table_options(const Convert& command) {
    const TableOptions& table = command.table;
    const bool has_table = reads_table(command) || writes_table(command);
    if (names_a_workbook(command)) return "a workbook is neither read nor written; use a file that ends in .csv";
    if (has_table && is_folder(command.input)) return "a table is one file, and IN is a folder";
    if (reads_table(command) && writes_table(command)) return "only one of IN and OUT can be a table";
    const bool may_read_table = reads_table(command) || is_folder(command.input);
    if (!has_table && !may_read_table && !(table.path + table.delimiter + table.decimal_mark + key_of(table)).empty())
        return "--path, --key, --delimiter and --decimal are for a table; name it .csv, or give --from csv or --to csv";
    if (!may_read_table &&
        (table.header_row != 0 || !table.skipped_columns.empty() || !table.quotes.empty() || table.as_typed))
        return "--header-row, --skip-column, --quotes and --as-typed are for reading a table; name IN .csv, or give "
               "--from csv";
    if (table.merges && !reads_table(command))
        return "--merge is for reading a table; name IN .csv, or give --from csv";
    if (table.has_no_digests && !writes_table(command)) return "--no-digests is for writing a table";
    if (table.merges && (command.output == standard_stream || !command.form.empty()))
        return "--merge changes the file OUT, and keeps its form";
    if (writes_table(command) && (command.classic || command.checksum))
        return "a table has no classic form and no checksum";
    return std::nullopt;
}

CsvOptions table_options(const Convert& command, const Schema* schema, const Rules* rules) {
    const TableOptions& table = command.table;
    CsvOptions options{.path = table.path,
                       .schema = schema,
                       .header_row = table.header_row,
                       .skipped_columns = table.skipped_columns,
                       .notices = tell,
                       .encoding = command.encoding,
                       .as_typed = table.as_typed,
                       .rules = rules,
                       .key = key_of(table),
                       .added_columns = table.added_columns,
                       .digests = !table.has_no_digests};
    if (!table.delimiter.empty()) options.delimiter = table.delimiter == "tab" ? '\t' : table.delimiter[0];
    if (!table.decimal_mark.empty()) options.decimal_mark = table.decimal_mark == "comma" ? ',' : '.';
    if (!table.quotes.empty())
        options.quotes = table.quotes == "csv" ? CsvOptions::Quotes::csv : CsvOptions::Quotes::text;
    if (!table.short_rows.empty())
        options.short_rows = table.short_rows == "keep" ? CsvOptions::ShortRows::keep : CsvOptions::ShortRows::empty;
    if (!table.winner.empty())
        options.winner = table.winner == "sheet" ? CsvOptions::Side::sheet : CsvOptions::Side::file;
    return options;
}

Result<Document> read_table_alone(const std::string& file, const CsvOptions& options) {
    return open_input(file)
        .and_then([&](const std::unique_ptr<ByteSource>& source) { return read_csv(*source, options); })
        .and_then([](Block block) { return Node::from(std::move(block)); })
        .transform([](Node root) { return Document{std::move(root)}; });
}

Result<Document> load_table_or_data(const std::string& file, const LoadOptions& options) {
    if (!is_table_file(file)) return load_input_document(file, options);
    const Result<std::optional<Schema>> schema = schema_for_either(file, std::string(standard_stream));
    if (!schema) return schema.error();
    const Result<Rules> rules = rules_for(file);
    if (!rules) return rules.error();
    return read_table_alone(file, {.schema = *schema ? &**schema : nullptr,
                                   .notices = options.notices,
                                   .encoding = options.encoding,
                                   .rules = &*rules})
        .transform_error([](const Error& error) {
            const bool names_an_option = error.cause().find(" --") != std::string::npos;
            return names_an_option ? error.with_cause(error.cause() + " (in cairn convert, or else mend the table)")
                                   : error;
        });
}

Status merge_table(const Convert& command, const CsvOptions& options) {
    const Schema* types = is_json_file(command.output) ? options.schema : nullptr;
    const Result<Document> before = load_document(command.output, {.notices = tell, .schema = types});
    if (!before) return before.error();
    Document after = *before;
    const Status merged = with_input(
        command.input, [&](ByteSource& source) { return merge_csv(after.root, after.form, source, {}, options); });
    if (!merged) return blame(command.output, merged);

    // A key of the project that matches nothing in this file is no reason to fail now.
    Result<std::vector<Change>> changes = diff(*before, after, *options.rules);
    if (!changes) changes = diff(*before, after);
    if (!changes) return blame(command.output, changes.error());
    if (!command.table.is_dry_run && (!changes->empty() || command.classic || command.checksum)) {
        const SaveOptions saving{.classic = command.classic,
                                 .checksum = command.checksum,
                                 .level = command.level,
                                 .notices = tell,
                                 .rules = options.rules,
                                 .schema = options.schema};
        if (Status saved = save_document(command.output, after, saving); !saved) return saved;
    }
    const ChangePrinter printer(after.form);
    for (const Change& change : *changes) printer.print_change(change);
    return {};
}

Status export_table(const Convert& command, const Document& document, const GuardOptions& options) {
    CsvOptions writing = options.table;
    writing.encoding.clear();
    if (!writing.delimiter && has_ending(command.output, ".tsv")) writing.delimiter = '\t';
    std::vector<Notice> notices;
    writing.notices = [&](const Notice& notice) { notices.push_back(notice); };
    MemorySink table;
    const Status written =
        document.root.to_block().and_then([&](const Block& block) { return write_csv(block.view(), table, writing); });
    if (!written) return blame(command.input, written);
    if (Status safe =
            guard(command.output, command.force, [&] { return check_export(command.output, document, options); });
        !safe)
        return safe;
    for (const Notice& notice : notices) tell(notice);
    if (command.output != standard_stream || !output_is_terminal())
        return write_output(command.output, table.bytes, source_name(command.input));
    print_for_terminal(text_of(table.bytes));
    return {};
}

} // namespace cairn::cli
