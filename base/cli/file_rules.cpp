#include "cli/file_rules.hpp"

#include <cairn/project.hpp>

namespace cairn::cli {
namespace {

/// What `ask` gives for the first of the files that a project covers.
template <class T>
Result<T> ask_project(const std::string& file, const std::string& other,
                      Result<T> (Project::*ask)(const FileName&) const) {
    for (const std::string& name : {file, other}) {
        if (name == standard_stream) continue;
        const Result<Project> project = Project::find(name, {.notices = tell});
        if (!project) return project.error();
        if (project->covers(name)) return ((*project).*ask)(name);
    }
    return T();
}

} // namespace

Result<Rules> rules_for(const std::string& file) { return rules_for_either(file, std::string(standard_stream)); }

Result<Rules> rules_for_either(const std::string& file, const std::string& other) {
    return ask_project(file, other, &Project::rules_for);
}

Result<std::optional<Schema>> schema_for_either(const std::string& file, const std::string& other) {
    return ask_project(file, other, &Project::schema_for);
}

Result<Schema> load_input_schema(const std::string& file) {
    if (file != standard_stream) return load_schema(file, {.notices = tell});
    return load_input(file, {.notices = tell}).and_then([](const Block& block) { return Schema::from(block.view()); });
}

Result<std::optional<Schema>> load_named_schema(const std::string& file) {
    if (file.empty()) return std::optional<Schema>();
    return load_input_schema(file).transform([](Schema schema) { return std::optional(std::move(schema)); });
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
