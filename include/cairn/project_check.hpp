#pragma once

#include <cairn/content.hpp>

// Checks many files together: each by its project file's rules and with its bases, and all by the names that they
// share. See docs/schemas.md.
namespace cairn {

struct ProjectCheckOptions {
    /// Of these it takes `missing_version`, and those that concern reading a file.
    LoadOptions load{};
    /// Is told after each file how many are done.
    std::function<void(std::size_t done, std::size_t total)> progress{};
};

/// A file on the disk, as a tool is given it.
struct SourceFile {
    FileName file;
    /// The folder in which it was found, if any. Other files' bases are looked up there, and in the `game` of its
    /// project. Without either, that is the project's folder, or else the file's own.
    FileName folder{};
};

struct CheckedFile {
    FileName file;
    /// By line. One may lie in a base.
    std::vector<Error> mistakes{};
    LoadReport report{};
    /// False if there is no schema and no pattern for it, so that only its form and its bases were checked.
    bool is_covered = true;
};

/// Has an entry for each file, and after those for each other one whose mistakes keep names from being checked. Names
/// are looked up in the whole project. With a `schema`, that takes the place of all patterns, and only the given
/// files define names. It fails if a project file or its schema is no use.
CAIRN_API Result<std::vector<CheckedFile>>
check_files(std::span<const SourceFile> files, const Schema* schema = nullptr, const ProjectCheckOptions& options = {});

/// The data that `check_files` judges: that of a data file or a table, with its bases. A missing base is a notice.
CAIRN_API Result<Block> load_source(const SourceFile& source, const LoadOptions& options = {});

// No thread may poll the content, or set its save, during one of these calls.

/// Every mistake in the winning files with their patches, each once. A file is data if its name ends in `.json`, if it
/// has a patch or a pattern of the project, or if it is in Cairn's XML or binary form.
/// It fails if a project file or its schema is no use.
CAIRN_API Result<std::vector<Error>> check_content(const Content& content, const ProjectCheckOptions& options = {});
/// The same for one file, without the names that it shares.
CAIRN_API Result<std::vector<Error>> check_content(const Content& content, std::string_view name,
                                                   const LoadOptions& options = {});

/// What the project file says of the game's file of that name, which need not exist. A package has its own project
/// inside.
CAIRN_API Result<Rules> project_rules(const Content& content, std::string_view name);

} // namespace cairn
