#include <cairn/project_check.hpp>

#include "content/checks/joint_check.hpp"
#include "content/checks/projects.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/read.hpp"

// Checks files that are named by where they lie on the disk, and not by a search path.
namespace cairn {
namespace content {
namespace {

/// Reads such files. It opens the directories of their bases only when one is needed, and each once.
class SourceReader {
public:
    explicit SourceReader(FileSystem* file_system)
        : file_system_(file_system),
          disk_(std::make_shared<const Mount>(
              Mount{.root = std::make_shared<FolderRoot>(platform::or_native(file_system), "")})) {}

    /// The subject borrows this reader.
    Subject subject_for(const SourceFile& source, const io::ProjectFile& project, io::FileRules rules) {
        const Holding file{Library::user_rank, disk_, source.file.text(), {FileInfo::Kind::file}};
        const auto resolve = [this, file, where = directories_for(source, project),
                              knows_game = !project.game().empty()](const Rules& own, const LoadOptions& options,
                                                                    const MistakeSink& mistakes) {
            const auto bases = [&] { return library_for(where); };
            const auto pass_on = [&](const Error& mistake) { mistakes(knows_game ? mistake : with_advice(mistake)); };
            return Resolution::make(file, bases, [&] { return Result<Rules>(own); }, options,
                                    {.patch_mistakes = pass_on});
        };
        return {.file = file, .rules = std::move(rules), .resolve = resolve};
    }

private:
    /// For a base whose file was looked for in vain.
    static Error with_advice(const Error& missing) {
        if (missing.cause().find("; tried ") == std::string::npos) return missing;
        return missing.with_cause(missing.cause() + "; if names start in another folder, name that as `game` in " +
                                  std::string(Project::file_name));
    }

    [[nodiscard]] path::Directories directories_for(const SourceFile& source, const io::ProjectFile& project) const {
        path::Directories where{.game = source.folder, .file_system = file_system_};
        const auto lies_in = [&](const FileName& folder) {
            return !io::name_below(folder, io::normal_name(source.file, file_system_)).empty();
        };
        if (!project.game().empty()) {
            where.game = as_spelled_in(source.file, project.game());
            if (!lies_in(project.game())) where.user = source.folder.empty() ? source.file.parent() : source.folder;
        } else if (source.folder.empty()) {
            where.game =
                project.file().empty() ? source.file.parent() : as_spelled_in(source.file, project.file().parent());
        }
        return where;
    }

    /// Messages then name a base as they name the file.
    [[nodiscard]] FileName as_spelled_in(const FileName& file, const FileName& folder) const {
        for (FileName above = file; above.parent() != above;) {
            above = above.parent();
            if (io::normal_name(above, file_system_) == folder) return above;
        }
        return folder;
    }

    Result<const Library*> library_for(const path::Directories& where) {
        std::unique_ptr<Library>& known = libraries_[{where.user.text(), where.game.text()}];
        if (known) return known.get();
        auto library = std::make_unique<Library>(where);
        if (const Status opened = library->open_for_loading(); !opened) return opened.error();
        known = std::move(library);
        return known.get();
    }

    FileSystem* file_system_;
    std::shared_ptr<const Mount> disk_;
    std::map<std::pair<std::string, std::string>, std::unique_ptr<Library>> libraries_;
};

class FilesCheck {
public:
    FilesCheck(const Schema* schema, const LoadOptions& options)
        : schema_(schema), options_(options), projects_(options), reader_(options.file_system) {}

    Status add(const SourceFile& source) {
        Result<const io::ProjectFile*> project = projects_.of_folder(source.file.parent());
        if (schema_ != nullptr) project = project.value_or(&no_project_);
        if (!project) return project.error();
        Result<io::FileRules> rules =
            schema_ != nullptr ? io::FileRules{true, *schema_, schema_->rules()} : (*project)->rules_for(source.file);
        if (!rules) return rules.error();
        // A file that is named itself is always checked.
        const bool is_passed_over = !source.folder.empty() && rules->packing != io::Packing::usual &&
                                    data_role(source.file.text(), *rules) == DataRole::none;
        Subject subject = reader_.subject_for(source, **project, std::move(*rules));
        subject.order = 1;
        if (is_passed_over) subject.role = DataRole::none;
        Group& group = group_of(schema_ != nullptr ? no_project_ : **project);
        group.known_files.insert(io::normal_name(source.file, options_.file_system).text());
        files_.emplace_back(source.file, &group.check.add(std::move(subject)));
        return {};
    }

    Result<std::vector<CheckedFile>> finish() {
        const std::size_t given_count = files_.size();
        std::vector<CheckedFile> projects;
        for (Group& group : groups_) {
            if (!group.check.has_names()) continue;
            if (const Status added = add_bystanders(group); !added) return added.error();
            group.check.check_names();
            projects.push_back({group.project->file(), group.check.unmatched_rules()});
        }
        std::vector<CheckedFile> all;
        for (const auto& [file, findings] : files_) {
            if (all.size() < given_count || !findings->mistakes.empty())
                all.push_back({file, findings->mistakes, findings->report, findings->is_covered});
        }
        if (schema_ != nullptr) std::ranges::for_each(all, [&](CheckedFile& file) { excuse_other_collections(file); });
        std::ranges::copy_if(projects, std::back_inserter(all),
                             [](const auto& each) { return !each.mistakes.empty(); });
        return all;
    }

private:
    /// The files of one project, or of several that name one game. They share their names.
    struct Group {
        const io::ProjectFile* project;
        JointCheck check;
        /// By their normal names.
        std::set<std::string> known_files{};

        [[nodiscard]] bool takes(const io::ProjectFile& other) const {
            return &other == project || (!other.game().empty() && other.game() == project->game());
        }
    };

    Group& group_of(const io::ProjectFile& project) {
        const auto found = std::ranges::find_if(groups_, [&](const Group& group) { return group.takes(project); });
        return found != groups_.end() ? *found : groups_.emplace_back(Group{&project, JointCheck(options_)});
    }

    Status add_bystanders(Group& group) {
        const FileName& game = group.project->game();
        const Result<std::vector<FileName>> folders =
            game.empty() ? group.project->folders_with_names() : std::vector{game};
        if (!folders) return folders.error();
        std::set<std::string> searched;
        for (const FileName& folder : *folders) {
            if (!searched.insert(folder.text()).second) continue;
            const Result<std::vector<FileName>> files = io::files_below(folder, options_.file_system);
            if (!files) return files.error();
            for (const FileName& file : *files) {
                if (Status added = add_bystander(file, group); !added) return added;
            }
        }
        return {};
    }

    Status add_bystander(const FileName& file, Group& group) {
        if (patched_name(core::lower(file.text())) || !group.known_files.insert(file.text()).second) return {};
        const Result<const io::ProjectFile*> nearest = projects_.of_folder(file.parent());
        if (!nearest) return nearest.error();
        if (!group.takes(**nearest)) return {};
        Result<io::FileRules> rules = (*nearest)->rules_for(file);
        if (!rules) return rules.error();
        if (rules->packing == io::Packing::skip || rules->declarations().empty()) return {};
        const DataRole role = rules->is_covered ? DataRole::data : DataRole::none;
        Subject subject = reader_.subject_for({file}, **nearest, std::move(*rules));
        subject.role = role;
        subject.is_bystander = true;
        files_.emplace_back(file, &group.check.add(std::move(subject)));
        return {};
    }

    /// One schema's files can't define what others do.
    void excuse_other_collections(CheckedFile& file) const {
        std::erase_if(file.mistakes, [&](const Error& mistake) {
            if (mistake.code() != ErrorCode::unmatched) return false;
            const std::string text = "is not checked, as it " + mistake.cause();
            core::notify(options_.notices,
                         {NoticeCode::not_checked, text, mistake.file(), mistake.line(), mistake.path()});
            return true;
        });
    }

    const Schema* schema_;
    const LoadOptions& options_;
    const io::ProjectFile no_project_{};
    Projects projects_;
    SourceReader reader_;
    std::deque<Group> groups_;
    /// Those that were given come first.
    std::vector<std::pair<FileName, const JointCheck::Findings*>> files_;
};

} // namespace
} // namespace content

Result<std::vector<CheckedFile>> check_files(std::span<const SourceFile> files, const Schema* schema,
                                             const ProjectCheckOptions& options) {
    content::FilesCheck check(schema, options.load);
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (const Status added = check.add(files[index]); !added) return added.error();
        if (options.progress) options.progress(index + 1, files.size());
    }
    return check.finish();
}

Result<Block> load_source(const SourceFile& source, const LoadOptions& options) {
    content::Projects projects(options);
    content::SourceReader reader(options.file_system);
    const Result<const io::ProjectFile*> project = projects.of_folder(source.file.parent());
    if (!project) return project.error();
    // The schema that the project names may be the one that is about to be inferred.
    const io::FileRules rules = (*project)->rules_for(source.file).value_or({});
    const auto note = [&](const Error& missing) {
        core::notify(options.notices,
                     {NoticeCode::left_out, missing.cause(), missing.file(), missing.line(), missing.path()});
    };
    return reader.subject_for(source, **project, {})
        .resolve(rules.rules, options, note)
        .transform([](const auto& data) { return data->block(); });
}

} // namespace cairn
