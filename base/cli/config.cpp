#include <cairn/config.hpp>
#include <cairn/file_system.hpp>

#include "cli/commands.hpp"
#include "cli/inside_slot.hpp"
#include "cli/interruption.hpp"

namespace cairn::cli {
namespace {

/// A broken file is an error here, where a game would start on its defaults.
Result<Config> open_config(const std::string& file, bool must_exist) {
    if (file == standard_stream)
        return Error(ErrorCode::invalid, "a configuration must be a file, not a standard stream");
    if (must_exist) {
        if (const auto source = native_file_system().open(file); !source) return source.error();
    }
    const auto tell_of_options = [](const Notice& notice) {
        if (notice.code != NoticeCode::broken_file && notice.code != NoticeCode::not_saved) tell(notice);
    };
    Config config = Config::open(file, {.notices = tell_of_options, .file_system = &interruptible_disk()});
    if (const Status status = config.status(); !status) return status.error();
    return config;
}

/// The value as `config list` prints it, which is in quotes where an override would need them.
std::string listed(const std::string& value) {
    const bool is_plain = !value.empty() && value.front() != ' ' && value.back() != ' ' && value.front() != '"' &&
                          value.find('#') == std::string::npos;
    if (is_plain) return value;
    std::string text = "\"";
    for (const char c : value) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
    }
    return text + '"';
}

} // namespace

Exit run(const ConfigGet& command) {
    return report(open_config(command.file, true).and_then([&](const Config& config) {
        return config.describe(command.name).transform([](const OptionInfo& info) { print_value(info.value); });
    }));
}

Exit run(const ConfigSet& command) {
    if (command.name.find('.') == std::string::npos) return wrong_usage("wanted Section.Option, found " + command.name);
    if (const Status outside = check_outside_slots(command.file); !outside) return report(outside);
    return report(open_config(command.file, false).and_then([&](Config config) {
        // An override makes a new option known, and setting it ends the override.
        if (!config.describe(command.name)) config.override_from_words({"--" + command.name + '='});
        return config.set_text(command.name, command.value).and_then([&] { return config.save(); });
    }));
}

Exit run(const ConfigRemove& command) {
    if (const Status outside = check_outside_slots(command.file); !outside) return report(outside);
    return report(open_config(command.file, true).and_then([&](Config config) {
        return config.describe(command.name)
            .and_then([&](const OptionInfo& info) { return config.remove(info.section, info.name); })
            .and_then([&] { return config.save(); });
    }));
}

Exit run(const ConfigList& command) {
    return report(open_config(command.file, true).transform([](const Config& config) {
        for (const OptionInfo& info : config.list())
            print(printable(info.full_name() + " = " + listed(info.value)) + '\n');
    }));
}

} // namespace cairn::cli
