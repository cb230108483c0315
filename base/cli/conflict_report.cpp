#include "cli/conflict_report.hpp"

#include <cairn/project.hpp>

#include "cli/streams.hpp"
#include "cli/versions.hpp"

#include <algorithm>
#include <set>

namespace cairn::cli {
namespace {

const Excerpt& place_of(const BlockConflict& conflict) {
    if (conflict.ours) return *conflict.ours;
    return conflict.theirs ? *conflict.theirs : *conflict.base;
}

void tell_of_conflict(const BlockConflict& conflict, const std::string& name, MergeOptions::Side winner, Form form) {
    const Excerpt& place = place_of(conflict);
    say(name + ": " + place.name + (winner == MergeOptions::Side::neither ? ": conflict: " : ": settled: ") +
        conflict.reason);
    const auto tell_of_side = [&](const char* label, const std::optional<Excerpt>& excerpt) {
        say(label + typed_text(excerpt, form) + (excerpt && excerpt->name != place.name ? " at " + excerpt->name : ""));
    };
    tell_of_side("  base:   ", conflict.base);
    tell_of_side("  ours:   ", conflict.ours);
    tell_of_side("  theirs: ", conflict.theirs);
}

/// The line of a project file that gives just this file the rules.
std::string project_line(const Rules& rules, const std::string& file) {
    const Result<Project> project = Project::find(file, {.notices = ignore_notices});
    const std::string folder = project && !project->file().empty() ? project->file().parent().text() : ".";
    std::error_code unused;
    const std::u8string below = std::filesystem::proximate(path_of(file), path_of(folder), unused).generic_u8string();
    std::string pattern(below.begin(), below.end());
    if (pattern.starts_with("../")) pattern = FileName(file).leaf();
    std::ranges::replace(pattern, '[', '?');

    Writer out;
    out.block(pattern, [&] {
        for (const KeyField& key : rules.keys) out.put("key", key.sequence + '=' + key.field);
        for (const auto& [sequence, width, field] : rules.grids)
            out.put("grid", sequence + '=' + (field.empty() ? std::to_string(width) : field));
    });
    MemorySink xml;
    if (!out.view().and_then([&](View list) { return save(xml, list, {.form = Form::xml}); })) return {};
    const std::string_view text = text_of(xml.bytes);
    std::string line;
    for (const char c : text.substr(0, text.rfind("</Data>")).substr(text.find("<list"))) {
        const bool is_indent = c == ' ' && line.ends_with('>');
        if (c != '\n' && !is_indent) line += c;
    }
    return line;
}

void tell_of_remedy(const Rules& remedy, const std::string& file) {
    const std::string condition =
        remedy.keys.empty() ? "each value keeps its position" : "each element keeps its " + remedy.keys[0].field;
    say(file + ": if " + condition + ", add this line to " + std::string(Project::file_name) + ", and merge again:");
    say("  " + project_line(remedy, file));
}

void tell_of_remedies(const std::vector<BlockConflict>& conflicts, const std::string& file) {
    std::set<std::string> told;
    for (const auto& [reason, base, ours, theirs, kind, remedy] : conflicts) {
        if (remedy.keys.empty() && remedy.grids.empty()) continue;
        const std::string& sequence = remedy.keys.empty() ? remedy.grids[0].sequence : remedy.keys[0].sequence;
        if (told.insert(sequence).second) tell_of_remedy(remedy, file);
    }
}

} // namespace

void tell_of_conflicts(const std::vector<BlockConflict>& conflicts, const std::string& file, MergeOptions::Side winner,
                       Form form) {
    for (const BlockConflict& conflict : conflicts) tell_of_conflict(conflict, file, winner, form);
    tell_of_remedies(conflicts, file);
}

} // namespace cairn::cli
