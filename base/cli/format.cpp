#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"

#include <algorithm>

namespace cairn::cli {
namespace {

Status format_file(const std::string& file, bool only_checks) {
    const Result<std::vector<std::byte>> original = read_input(file);
    if (!original) return original.error();
    MemorySource source(*original, input_name(file));
    // A stale checksum is about to be refreshed, so it needs no note.
    Result<Document> document = load_document(source, {.notices = ignore_notices});
    if (!document) return document.error();
    if (document->form == Form::binary)
        return Error(ErrorCode::invalid, "is binary, so it has no layout; cairn convert makes XML of it");
    const Result<Rules> rules = rules_for(file);
    if (!rules) return rules.error();

    document->layout = {};
    MemorySink formatted;
    if (Status written = save(formatted, *document, {.rules = &*rules}); !written) return written;
    const bool is_formatted = formatted.bytes == *original;
    if (only_checks && !is_formatted)
        return Error(ErrorCode::damaged, "is not in the standard layout; run cairn format");
    if (only_checks || (is_formatted && file != standard_stream)) return {};
    return write_output(file, formatted.bytes);
}

} // namespace

Exit run(const Format& command) {
    // JSON is usually laid out by the editor that saves it, so only a file that is named is rewritten.
    const FileList list(command.files, is_xml_data_file, "without XML data");
    Exit exit = list.has_failed ? Exit::failure : Exit::success;
    for (const std::string& file : list.files)
        exit = std::max(exit, report(blame(file, format_file(file, command.check))));
    return exit;
}

} // namespace cairn::cli
