#include "content/packages/source_check.hpp"

#include "content/checks/check_content.hpp"
#include "content/checks/joint_check.hpp"

namespace cairn::content {
namespace {

Result<path::Directories> directories_for(const std::shared_ptr<Sources>& sources, const PackageOptions& options) {
    path::Directories where{.game = sources->name(), .file_system = options.file_system, .roots = {sources}};
    std::vector<FileName> below = options.addons;
    if (!options.game.empty()) below.push_back(options.game);
    for (const FileName& directory : below) {
        if (const Status usable = read_addon(directory, {options.file_system}).health; !usable) return usable.error();
    }
    if (below.empty()) return where;
    where.addons = options.addons;
    where.addons.insert(where.addons.begin(), sources->name());
    where.game = options.game;
    return where;
}

std::set<std::string> inputs_beside_sources(const Library& library) {
    std::set<std::string> inputs;
    library.index->for_each([&](const std::string& /*key*/, std::span<const Holding> holdings) {
        for (const Holding& each : holdings) {
            if (each.mount->kind == Mount::Kind::folder) inputs.insert(each.match().file.text());
            if (each.mount->kind == Mount::Kind::archive) inputs.insert(each.mount->directory.text());
        }
    });
    return inputs;
}

/// Fills in the data files and the count. It gives the first of those files that no pattern covers, or nothing.
Result<FileName> sort_files(const Sources& sources, const Library& library, Projects& projects, SourceCheck& check) {
    FileName uncovered;
    for (const auto& [name, entry] : sources.entries()) {
        const std::string leaf = folded(FileName(name).leaf());
        if (entry.holding.is_folder() || is_manifest(leaf) || patched_name(leaf)) continue;
        const Result<Holding> file = library.find_file(name);
        if (!file) return file.error();
        const Result<io::FileRules> rules = projects.rules_for(library, name, &*file);
        if (!rules) return rules.error();
        if (rules->schema) ++check.schema_count;
        if (rules->packing != io::Packing::usual || data_role(name, *rules) == DataRole::none) continue;
        check.data_files.insert(name);
        if (rules->is_covered || !uncovered.empty()) continue;
        const FileName whole = file->match().file;
        if (std::ranges::count(projects.files(), io::normal_name(whole, library.where.file_system)) == 0)
            uncovered = whole;
    }
    return uncovered;
}

/// A pattern that matches nothing may be misspelt, and have been meant for the file that has none.
Status add_idle_patterns(const FileName& folder, const FileName& uncovered, Projects& projects, SourceCheck& check) {
    const Result<std::vector<Error>> idle = projects.of_folder(folder).and_then(
        [&](const io::ProjectFile* project) { return project->idle_patterns(folder); });
    if (!idle) return idle.error();
    const std::string advice =
        ", and " + uncovered.text() + " has no pattern; mend this one, remove it, or give each data file a pattern";
    for (const Error& pattern : *idle) check.mistakes.push_back(pattern.with_cause(pattern.cause() + advice));
    return {};
}

} // namespace

Result<SourceCheck> check_sources(const std::shared_ptr<Sources>& sources, Projects& projects,
                                  const PackageOptions& options, const ProjectCheckOptions& checking) {
    SourceCheck check;
    const auto add_mistake = [&](const Error& mistake) { check.mistakes.push_back(mistake); };
    const Result<Content> content = directories_for(sources, options).and_then([&](const path::Directories& where) {
        return Content::open(where, {.notices = options.notices, .patch_mistakes = add_mistake});
    });
    if (!content) return content.error();
    const Library& library = detail::Access::library(*content);
    check.other_inputs = inputs_beside_sources(library);

    const Result<std::vector<Error>> mistakes = check_library(library, projects, checking);
    if (!mistakes) return mistakes.error();
    std::ranges::for_each(*mistakes, add_mistake);
    const Result<FileName> uncovered = sort_files(*sources, library, projects, check);
    if (!uncovered) return uncovered.error();
    const Status added =
        uncovered->empty() ? Status() : add_idle_patterns(sources->name(), *uncovered, projects, check);
    return added.transform([&] { return std::move(check); });
}

} // namespace cairn::content
