#include <cairn/file_system.hpp>
#include <cairn/salvage.hpp>

#include "cli/commands.hpp"

#include <filesystem>

namespace cairn::cli {
namespace {

std::filesystem::path path_of(const std::string& name) { return std::u8string(name.begin(), name.end()); }

/// Standard input may come from any file that exists.
bool may_replace_input(const Salvage& command) {
    if (command.output == standard_stream) return false;
    std::error_code ignored;
    if (command.input == standard_stream) return std::filesystem::is_regular_file(path_of(command.output), ignored);
    return std::filesystem::equivalent(path_of(command.input), path_of(command.output), ignored);
}

} // namespace

Exit run(const Salvage& command) {
    if (may_replace_input(command)) {
        return wrong_usage(command.output + (command.input == standard_stream ? " exists, and may be" : " is") +
                           " the damaged file itself, which is never overwritten; give OUT a new name");
    }
    const LostValues lost_values = command.nulls ? LostValues::become_null : LostValues::end_array;
    Salvaged salvaged;
    const Status read = with_input(command.input, [&](ByteSource& source) {
        return salvage(source, {.notices = tell}, lost_values).transform([&](Salvaged result) {
            salvaged = std::move(result);
        });
    });
    const Status saved = read.and_then([&] {
        return save_output(command.output, salvaged.block.view(),
                           {.form = output_form(command.form, command.output), .notices = tell});
    });
    if (!saved) return report(saved);

    for (const Loss& loss : salvaged.losses) {
        if (command.output == standard_stream) {
            say("lost " + loss.message());
        } else {
            print("lost " + loss.message() + '\n');
        }
    }
    say(input_name(command.input) + (salvaged.losses.empty() ? ": nothing is lost" : ": all the rest is rescued"));
    return Exit::success;
}

} // namespace cairn::cli
