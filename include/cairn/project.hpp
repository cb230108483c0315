#pragma once

#include <cairn/check.hpp>

namespace cairn {

namespace io {
class ProjectFile;
}

/// A project file, which maps file patterns to schemas, keys and grids. See docs/version-control.md.
class CAIRN_API Project {
public:
    static constexpr std::string_view file_name = ".cairn.xml";

    /// Loads the nearest project file in a folder above `file`, which need not exist. Without one, the project covers
    /// no files. The options are kept for reading schemas, so what they point to must last.
    static Result<Project> find(const FileName& file, const LoadOptions& options = {});

    /// The project file. Empty if there is none.
    [[nodiscard]] const FileName& file() const CAIRN_LIFETIMEBOUND;
    /// Those that declare files to be data, in the file's order.
    [[nodiscard]] std::vector<std::string> patterns() const;

    /// Whether one of those matches it. The project file and its schemas are never covered.
    [[nodiscard]] bool covers(const FileName& file) const;
    /// The keys and the grids of all the patterns that match, and those of the last one's schema.
    Result<Rules> rules_for(const FileName& file) const;
    /// That of the last pattern that matches and names one.
    Result<std::optional<Schema>> schema_for(const FileName& file) const;
    /// What `check_file` finds with the file's schema, and what `Rules::find_mistakes` finds. It fails if the schema is
    /// no use. For bases and shared names too, see <cairn/project_check.hpp>.
    Result<std::vector<Error>> find_mistakes(const FileName& file) const;

private:
    explicit Project(std::shared_ptr<const io::ProjectFile> loaded) : loaded_(std::move(loaded)) {}

    std::shared_ptr<const io::ProjectFile> loaded_;
};

} // namespace cairn
