#include <cairn/file_system.hpp>
#include <cairn/xml_notes.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"
#include "cli/file_tree.hpp"
#include "cli/inside_slot.hpp"
#include "cli/tables.hpp"

#include <array>

namespace cairn::cli {
namespace {

/// The schema that was named. Without one it is the project's, if IN or OUT is JSON or a table, as those lack types.
Result<std::optional<Schema>> schema_for(const Convert& command, const std::optional<Schema>& named) {
    const bool lacks_types = reads_table(command) || writes_table(command) ||
                             output_form(command.form, command.output) == Form::json || is_json_file(command.input);
    if (named || !lacks_types) return named;
    return writes_table(command) ? schema_for_either(command.input, command.output)
                                 : schema_for_either(command.output, command.input);
}

/// The project's keys and grids, where they matter. Those of the data file come before those of a table.
Result<Rules> rules_for_files(const Convert& command) {
    if (writes_table(command)) return rules_for_either(command.input, command.output);
    const bool is_needed = reads_table(command) || output_form(command.form, command.output) == Form::xml;
    return is_needed ? rules_for_either(command.output, command.input) : Rules();
}

bool is_in_place(const Convert& command) {
    std::error_code missing;
    return command.input != standard_stream &&
           std::filesystem::equivalent(path_of(command.input), path_of(command.output), missing);
}

Status save_converted(const Convert& command, const Document& document, const GuardOptions& options) {
    const Form form = output_form(command.form, command.output);
    const Status safe = guard(command.output, command.force,
                              [&] { return check_replacement(command.output, document, form, options); });
    if (!safe) return safe;
    const FileName source = source_name(command.input);
    return save_document(command.output, document,
                         {.form = form,
                          .classic = command.classic,
                          .checksum = command.checksum,
                          .level = command.level,
                          .notices = options.table.notices,
                          .rules = options.table.rules,
                          .schema = options.table.schema,
                          .source = &source});
}

/// A converted file has its own checksum, whatever the original had.
Result<Document> load_original(const Convert& command, const Schema* schema) {
    const std::string& input = command.input;
    const bool is_current = command.assumes_current_version;
    if (is_current && schema == nullptr)
        return Error(ErrorCode::invalid, "--current-version needs a schema; give --schema")
            .with_file(input_name(input));
    const LoadOptions options{.notices = tell,
                              .missing_version = is_current ? MissingVersion::current : MissingVersion::oldest_if_saved,
                              .schema = schema,
                              .encoding = command.encoding};
    Result<Document> document = Document();
    if (schema == nullptr) {
        document = load_input_document(input, options);
    } else {
        // The lines of what doesn't fit the schema are found by reading the file again.
        const Status read =
            with_rewindable_input(input, [&](ByteSource& source) { document = load_document(source, options); });
        if (!read) return read.error();
    }
    if (!document) return document;
    document->has_checksum = false;
    // Another file gets the standard layout, and a file that is converted from an encoding must lose that.
    if (!is_in_place(command) || !command.encoding.empty()) document->layout = {};
    return document;
}

Status convert_file(const Convert& command, const std::optional<Schema>& named_schema, GuardOptions::Origin origin) {
    const Result<std::optional<Schema>> found = schema_for(command, named_schema);
    if (!found) return found.error();
    const Schema* schema = *found ? &**found : nullptr;
    const Result<Rules> rules = rules_for_files(command);
    if (!rules) return rules.error();
    GuardOptions options{is_in_place(command) ? GuardOptions::Origin::edit : origin,
                         table_options(command, schema, &*rules)};
    options.table.notices = tell;
    if (command.table.merges) return merge_table(command, options.table);

    CsvLayout layout;
    options.table.layout = &layout;
    const Result<Document> document =
        reads_table(command) ? read_table_alone(command.input, options.table) : load_original(command, schema);
    if (!document) return document.error();
    return writes_table(command) ? export_table(command, *document, options)
                                 : save_converted(command, *document, options);
}

/// The file keeps its name, so its form is that of the whole folder.
Status convert_in_tree(const Convert& tree, const std::optional<Schema>& schema, const FileName& name) {
    Convert command = tree;
    command.input = (FileName(tree.input) / name).text();
    command.output = (FileName(tree.output) / name).text();
    if (is_table_file(command.input)) command.input_form = "csv";
    constexpr std::array names{"binary", "xml", "json"};
    command.form = names[static_cast<std::size_t>(output_form(tree.form, tree.output))];
    return convert_file(command, schema, GuardOptions::Origin::folder);
}

/// A file that isn't data must not take the place of one that is.
Status copy_other(const std::string& input, const std::string& output, bool force) {
    const Status safe = guard(output, force, [&]() -> Status {
        if (!is_known_to_be_data(output)) return {};
        return Error(ErrorCode::already_exists, "is a data file, and would become a copy of " + input)
            .with_file(output);
    });
    return safe.and_then([&] { return check_outside_slots(output); }).and_then([&] {
        return with_input(input, [&](ByteSource& source) { return copy_to_file(source, output, input); });
    });
}

Exit convert_tree(const Convert& command, const std::optional<Schema>& schema) {
    const Status made = check_outside_slots(command.output).and_then([&] { return make_folders(command.output); });
    if (!made) return report(made);
    const FileTree tree(command.input, FileTree::DotNames::skip);
    const bool takes_others = command.others != "fail";
    const bool copies_others = command.others == "copy";
    std::size_t converted = 0;
    std::size_t others = 0;
    std::size_t failed = tree.failures;
    for (std::size_t index = 0; index < tree.files.size(); ++index) {
        const FileName& name = tree.files[index];
        show_progress('[' + std::to_string(index + 1) + '/' + std::to_string(tree.files.size()) + "] " + name.text());
        const std::string input = (FileName(command.input) / name).text();
        const FileName output = FileName(command.output) / name;
        const bool is_other = takes_others && !is_table_or_data(input);
        Status status;
        if (!is_other || copies_others) {
            status = make_folders(output.parent()).and_then([&] {
                return is_other ? copy_other(input, output.text(), command.force)
                                : convert_in_tree(command, schema, name);
            });
        }
        if (!status) {
            say(status.error().message());
            ++failed;
        } else if (is_other) {
            ++others;
        } else {
            ++converted;
        }
    }
    std::string summary = std::to_string(converted) + " converted, ";
    if (takes_others) summary += std::to_string(others) + (copies_others ? " copied, " : " passed over, ");
    say(summary + std::to_string(failed) + " failed");
    return failed == 0 ? Exit::success : Exit::failure;
}

} // namespace

Exit run(Convert command) {
    if (command.input_form.empty() && is_table_input(command.input)) command.input_form = "csv";
    const bool is_tree = is_folder(command.input);
    if (!is_tree && command.others != "fail") return wrong_usage("--others is for a folder, and IN is none");
    if (const std::optional<std::string> misuse = misuse_of_table_options(command)) return wrong_usage(*misuse);
    const Result<std::optional<Schema>> named = load_named_schema(command.schema);
    if (!named) return wrong_usage(named.error().message());
    const std::optional<Schema>& schema = *named;
    if (!is_tree) {
        const bool names_the_form = command.table.merges || writes_table(command);
        const Status fits = names_the_form
                                ? Status()
                                : check_ending(command.form, output_form(command.form, command.output), command.output);
        if (!fits) return wrong_usage(fits.error().message());
        return report(convert_file(command, schema, GuardOptions::Origin::conversion));
    }
    if (command.output == standard_stream) return wrong_usage(command.input + " is a folder, so OUT must be one too");
    return convert_tree(command, schema);
}

} // namespace cairn::cli
