#include <cairn/json.hpp>

#include "cli/commands.hpp"

namespace cairn::cli {
namespace {

std::string describe(const LoadReport& report) {
    if (report.form == Form::binary) return "binary, checksum matches";
    if (report.checksum == Checksum::absent) return "XML, no checksum";
    return report.checksum == Checksum::matches ? "XML, checksum matches" : "XML, checksum differs";
}

} // namespace

Exit run(const Show& command) {
    XmlNotes notes;
    return report(load_input(command.file, {.notes = &notes, .notices = tell}).and_then([&](const Block& block) {
        if (command.json)
            return with_output([&](ByteSink& sink) { return write_json(block.view(), sink); }, escape_for_json);
        return save_output(std::string(standard_stream), block.view(), {.form = Form::xml, .notes = &notes});
    }));
}

Exit run(const Verify& command) {
    Exit exit = Exit::success;
    for (const std::string& file : command.files) {
        LoadReport found;
        const Result<Block> block = load_input(file, {.strict = command.strict, .report = &found, .notices = tell});
        if (block) {
            print(printable(file) + ": ok (" + describe(found) + ")\n");
        } else {
            exit = report(block.error());
        }
    }
    return exit;
}

} // namespace cairn::cli
