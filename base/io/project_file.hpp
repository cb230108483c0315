#pragma once

#include <cairn/project.hpp>

#include "io/file_names.hpp"
#include "schema/names.hpp"

#include <mutex>

namespace cairn::io {

/// What a build does with a file.
enum class Packing : std::uint8_t { usual, copy, skip };

/// All that a project says about one file. It borrows from the project.
struct FileRules {
    /// Whether a pattern declares it to be data.
    bool is_covered = false;
    std::optional<Schema> schema{};
    /// Those of the schema too.
    Rules rules{};
    std::vector<const schema::NameRule*> names{};
    Packing packing = Packing::usual;

    [[nodiscard]] bool empty() const { return !is_covered && names.empty() && packing == Packing::usual; }
    [[nodiscard]] schema::NameDeclarations declarations() const { return {schema ? &*schema : nullptr, names}; }
};

/// A `Project`, with all that the checks and the builds need of it. Any thread may use it.
class ProjectFile {
public:
    /// The nearest in `folder` or above. Empty if there is none.
    static Result<FileName> locate(const FileName& folder, const LoadOptions& options);
    /// For an empty name, one that covers no files.
    static Result<std::shared_ptr<const ProjectFile>> load(const FileName& file, const LoadOptions& options);
    /// Reads an excerpt, which then applies to the names inside `package`.
    static Result<std::shared_ptr<const ProjectFile>> from_excerpt(ByteSource& source, const FileName& package,
                                                                   const LoadOptions& options);

    /// Absolute. Empty if there is none.
    [[nodiscard]] const FileName& file() const { return file_; }
    /// The game's directory. Empty unless the project names it.
    [[nodiscard]] const FileName& game() const { return game_; }
    [[nodiscard]] const LoadOptions& options() const { return options_; }
    /// Those that declare files to be data.
    [[nodiscard]] std::vector<std::string> patterns() const;
    /// The project file and its schemas.
    [[nodiscard]] std::vector<FileName> own_files() const;
    /// All files that define or refer to names lie in these folders, or below.
    [[nodiscard]] Result<std::vector<FileName>> folders_with_names() const;

    [[nodiscard]] bool covers(const FileName& file) const;
    /// It fails if the schema is no use. Each schema is loaded once.
    [[nodiscard]] Result<FileRules> rules_for(const FileName& file) const;

    // These are for the package of a folder.

    /// The patterns with checks that match no file at all, but may be meant for one of these, which have no pattern.
    /// Those names are normal.
    [[nodiscard]] Result<std::vector<Error>> misspelt_patterns(const FileName& folder,
                                                               std::span<const FileName> uncovered) const;
    /// The patterns that match any of these names in `folder`, or wait for a mod's files, with their schemas inside.
    [[nodiscard]] Result<Block> excerpt(const FileName& folder, std::span<const std::string> names) const;

private:
    static constexpr std::uint64_t largest_excerpt = std::uint64_t{16} << 20U;

    struct Entry {
        std::string pattern;
        /// All that the file says of it.
        Block settings;
        /// What to report if it matches no file.
        Error idle;
        bool declares_data = false;
        FileName schema_file{};
        /// Set at once for a schema that lies in the entry.
        mutable std::optional<Schema> schema{};
        Rules rules{};
        std::vector<schema::NameRule> names{};
        std::optional<Packing> packing{};
    };

    Status read(ByteSource& source, const Limits& limits);
    Status read_entry(const Record& record, const RecordPath::Step& step);
    Status read_setting(const Record& setting, const RecordPath& path, Entry& entry) const;
    [[nodiscard]] std::vector<const Entry*> entries_for(const FileName& file) const;
    /// The folder that holds all that the pattern can match.
    [[nodiscard]] FileName folder_of(const Entry& entry) const;
    [[nodiscard]] Result<bool> matches_any_file(const Entry& entry) const;
    /// Whether its pattern is like the name of a file in `sources`. Both names are normal.
    [[nodiscard]] bool may_be_meant_for(const Entry& entry, const FileName& sources, const FileName& file) const;
    [[nodiscard]] Result<std::optional<Schema>> schema_of(const Entry& entry) const;

    FileName file_;
    FileName game_;
    /// The patterns take `prefix_` for the name of this folder.
    FileName folder_;
    std::string prefix_;
    bool is_excerpt_ = false;
    /// By their normal names.
    std::vector<FileName> schema_files_;
    LoadOptions options_;
    std::vector<Entry> entries_;
    mutable std::mutex schemas_mutex_;
};

} // namespace cairn::io
