#include "content/checks/check_content.hpp"

#include "content/checks/joint_check.hpp"
#include "content/loading.hpp"

namespace cairn {
namespace content {
namespace {

struct NamedFile {
    std::string name;
    Holding winner;
};

/// The name is spelled as the lowest root has it, since that is how a project's patterns know it.
Status add_files_in(const Library& library, const std::string& folder, std::vector<NamedFile>& files) {
    const Result<std::vector<Holding>> winners = library.list(folder);
    if (!winners) return winners.error();
    for (const Holding& winner : *winners) {
        const Result<std::vector<Holding>> all = library.look_up(name_in(folder, entry_of(winner).name));
        if (!all) return all.error();
        const Holding& lowest = all->back().rank != winner.rank ? all->back() : winner;
        const std::string name = name_in(folder, entry_of(lowest).name);
        if (!winner.is_folder()) {
            files.push_back({name, winner});
        } else if (Status added = add_files_in(library, name, files); !added) {
            return added;
        }
    }
    return {};
}

Result<Subject> subject_for(const Library& library, Projects& projects, const NamedFile& file) {
    Result<io::FileRules> rules = projects.rules_for(library, file.name, &file.winner);
    if (!rules) return rules.error();
    const bool has_patch = !library.look_up(file.name + std::string(patch_ending)).value_or({}).empty();
    const DataRole role = has_patch ? DataRole::data : data_role(file.winner, *rules);
    const auto resolve = [&library, name = file.name](const Rules& own, const LoadOptions& options,
                                                      const MistakeSink& mistakes) {
        return load_records(library, name, own, options, mistakes);
    };
    return Subject{.file = file.winner,
                   .rules = std::move(*rules),
                   .role = role,
                   .resolve = resolve,
                   .order = library.rank_count() - file.winner.rank,
                   .needs_its_sequences = !file.winner.mount->is_addon && !has_patch};
}

LoadOptions on_disk_of(const Library& library, LoadOptions options) {
    options.file_system = library.where.file_system;
    if (!options.notices) options.notices = library.options.notices;
    return options;
}

} // namespace

Result<std::vector<Error>> check_library(const Library& library, Projects& projects,
                                         const ProjectCheckOptions& options) {
    std::vector<NamedFile> files;
    if (const Status listed = add_files_in(library, "", files); !listed) return listed.error();
    JointCheck check(on_disk_of(library, options.load));
    std::vector<const JointCheck::Findings*> findings;
    for (const NamedFile& file : files) {
        Result<Subject> subject = subject_for(library, projects, file);
        if (!subject) return subject.error();
        findings.push_back(&check.add(std::move(*subject)));
        if (options.progress) options.progress(findings.size(), files.size());
    }
    check.check_names();

    std::vector<Error> mistakes = check.unmatched_rules();
    // A mistake in a base is found in each file that inherits it.
    std::set<std::string> told;
    for (const JointCheck::Findings* found : findings) {
        std::ranges::copy_if(found->mistakes, std::back_inserter(mistakes),
                             [&](const Error& mistake) { return told.insert(mistake.message()).second; });
    }
    return mistakes;
}

} // namespace content

Result<std::vector<Error>> check_content(const Content& content, const ProjectCheckOptions& options) {
    const content::Library& library = detail::Access::library(content);
    content::Projects projects(content::on_disk_of(library, options.load));
    return content::check_library(library, projects, options);
}

Result<std::vector<Error>> check_content(const Content& content, std::string_view name, const LoadOptions& options) {
    const content::Library& library = detail::Access::library(content);
    const LoadOptions own = content::on_disk_of(library, options);
    content::Projects projects(own);
    const Result<content::Holding> winner = library.find_file(name);
    if (!winner) return std::vector{winner.error()};
    return content::subject_for(library, projects, {*content::normalised_name(name), *winner})
        .transform([&](content::Subject subject) { return content::JointCheck(own).add(std::move(subject)).mistakes; });
}

Result<Rules> project_rules(const Content& content, std::string_view name) {
    const content::Library& library = detail::Access::library(content);
    content::Projects projects(content::on_disk_of(library, {}));
    const Result<content::Holding> winner = library.find_file(name);
    return content::normalised_file_name(name)
        .and_then(
            [&](const std::string& plain) { return projects.rules_for(library, plain, winner ? &*winner : nullptr); })
        .transform([](const io::FileRules& found) { return found.rules; });
}

} // namespace cairn
