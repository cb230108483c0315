#include <cairn/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"
#include "cli/tables.hpp"

namespace cairn::cli {
namespace {

/// Text is shown as it is. Git stops at a revision that fails, so one that can't be read is shown as its error.
Status show_for_git(const std::string& file, const std::string& encoding) {
    const Result<std::vector<std::byte>> bytes = read_input(file);
    if (!bytes) return bytes.error();
    if (is_text(*bytes)) return write_output(std::string(standard_stream), *bytes);
    MemorySource source(*bytes);
    Result<Document> document = load_document(source, {.notices = ignore_notices, .encoding = encoding});
    if (document) {
        if (document->form == Form::binary) document->form = Form::xml;
        document->layout = {};
        document->has_checksum = false;
    }
    const Status shown = document ? save_document(std::string(standard_stream), *document, {.notices = ignore_notices})
                                  : document.error();
    if (shown) return {};
    print("cairn: this revision can't be read: " + shown.error().message() + '\n');
    // Git compares only what is printed, so two revisions mustn't look alike.
    print("cairn: it has " + counted(bytes->size(), "byte") + ", whose hash is " +
          std::to_string(std::hash<std::string_view>()(text_of(*bytes))) + '\n');
    return {};
}

} // namespace

Exit run(const Show& command) {
    if (command.is_for_git) return report(show_for_git(command.file, command.encoding));
    XmlNotes notes;
    const LoadOptions options{.notes = &notes, .notices = tell, .encoding = command.encoding};
    const auto records_of = [](const Document& table) { return table.root.to_block(); };
    const Result<Block> loaded = is_table_file(command.file)
                                     ? load_table_or_data(command.file, options).and_then(records_of)
                                     : load_input(command.file, options);
    return report(loaded.and_then([&](const Block& block) {
        if (command.json)
            return with_output([&](ByteSink& sink) { return write_json(block.view(), sink); }, escape_for_json);
        const Result<Rules> rules = rules_for(command.file);
        if (!rules) say("note: " + rules.error().message());
        return save_output(std::string(standard_stream), block.view(),
                           {.form = Form::xml, .notes = &notes, .rules = rules ? &*rules : nullptr});
    }));
}

} // namespace cairn::cli
