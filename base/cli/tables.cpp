#include "cli/tables.hpp"

#include <cairn/csv.hpp>

#include "cli/data_files.hpp"

namespace cairn::cli {
namespace {

bool has_table_name(const std::string& file) { return has_ending(file, ".csv") || has_ending(file, ".tsv"); }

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

/// Whether a document has more than one array and what leads to it.
bool holds_more_than_a_table(const BlockDocument& document) {
    if (!document.notes.comments.empty()) return true;
    for (View list = document.block.view();;) {
        const auto is_content = [](const Record& record) { return !record.id().starts_with('$'); };
        if (std::ranges::count_if(list, is_content) > 1) return true;
        const auto only = std::ranges::find_if(list, is_content);
        if (only == list.end() || (*only).type() != Type::list) return false;
        list = *(*only).as<View>();
    }
}

Result<BlockDocument> read_alone(const Convert& command, ByteSource& source, const CsvOptions& options) {
    if (command.output != standard_stream) {
        const Result<BlockDocument> old = load_block_document(command.output);
        if (old && holds_more_than_a_table(*old)) {
            return Error(ErrorCode::already_exists,
                         "holds more than a table, which would be lost; give --merge, or remove the file first")
                .with_file(command.output);
        }
    }
    return read_csv(source, options).transform([](Block block) { return BlockDocument{std::move(block)}; });
}

Result<BlockDocument> merge_into_output(const Convert& command, ByteSource& source, const CsvOptions& options) {
    Result<BlockDocument> document = load_input_document(command.output);
    if (!document) return document;
    Result<Node> root = Node::from(document->block.view(), {}, &document->notes);
    if (!root) return root.error();
    const Status merged = merge_csv(*root, document->form, source, command.table.key, options);
    if (!merged) return blame(command.output, merged).error();
    return root->to_block({}, &document->notes).transform([&](Block block) {
        document->block = std::move(block);
        return std::move(*document);
    });
}

void print_for_terminal(std::string_view table) {
    for (std::size_t end = table.find("\r\n"); end != std::string_view::npos; end = table.find("\r\n")) {
        print_value(table.substr(0, end));
        table.remove_prefix(end + 2);
    }
}

} // namespace

bool reads_table(const Convert& command) {
    // Excel gives UTF-16 with tabs the ending .txt.
    return command.input_form == "csv" || (!is_folder(command.input) && has_table_name(command.input)) ||
           (has_ending(command.input, ".txt") && !is_folder(command.input) && !is_data_file(command.input));
}

bool writes_table(const Convert& command) {
    return command.form == "csv" || (command.form.empty() && has_table_name(command.output));
}

std::optional<std::string> misuse_of_table_options(const Convert& command) {
    const TableOptions& table = command.table;
    const bool has_table = reads_table(command) || writes_table(command);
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

Result<BlockDocument> import_table(const Convert& command, const Schema* schema) {
    const CsvOptions options = options_of(command, schema);
    BlockDocument document;
    const auto read = [&](ByteSource& source) {
        return (command.table.merges ? merge_into_output(command, source, options)
                                     : read_alone(command, source, options))
            .transform([&](BlockDocument made) { document = std::move(made); });
    };
    return with_input(command.input, read).transform([&] { return std::move(document); });
}

Status export_table(const Convert& command, View document, const Schema* schema) {
    CsvOptions options = options_of(command, schema);
    if (!options.delimiter && has_ending(command.output, ".tsv")) options.delimiter = '\t';
    MemorySink table;
    if (Status written = write_csv(document, table, options); !written) return blame(command.input, written);
    if (command.output != standard_stream || !output_is_terminal()) return write_output(command.output, table.bytes);
    print_for_terminal(text_of(table.bytes));
    return {};
}

} // namespace cairn::cli
