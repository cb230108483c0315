#include "content/checks/projects.hpp"

namespace cairn::content {

using io::ProjectFile;

Projects::Projects(const LoadOptions& options)
    : options_{.notices = options.notices, .limits = options.limits, .file_system = options.file_system} {}

Result<const ProjectFile*> Projects::of_folder(const FileName& folder) {
    if (const auto known = by_folder_.find(folder.text()); known != by_folder_.end()) return known->second;
    const Result<FileName> file = ProjectFile::locate(folder, options_);
    if (!file) return file.error();
    if (!by_file_.contains(file->text())) {
        const Result<std::shared_ptr<const ProjectFile>> loaded = ProjectFile::load(*file, options_);
        if (!loaded) return loaded.error();
        by_file_[file->text()] = *loaded;
    }
    return by_folder_[folder.text()] = by_file_[file->text()].get();
}

Result<const ProjectFile*> Projects::of_folder(const Mount& mount, const std::string& folder) {
    if (mount.kind != Mount::Kind::archive || mount.tops.empty()) return of_folder(mount.directory / folder);
    std::string above = folder;
    const auto excerpt_in = [&](const std::string& place) {
        return name_in(name_in(mount.tops[0], place), project_excerpt_name);
    };
    while (mount.root->info(excerpt_in(above)).value_or({}).kind != FileInfo::Kind::file) {
        if (above.empty()) return of_folder(mount.directory / folder);
        above = folder_of(above);
    }
    const std::string excerpt = excerpt_in(above);
    const std::string whole = mount.match(excerpt).file.text();
    if (by_file_.contains(whole)) return by_file_[whole].get();
    return mount.root->open(excerpt)
        .and_then(
            [&](const auto& source) { return ProjectFile::from_excerpt(*source, mount.directory / above, options_); })
        .transform([&](const auto& loaded) { return (by_file_[whole] = loaded).get(); });
}

Result<io::FileRules> Projects::rules_in(const Mount& mount, const std::string& name) {
    return of_folder(mount, folder_of(name)).and_then([&](const ProjectFile* project) {
        return project->rules_for(mount.directory / name);
    });
}

Result<io::FileRules> Projects::rules_for(const Library& library, const std::string& name, const Holding* file) {
    const Mount& game = library.game();
    Result<io::FileRules> rules = game.directory.empty() ? io::FileRules() : rules_in(game, name);
    if (!rules || file == nullptr || file->mount.get() == &game) return rules;
    // The game finds an add-on's file whatever its letter case.
    if (rules->empty() && !game.directory.empty()) rules = rules_in(game, folded(name));
    if (!rules) return rules;
    // What the game doesn't ship, an add-on may.
    if (rules->packing == io::Packing::skip) rules->packing = io::Packing::usual;
    if (!rules->empty()) return rules;
    return rules_in(*file->mount, name);
}

std::vector<FileName> Projects::files() const {
    std::vector<FileName> all;
    for (const auto& [name, project] : by_file_) std::ranges::copy(project->own_files(), std::back_inserter(all));
    return all;
}

} // namespace cairn::content
