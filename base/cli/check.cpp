#include <cairn/check.hpp>
#include <cairn/file_system.hpp>

#include "cli/commands.hpp"
#include "cli/file_tree.hpp"

namespace cairn::cli {
namespace {

/// Standard input is read whole, so that its lines can be found.
std::vector<Error> mistakes_in(const Schema& schema, const std::string& file, const LoadOptions& options) {
    if (file != standard_stream) return check_file(schema, file, options);
    std::vector<Error> mistakes;
    const Status read = with_input(file, [&](ByteSource& input) {
        return read_whole(input).transform([&](const std::vector<std::byte>& bytes) {
            MemorySource source(bytes, input.name());
            mistakes = check_file(schema, source, options);
        });
    });
    return read ? mistakes : std::vector{read.error()};
}

/// A folder's files, without the schema's own, or else the one file. It counts what it can't take in `failures`.
std::vector<std::string> files_in(const std::string& place, const std::string& schema, std::size_t& failures) {
    const Result<FileInfo> info = native_file_system().info(place);
    if (place == standard_stream || !info || info->kind != FileInfo::Kind::folder) return {place};
    const FileTree tree(place, FileTree::DotNames::skip);
    failures += tree.failures;
    std::vector<std::string> files;
    for (const FileName& name : tree.files) {
        const std::string file = (FileName(place) / name).text();
        if (std::error_code unused; !std::filesystem::equivalent(path_of(file), path_of(schema), unused))
            files.push_back(file);
    }
    if (files.empty() && tree.failures == 0) {
        say(place + ": has no files to check");
        ++failures;
    }
    return files;
}

Result<Schema> load_input_schema(const std::string& file) {
    if (file != standard_stream) return load_schema(file, {.notices = tell});
    return load_input(file, {.notices = tell}).and_then([](const Block& block) { return Schema::from(block.view()); });
}

} // namespace

Exit run(const Check& command) {
    const Result<Schema> schema = load_input_schema(command.schema);
    if (!schema) return wrong_usage(schema.error().message());
    LoadOptions options{.notices = tell};
    if (command.assumes_current_version) options.missing_version = MissingVersion::current;

    std::size_t failures = 0;
    for (const std::string& place : command.files) {
        for (const std::string& file : files_in(place, command.schema, failures)) {
            for (const Error& mistake : mistakes_in(*schema, file, options)) {
                print(mistake.message() + '\n');
                ++failures;
            }
        }
    }
    return failures == 0 ? Exit::success : Exit::failure;
}

Exit run(const SchemaCompare& command) {
    const Result<std::vector<BreakingChange>> changes =
        load_input_schema(command.older).and_then([&](const Schema& older) {
            return load_input_schema(command.newer).and_then([&](const Schema& newer) {
                return older.breaking_changes(newer, tell);
            });
        });
    if (!changes) return wrong_usage(changes.error().message());
    for (const BreakingChange& change : *changes) print(change.message() + '\n');
    return changes->empty() ? Exit::success : Exit::failure;
}

} // namespace cairn::cli
