#include "cli/file_rules.hpp"

#include <cairn/project.hpp>

namespace cairn::cli {

Result<Rules> rules_for(const std::string& file) { return rules_for_either(file, std::string(standard_stream)); }

Result<Rules> rules_for_either(const std::string& file, const std::string& other) {
    for (const std::string& name : {file, other}) {
        if (name == standard_stream) continue;
        const Result<Project> project = Project::find(name, {.notices = tell});
        if (!project) return project.error();
        if (project->covers(name)) return project->rules_for(name);
    }
    return Rules();
}

Result<Rules> with_hints(Rules rules, const FileHints& hints) {
    for (const std::string& key : hints.keys) {
        if (const Status added = rules.add_key(key); !added) return added.error().with_file("--key");
    }
    for (const std::string& grid : hints.grids) {
        if (const Status added = rules.add_grid(grid); !added) return added.error().with_file("--grid");
    }
    return rules;
}

} // namespace cairn::cli
