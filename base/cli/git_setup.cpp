#include <cairn/project.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "platform/console.hpp"

#include <iomanip>
#include <sstream>

namespace cairn::cli {
namespace {

/// A bare name was found on the search path, where git will find it too. Any other is made absolute.
std::string shell_call(const std::string& program) {
    if (program.find_first_of("/\\") == std::string::npos) return "cairn";
    std::error_code unused;
    std::string quoted = "'";
    for (const char8_t c : std::filesystem::absolute(path_of(program), unused).lexically_normal().generic_u8string())
        quoted += c == u8'\'' ? "'\\''" : std::string(1, static_cast<char>(c));
    return quoted + '\'';
}

Status configure_git(const std::string& call) {
    std::string driver_call; // In a merge driver, a percent sign starts a placeholder.
    for (const char c : call) driver_call.append(c == '%' ? 2 : 1, c);
    const std::vector<std::pair<std::string, std::string>> settings{
        {"merge.cairn.name", "Cairn data"},
        {"merge.cairn.driver",
         driver_call +
             R"sh( merge --marker-size=%L --conflict-style "$(git config merge.conflictStyle)" --name=%P %O %A %B)sh"},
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

/// The top of the clone's working tree, which the working folder lies in.
std::filesystem::path top_of_clone() {
    std::error_code unused;
    const std::filesystem::path start = std::filesystem::current_path(unused);
    for (std::filesystem::path folder = start; folder != folder.parent_path(); folder = folder.parent_path()) {
        if (std::filesystem::exists(folder / ".git", unused)) return folder;
    }
    return start;
}

/// The pattern by which git, at the top of the clone, finds the files that this one gives a project in `folder`.
std::string as_git_pattern(const std::string& pattern, const std::filesystem::path& folder) {
    std::string whole;
    for (const std::filesystem::path& part : folder) {
        if (part == ".") continue;
        for (const char8_t c : part.u8string())
            whole.append(std::u8string_view(u8"[*?\\").find(c) != std::u8string_view::npos ? "\\" : "") +=
                static_cast<char>(c);
        whole += '/';
    }
    const bool is_anchored = pattern.find('/') != std::string::npos;
    if (!is_anchored && (!whole.empty() || pattern.starts_with('!'))) whole += "**/";
    for (const std::filesystem::path& part : path_of(pattern).relative_path()) {
        const std::u8string name = part.u8string();
        if (name != u8"." && !name.empty()) whole.append(name.begin(), name.end()) += '/';
    }
    if (!whole.empty()) whole.pop_back();
    return is_anchored && (whole.find('/') == std::string::npos || whole.starts_with('!')) ? '/' + whole : whole;
}

/// Nothing for tables, which git merges better by their lines. Files with an unknown ending may be binary or text, so
/// they get the conversion for diffs, but git goes on deciding about their line ends.
std::optional<std::string> attributes_for(const std::string& pattern) {
    if (has_ending(pattern, ".csv") || has_ending(pattern, ".tsv")) return std::nullopt;
    if (has_ending(pattern, ".data")) return "diff=cairn merge=cairn -text";
    const std::size_t last = pattern.find_last_of("./*?");
    const bool has_an_ending = last != std::string::npos && pattern[last] == '.';
    return has_an_ending && output_form({}, pattern) == Form::binary ? "diff=cairn merge=cairn" : "merge=cairn";
}

bool names_the_driver(const std::string& attributes) {
    std::istringstream lines(attributes);
    for (std::string line; std::getline(lines >> std::ws, line);) {
        if (!line.starts_with('#') && line.find("merge=cairn") != std::string::npos) return true;
    }
    return false;
}

Result<std::string> quoted_for_git(const std::string& pattern) {
    if (pattern.empty() || printable(pattern) != pattern)
        return Error(ErrorCode::invalid, "the pattern " + pattern + " can't be written into .gitattributes");
    if (pattern.find_first_of(" \"#") == std::string::npos) return pattern;
    std::ostringstream quoted;
    quoted << std::quoted(pattern);
    return quoted.str();
}

std::vector<std::string> usual_patterns(const Project& project) {
    std::vector<std::string> patterns;
    for (const std::string& pattern : project.patterns()) {
        if (!pattern.ends_with(".xml") && !pattern.ends_with(".json") && !pattern.ends_with(".data"))
            patterns.push_back(pattern);
    }
    patterns.insert(patterns.end(), {"*.xml", "*.json", "*.data"});
    return patterns;
}

Result<std::string> read_attributes(const std::filesystem::path& folder) {
    const Result<std::vector<std::byte>> bytes = read_input(FileName(folder / ".gitattributes").text());
    if (!bytes && bytes.error().code() == ErrorCode::not_found) return std::string();
    return bytes.transform([](const std::vector<std::byte>& all) { return std::string(text_of(all)); });
}

/// A later line wins, and so does one in a deeper folder. So the new lines go first in the topmost file, and every rule
/// of the team's still holds. A team that already names the driver has chosen its files, and gets only those given.
Status add_attributes(const std::vector<std::string>& given) {
    const Result<Project> project = Project::find(Project::file_name, {.notices = tell});
    if (!project) return project.error();
    std::error_code unused;
    const std::filesystem::path top = top_of_clone();
    std::filesystem::path folder =
        std::filesystem::relative(path_of((project->file().parent() / ".").text()), top, unused);
    if (folder.empty() || *folder.begin() == "..") folder = ".";
    Result<std::string> text = read_attributes(top);
    if (!text) return text.error();
    std::vector<std::string> patterns;
    if (!names_the_driver(read_attributes(top / folder).value_or(""))) patterns = usual_patterns(*project);
    patterns.insert(patterns.end(), given.begin(), given.end());

    const std::string line_end = text->find("\r\n") != std::string::npos ? "\r\n" : "\n";
    const std::size_t start = text->starts_with("\xEF\xBB\xBF") ? 3 : 0;
    std::string added;
    for (const std::string& pattern : patterns) {
        const Result<std::string> spelled = quoted_for_git(as_git_pattern(pattern, folder));
        if (!spelled) return spelled.error();
        const std::optional<std::string> attributes = attributes_for(pattern);
        if (!attributes) continue;
        const std::string line = '\n' + *spelled + ' ' + *attributes;
        if (('\n' + added).append(*text, start).find(line) == std::string::npos) added.append(line, 1).append(line_end);
    }
    if (added.empty()) return {};
    if (!text->empty()) say("the rules that .gitattributes already has win over the new lines");
    text->insert(start, added);
    return write_output(FileName(top / ".gitattributes").text(), bytes_of(*text)).transform([&] {
        say("added to .gitattributes; commit that file");
    });
}

} // namespace

Exit run(const GitSetup& command) {
    return report(configure_git(command.call.empty() ? shell_call(command.program) : command.call)
                      .and_then([&] { return add_attributes(command.patterns); })
                      .transform([] { say("git now diffs and merges data files with cairn in this clone"); }));
}

} // namespace cairn::cli
