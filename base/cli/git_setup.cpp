#include <cairn/project.hpp>

#include "cli/commands.hpp"
#include "platform/console.hpp"

#include <algorithm>

namespace cairn::cli {
namespace {

/// A bare name was found on the search path, where git will find it too. Any other is made absolute.
std::string shell_call(const std::string& program) {
    if (program.find_first_of("/\\") == std::string::npos) return "cairn";
    std::error_code unused;
    std::string quoted = "'";
    for (const char8_t c : std::filesystem::absolute(program, unused).lexically_normal().generic_u8string())
        quoted += c == u8'\'' ? "'\\''" : std::string(1, static_cast<char>(c));
    return quoted + '\'';
}

Status configure_git(const std::string& call) {
    std::string driver_call; // In a merge driver, a percent sign starts a placeholder.
    for (const char c : call) driver_call.append(c == '%' ? 2 : 1, c);
    const std::vector<std::pair<std::string, std::string>> settings{
        {"merge.cairn.name", "Cairn data"},
        {"merge.cairn.driver", driver_call + " merge --name=%P %O %A %B"},
        {"merge.cairn.recursive", "cairn-ancestors"},
        {"merge.cairn-ancestors.name", "Cairn data, in the common ancestors of a criss-cross merge"},
        {"merge.cairn-ancestors.driver", driver_call + " merge --ancestors --name=%P %O %A %B"},
        {"diff.cairn.textconv", call + " show --textconv --"},
        {"difftool.cairn.cmd", call + R"( diff --name="$MERGED" -- "$LOCAL" "$REMOTE")"},
    };
    for (const auto& [name, value] : settings) {
        const std::optional<int> status = platform::run_program({"git", "config", "--local", name, value});
        if (!status) return Error(ErrorCode::not_found, "can't run git; is it on the search path?");
        if (*status != 0) return Error(ErrorCode::io, "git could not set " + name + "; run this inside a clone");
    }
    return {};
}

/// Git can show XML and JSON by itself, and may convert their line ends, so those get only the merge driver.
Result<std::string> attributes_line(const std::string& pattern) {
    const bool needs_escapes = printable(pattern) != pattern || pattern.find_first_of("\"\\") != std::string::npos;
    if (pattern.empty() || pattern[0] == '!' || needs_escapes)
        return Error(ErrorCode::invalid, "the pattern " + pattern + " can't be written into .gitattributes");
    const bool needs_quotes = pattern.find(' ') != std::string::npos || pattern[0] == '#';
    const std::string spelled = needs_quotes ? '"' + pattern + '"' : pattern;
    const bool is_binary = output_form({}, pattern) == Form::binary;
    return spelled + (is_binary ? " diff=cairn merge=cairn -text" : " merge=cairn");
}

std::vector<std::string> usual_patterns(const Project& project) {
    std::vector<std::string> patterns{"*.xml", "*.data"};
    for (const std::string& pattern : project.patterns()) {
        if (!pattern.ends_with(".xml") && !pattern.ends_with(".data")) patterns.push_back(pattern);
    }
    return patterns;
}

/// A `.gitattributes` that already names the driver is a team's own choice, so it gets only the given patterns.
Status add_attributes(const std::vector<std::string>& given) {
    const Result<Project> project = Project::find(Project::file_name, {.notices = tell});
    if (!project) return project.error();
    const std::string file = (project->file().parent() / ".gitattributes").text();
    const Result<std::vector<std::byte>> old = read_input(file);
    if (!old && old.error().code() != ErrorCode::not_found) return old.error();
    std::string text(old ? text_of(*old) : "");
    std::vector<std::string> patterns;
    if (text.find("merge=cairn") == std::string::npos) patterns = usual_patterns(*project);
    patterns.insert(patterns.end(), given.begin(), given.end());

    const std::size_t old_size = text.size();
    const std::string line_end = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    for (const std::string& pattern : patterns) {
        const Result<std::string> line = attributes_line(pattern);
        if (!line) return line.error();
        if (('\n' + text).find('\n' + *line) != std::string::npos) continue;
        if (!text.empty() && !text.ends_with('\n')) text += line_end;
        text += *line + line_end;
    }
    if (text.size() == old_size) return {};
    return write_output(file, bytes_of(text)).transform([&] { say("added to .gitattributes; commit that file"); });
}

} // namespace

Exit run(const GitSetup& command) {
    return report(configure_git(command.call.empty() ? shell_call(command.program) : command.call)
                      .and_then([&] { return add_attributes(command.patterns); })
                      .transform([] { say("git now diffs and merges data files with cairn in this clone"); }));
}

} // namespace cairn::cli
