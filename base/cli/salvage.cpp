#include <cairn/guard.hpp>
#include <cairn/salvage.hpp>

#include "cli/commands.hpp"

#include <filesystem>

namespace cairn::cli {
namespace {

bool is_regular_file(const std::string& name) {
    std::error_code ignored;
    return name != standard_stream && std::filesystem::is_regular_file(path_of(name), ignored);
}

/// Where IN is a pipe, any OUT that exists may be the file that feeds it.
bool may_replace_input(const Salvage& command) {
    if (!is_regular_file(command.output)) return false;
    std::error_code problem;
    if (command.input != standard_stream && !std::filesystem::exists(path_of(command.input), problem)) return false;
    return !is_regular_file(command.input) ||
           std::filesystem::equivalent(path_of(command.input), path_of(command.output), problem);
}

Status check_output(const std::string& file, const Salvaged& salvaged, Form form) {
    return Node::from(salvaged.block.view()).and_then([&](Node root) {
        return check_replacement(file, {std::move(root)}, form, {.origin = GuardOptions::Origin::salvage});
    });
}

} // namespace

Exit run(const Salvage& command) {
    if (may_replace_input(command)) {
        return wrong_usage(command.output + (is_regular_file(command.input) ? " is" : " exists, and may be") +
                           " the damaged file itself, which is never overwritten; give OUT a new name");
    }
    const Form form = output_form(command.form, command.output);
    if (command.form.empty() && is_table(command.output, {}))
        return wrong_usage("a salvage writes no table; name the form with --to");
    if (const Status fits = check_ending(command.form, form, command.output); !fits)
        return wrong_usage(fits.error().message());
    const LostValues lost_values = command.nulls ? LostValues::become_null : LostValues::end_array;
    const Result<Salvaged> salvaged =
        open_input(command.input).and_then([&](const std::unique_ptr<ByteSource>& source) {
            return salvage(*source, {.notices = tell}, lost_values);
        });
    if (!salvaged) return report(salvaged.error());
    const FileName source = source_name(command.input);
    const Status saved = guard(command.output, command.force, [&] {
                             return check_output(command.output, *salvaged, form);
                         }).and_then([&] {
        return save_output(command.output, salvaged->block.view(), {.form = form, .notices = tell, .source = &source});
    });
    if (!saved) return report(saved);

    for (const Loss& loss : salvaged->losses) {
        if (command.output == standard_stream) {
            say("lost " + loss.message());
        } else {
            print("lost " + loss.message() + '\n');
        }
    }
    say(input_name(command.input) + (salvaged->losses.empty() ? ": nothing is lost" : ": all the rest is rescued"));
    return Exit::success;
}

} // namespace cairn::cli
