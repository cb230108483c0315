#include <cairn/detail/reserved_ids.hpp>
#include <cairn/guard.hpp>
#include <cairn/json.hpp>
#include <cairn/project.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"

namespace cairn::cli {
namespace {

std::vector<Error> mistakes_in(const Schema& schema, const std::string& file, const LoadOptions& options) {
    if (has_ending(file, ".patch") || has_ending(file, ".zip")) {
        return {Error(ErrorCode::invalid,
                      "is a patch or an archive; check a mod with `cairn mods` or `cairn resolve --schema`")
                    .with_file(file)};
    }
    std::vector<Error> mistakes;
    const Status read =
        with_rewindable_input(file, [&](ByteSource& source) { mistakes = check_file(schema, source, options); });
    return read ? mistakes : std::vector{read.error()};
}

/// It fails where the project or its schema can't be used.
Result<std::vector<Error>> mistakes_by_project(const std::string& file, const LoadOptions& options) {
    const Result<Project> project = Project::find(file, options);
    if (!project) return project.error();
    if (file != standard_stream && project->covers(file)) return project->find_mistakes(file);
    const std::string cause = project->file().empty() ? "there is no " + std::string(Project::file_name) + " above it"
                                                      : "no pattern in " + project->file().text() + " matches it";
    return Error(ErrorCode::not_found, cause + "; add one, or give --schema").with_file(input_name(file));
}

/// A project file that can't be read counts as covering every file, so that its error is reported.
bool is_covered(const std::string& file) {
    const Result<Project> project = Project::find(file, {.notices = ignore_notices});
    return !project || project->covers(file);
}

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

} // namespace

Exit run(const Check& command) {
    const Result<std::optional<Schema>> named = load_named_schema(command.schema);
    if (!named) return wrong_usage(named.error().message());
    const std::optional<Schema>& schema = *named;
    LoadOptions options{.notices = tell, .encoding = command.encoding};
    if (command.assumes_current_version) options.missing_version = MissingVersion::current;

    const auto is_not_the_schema = [&](const std::string& file) {
        std::error_code unused;
        return !std::filesystem::equivalent(path_of(file), path_of(command.schema), unused);
    };
    const FileList list = schema ? FileList(command.files, is_not_the_schema, {})
                                 : FileList(command.files, is_covered, "that no pattern of a project file matches");
    bool has_mistakes = list.has_failed;
    for (const std::string& file : list.files) {
        const Result<std::vector<Error>> mistakes =
            schema ? mistakes_in(*schema, file, options) : mistakes_by_project(file, options);
        if (!mistakes) return wrong_usage(mistakes.error().message());
        for (const Error& mistake : *mistakes) print(mistake.message() + '\n');
        has_mistakes = has_mistakes || !mistakes->empty();
    }
    return has_mistakes ? Exit::failure : Exit::success;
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
