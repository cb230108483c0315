#include <cairn/package.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/inside_slot.hpp"
#include "cli/interruption.hpp"

namespace cairn::cli {
namespace {

/// As Make and Ninja read a name in a rule.
std::string escaped_for_make(const std::string& name) {
    std::string escaped;
    for (const char c : name) {
        if (c == ' ' || c == '#') escaped += '\\';
        if (c == '$') escaped += '$';
        escaped += c;
    }
    return escaped;
}

Status write_depfile(const Build& command, const PackageReport& report) {
    std::string rule = escaped_for_make(command.package) + ':';
    for (const FileName& input : report.inputs) rule += " \\\n  " + escaped_for_make(input.text());
    return write_output(command.depfile, bytes_of(rule + '\n'));
}

/// It must not take the place of a source, or become one.
Status check_depfile(const Build& command) {
    if (command.depfile.empty()) return {};
    const auto real_path = [](const std::string& name) {
        std::error_code unused;
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path_of(name), unused), unused);
    };
    if (real_path(command.depfile) == real_path(command.package))
        return Error(ErrorCode::invalid, "is the package itself").with_file(command.depfile);
    const std::filesystem::path inside = real_path(command.depfile).lexically_relative(real_path(command.sources));
    if (!inside.empty() && *inside.begin() != "..")
        return Error(ErrorCode::invalid, "lies in the sources, and would be shipped").with_file(command.depfile);
    return guard(command.depfile, command.force, [&]() -> Status {
        if (!can_be_read_twice(command.depfile)) return {};
        const Result<std::vector<std::byte>> old = read_input(command.depfile);
        if (!old) return old.error().code() == ErrorCode::not_found ? Status() : old.error();
        const std::string_view first_line = text_of(*old).substr(0, text_of(*old).find('\n'));
        if (old->empty() || first_line.ends_with(": \\")) return {};
        return Error(ErrorCode::already_exists, "is no depfile, and would be lost").with_file(command.depfile);
    });
}

/// With the option that would help.
std::string message_for(const Error& mistake, const Build& command) {
    if (mistake.code() == ErrorCode::already_exists && mistake.file() == command.package)
        return mistake.message() + "; to replace it anyway, give --force";
    const bool is_idle_patch = mistake.code() == ErrorCode::unmatched && mistake.file().ends_with(".patch");
    return mistake.message() + (is_idle_patch && command.game.empty() ? "; to build an add-on, give --game" : "");
}

} // namespace

Exit run(const Build& command) {
    if (command.package == standard_stream) return wrong_usage("a package is written to a file; name one");
    if (const Status usable = check_outside_slots(command.package).and_then([&] { return check_depfile(command); });
        !usable)
        return report(usable);
    std::size_t mistake_count = 0;
    const auto list = [&](const Error& mistake) {
        say(message_for(mistake, command));
        ++mistake_count;
    };
    const Result<PackageReport> built = build_package(
        command.sources, command.package,
        {.game = command.game,
         .addons = {command.addons.begin(), command.addons.end()},
         .mistakes = list,
         .force = command.force,
         .missing_version = command.assumes_current_version ? MissingVersion::current : MissingVersion::oldest_if_saved,
         .progress = show_percentage,
         .notices = tell,
         .file_system = &interruptible_disk()});
    if (mistake_count != 0) {
        say(counted(mistake_count, "mistake") + ", so nothing was written");
        return Exit::failure;
    }
    if (!built) return report(built.error());
    print(printable(command.package) + ": " + counted(built->file_count, "file") + ", " +
          std::to_string(built->bundled_count) + " in bundles, " + std::to_string(built->schema_count) +
          " checked by a schema\n");
    return command.depfile.empty() ? Exit::success : report(write_depfile(command, *built));
}

} // namespace cairn::cli
