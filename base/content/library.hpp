#pragma once

#include <cairn/content.hpp>

#include "content/addons/manifest_table.hpp"
#include "content/index.hpp"

#include <mutex>

namespace cairn::content {

/// The roots of one search path, and the one lookup among them. A `Content` gives it an index, and the functions in
/// `path` don't. Any thread may call the const members of one that has an index, while one thread calls the others.
class Library {
public:
    static constexpr std::size_t save_rank = 0;
    static constexpr std::size_t user_rank = 1;

    /// Call one of the next four to open it.
    explicit Library(const path::Directories& all, ContentOptions content_options = {.notices = ignore_notices});

    /// Opens each directory for looking up names.
    Status open_for_lookup();
    /// Opens each directory for loading, and holds the add-ons to their manifests.
    Status open_for_loading();
    /// The same with an index. It fixes relative names to the present working directory.
    Status open_indexed();
    /// Opens directories only until one has the name. It fails unless that is a file.
    Result<Holding> open_to_file(std::string_view name);

    // These are for one that has an index.

    /// Opens and indexes one anew. After a failure the earlier root stays, and if the failure may pass, it still needs
    /// reopening.
    Status reopen(std::size_t rank);
    Status set_save(const path::SaveDirectory& save);
    /// Whether an archive has changed, or a directory has come, gone or changed its kind.
    [[nodiscard]] bool needs_reopening(std::size_t rank) const;
    [[nodiscard]] std::size_t rank_count() const { return directories_.size(); }
    [[nodiscard]] bool has_directory(std::size_t rank) const { return !directories_[rank].name.empty(); }

    /// Call it only while no root is reopened.
    [[nodiscard]] const Mount& game() const { return *directories_.back().mount; }

    // The lookup.

    /// All that has the normalised name, by rank.
    [[nodiscard]] Result<std::vector<Holding>> look_up(const std::string& name) const;
    /// It fails unless the winner is a file.
    [[nodiscard]] Result<Holding> find_file(std::string_view name) const;
    /// The winner, and the file of each lower root.
    [[nodiscard]] Result<std::vector<Holding>> find_files(std::string_view name) const;
    /// The winner of each name in a folder that is worth listing, sorted.
    [[nodiscard]] Result<std::vector<Holding>> list(std::string_view folder) const;
    [[nodiscard]] Error not_found(const std::string& name) const;

    /// It is another object once an add-on or the game was opened anew.
    [[nodiscard]] std::shared_ptr<const ManifestTable> manifests() const;
    void notify(const Notice& notice) const;

    path::Directories where;
    const ContentOptions options;
    std::optional<Index> index;

private:
    struct Directory {
        FileName name;
        std::shared_ptr<const Mount> mount{};
        /// What lay there at the last try to open it, whether or not that succeeded.
        FileInfo info{};
    };

    [[nodiscard]] Mounter mounter() const { return Mounter(where, options.notices, working_directory_); }
    [[nodiscard]] std::size_t game_rank() const { return directories_.size() - 1; }
    void leave_out_repeats();
    Result<std::shared_ptr<const Mount>> mount(std::size_t rank, Mounter& with);
    /// Puts what a mount says about itself into the table. It fails for one that no load can use.
    Status add_manifest(std::size_t rank, const Mount& mount, ManifestTable& table) const;
    Status use(std::size_t rank, const std::shared_ptr<const Mount>& mount);
    [[nodiscard]] std::vector<Holding> tops() const;
    [[nodiscard]] bool is_indexed(std::string_view folder) const;

    FileName working_directory_;
    /// By rank.
    std::vector<Directory> directories_;
    mutable std::mutex manifests_mutex_;
    std::shared_ptr<const ManifestTable> manifests_;
};

/// One of the holdings of each root: the one that is spelled as `name` is, or else its only one.
Result<std::vector<Holding>> one_of_each_root(std::span<const Holding> holdings, const std::string& name);
Status check_is_file(const Holding& holding);
path::Entry entry_of(const Holding& holding);

} // namespace cairn::content
