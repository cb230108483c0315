#include "content/packages/source_check.hpp"

#include "content/checks/check_content.hpp"
#include "content/checks/joint_check.hpp"
#include "platform/files.hpp"

namespace cairn::content {
namespace {

Result<path::Directories> directories_for(const std::shared_ptr<Sources>& sources, Projects& projects,
                                          const PackageOptions& options) {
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
    if (platform::or_native(options.file_system).info(options.game).value_or({}).kind != FileInfo::Kind::folder)
        return where;
    // Players have only those of the game's files that are shipped.
    std::vector<Error> mistakes_of_game;
    return Sources::scan(options.game, {}, projects, options.file_system, mistakes_of_game)
        .transform([&](const std::shared_ptr<Sources>& game) {
            where.roots.push_back(game);
            return where;
        });
}

std::set<std::string> inputs_of(const Library& library) {
    std::set<std::string> inputs;
    library.index->for_each([&](const std::string& /*key*/, std::span<const Holding> holdings) {
        for (const Holding& each : holdings) {
            const bool is_packed = each.mount->kind == Mount::Kind::archive;
            inputs.insert((is_packed ? each.mount->directory : each.match().file).text());
        }
    });
    return inputs;
}

/// The normal names of the files that have no pattern, by their projects' files.
using Uncovered = std::map<std::string, std::pair<const io::ProjectFile*, std::vector<FileName>>>;

/// Fills in the data files and the count.
Result<Uncovered> sort_files(const Sources& sources, const Library& library, Projects& projects, SourceCheck& check) {
    Uncovered uncovered;
    for (const auto& [name, entry] : sources.entries()) {
        const std::string leaf = folded(FileName(name).leaf());
        if (entry.holding.is_folder() || is_manifest(leaf) || patched_name(leaf)) continue;
        const Result<Holding> file = library.find_file(name);
        if (!file) return file.error();
        const Result<io::FileRules> rules = projects.rules_for(library, name, &*file);
        if (!rules) return rules.error();
        if (rules->schema) ++check.schema_count;
        if (rules->packing == io::Packing::usual && data_role(name, *rules) != DataRole::none)
            check.data_files.insert(name);
        if (!rules->empty()) continue;
        const Result<const io::ProjectFile*> project = projects.of_folder(sources.name() / folder_of(name));
        if (!project) return project.error();
        const FileName whole = io::normal_name(file->match().file, library.where.file_system);
        auto& [owner, files] = uncovered[(*project)->file().text()];
        owner = *project;
        if (std::ranges::count(owner->own_files(), whole) == 0) files.push_back(whole);
    }
    return uncovered;
}

} // namespace

Result<SourceCheck> check_sources(const std::shared_ptr<Sources>& sources, Projects& projects,
                                  const PackageOptions& options, const ProjectCheckOptions& checking) {
    SourceCheck check;
    const auto add_mistake = [&](const Error& mistake) { check.mistakes.push_back(mistake); };
    const Result<Content> content =
        directories_for(sources, projects, options).and_then([&](const path::Directories& where) {
            return Content::open(where, {.notices = options.notices, .patch_mistakes = add_mistake});
        });
    if (!content) return content.error();
    const Library& library = detail::Access::library(*content);
    check.inputs = inputs_of(library);

    const Result<std::vector<Error>> mistakes = check_library(library, projects, checking);
    if (!mistakes) return mistakes.error();
    std::ranges::for_each(*mistakes, add_mistake);
    const Result<Uncovered> uncovered = sort_files(*sources, library, projects, check);
    if (!uncovered) return uncovered.error();
    for (const auto& [project_file, part] : *uncovered) {
        const Result<std::vector<Error>> misspelt = part.first->misspelt_patterns(sources->name(), part.second);
        if (!misspelt) return misspelt.error();
        std::ranges::for_each(*misspelt, add_mistake);
    }
    return check;
}

} // namespace cairn::content
