#pragma once

#include "content/library.hpp"
#include "io/project_file.hpp"

namespace cairn::content {

/// What a package has at its top, and in each folder that had a project file, for the part of that which concerns it.
inline constexpr std::string_view project_excerpt_name = ".cairn.data";

/// Finds the project files of many files, and loads each once. What it gives lasts as long as it does.
class Projects {
public:
    explicit Projects(const LoadOptions& options);

    /// That of the files in a folder on the disk.
    Result<const io::ProjectFile*> of_folder(const FileName& folder);
    /// That of the names in one of a root's folders. For a package it is the one inside.
    Result<const io::ProjectFile*> of_folder(const Mount& mount, const std::string& folder);

    Result<io::FileRules> rules_in(const Mount& mount, const std::string& name);
    /// Those that the game's file of that name has, whether or not it exists. Failing that, those of `file` itself,
    /// which may be null.
    Result<io::FileRules> rules_for(const Library& library, const std::string& name, const Holding* file);

    /// All that were loaded, with their schemas.
    [[nodiscard]] std::vector<FileName> files() const;

private:
    LoadOptions options_;
    std::map<std::string, std::shared_ptr<const io::ProjectFile>> by_file_;
    std::map<std::string, const io::ProjectFile*> by_folder_;
};

} // namespace cairn::content
