#include <cairn/detail/reserved_ids.hpp>
#include <cairn/guard.hpp>
#include <cairn/json.hpp>
#include <cairn/project_check.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"

#include <deque>

// The commands that make, compare and translate schemas.
namespace cairn::cli {
namespace {

/// Earlier output is JSON that names the same `$schema`.
Status check_json_schema_output(const std::string& file, Bytes text) {
    MemorySource source(text);
    const Result<Document> next = load_document(source);
    if (!next) return next.error();
    if (Status safe = check_replacement(file, *next, Form::json); !safe) return safe;
    const Result<Document> old = can_be_read_twice(file) ? load_document(file, {.notices = ignore_notices}) : next;
    const auto dialect_of = [](const Document& document) {
        return document.root.get<std::string>(detail::json_schema_id).value_or("");
    };
    if (!old || dialect_of(*old) == dialect_of(*next)) return {};
    return Error(ErrorCode::already_exists, "is no JSON Schema, and would be lost").with_file(file);
}

/// That of the one folder or file that was named, or else of the folder that holds the first.
std::string name_for_schema(const std::vector<std::string>& places) {
    const std::filesystem::path first = std::filesystem::absolute(path_of(places[0])).lexically_normal();
    const bool is_named_itself = places.size() == 1 || is_folder(places[0]);
    const std::string leaf = (is_named_itself ? FileName(first) : FileName(first).parent()).leaf();
    const std::string stem = leaf.substr(0, leaf.find('.'));
    return stem.empty() || places[0] == standard_stream ? "data" : stem;
}

/// It is no document of the others' kind.
bool is_schema(const Block& block) { return block.view().find("cairn_schema").has_value(); }

} // namespace

Exit run(const SchemaInfer& command) {
    const auto is_wanted = [](const std::string& file) {
        return !has_ending(file, ".patch") && is_table_or_data(file);
    };
    const FileList list(command.files, is_wanted, "without data");
    bool has_failed = list.has_failed;
    std::deque<Block> blocks;
    std::vector<View> documents;
    bool are_all_json = true;
    for (const std::string& file : list.files) {
        LoadReport found;
        const LoadOptions options{.report = &found, .notices = tell, .encoding = command.encoding};
        Result<Block> block =
            can_be_read_twice(file) ? load_source({file, list.folder_of(file)}, options) : load_input(file, options);
        if (!block) {
            say(block.error().message());
            has_failed = true;
        } else if (list.folder_of(file).empty() || !is_schema(*block)) {
            are_all_json = are_all_json && found.form == Form::json;
            documents.push_back(blocks.emplace_back(std::move(*block)).view());
        }
        show_percentage(documents.size(), list.files.size());
    }
    if (has_failed) return Exit::failure;
    const Form form = command.form == "json" || (command.form.empty() && are_all_json) ? Form::json : Form::xml;
    return report(infer_schema(documents, name_for_schema(command.files)).and_then([&](const Block& schema) {
        return save_output(std::string(standard_stream), schema.view(), {.form = form, .notices = ignore_notices});
    }));
}

Exit run(const SchemaCompare& command) {
    const Result<Schema> older = load_input_schema(command.older);
    if (!older) return wrong_usage(older.error().message());
    const Result<Schema> newer = load_input_schema(command.newer);
    if (!newer) return wrong_usage(newer.error().message());
    const Result<std::vector<BreakingChange>> changes = older->breaking_changes(*newer, tell);
    if (!changes) return wrong_usage(changes.error().message());
    for (const BreakingChange& change : *changes) print(change.message() + '\n');
    return changes->empty() ? Exit::success : Exit::failure;
}

Exit run(const SchemaJson& command) {
    const Result<Schema> schema = load_input_schema(command.schema);
    if (!schema) return wrong_usage(schema.error().message());
    const auto write = [&](ByteSink& sink) { return blame(command.schema, write_json_schema(*schema, sink)); };
    if (command.output == standard_stream) return report(with_output(write, escape_for_json));
    MemorySink text;
    const auto check = [&] { return check_json_schema_output(command.output, text.bytes); };
    return report(write(text).and_then([&] { return guard(command.output, command.force, check); }).and_then([&] {
        return write_output(command.output, text.bytes, source_name(command.schema));
    }));
}

} // namespace cairn::cli
