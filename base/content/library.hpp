#pragma once

#include <cairn/content.hpp>

#include "content/index.hpp"

namespace cairn::content {

/// The roots of a `Content`, and their index.
struct Library {
    static constexpr std::size_t save_rank = 0;
    static constexpr std::size_t user_rank = 1;

    struct Directory {
        FileName name;
        std::shared_ptr<const Mount> mount{};
        /// What lay there at the last try to open it, whether or not that succeeded.
        FileInfo info{};
    };

    Library(const path::Directories& all, ContentOptions content_options);

    /// Opens and indexes each directory, and gives the notices about them.
    Status open_all();
    /// Opens and indexes one anew. After a failure the earlier root stays, and if the failure may pass, it still needs
    /// reopening.
    Status reopen(std::size_t rank);
    Status set_save(const path::SaveDirectory& save);
    /// Whether an archive has changed, or a directory has come, gone or changed its kind.
    [[nodiscard]] bool needs_reopening(std::size_t rank) const;

    [[nodiscard]] bool is_addon(std::size_t rank) const {
        return rank > user_rank && rank < user_rank + 1 + where.addons.size();
    }
    /// It fails unless the winner is a file.
    [[nodiscard]] Result<Holding> find_file(std::string_view name) const;
    [[nodiscard]] Error not_found(std::string_view name) const;
    void notify(const Notice& notice) const;

    path::Directories where;
    const ContentOptions options;
    Index index;
    /// By rank.
    std::vector<Directory> directories;

private:
    [[nodiscard]] Mounter mounter() const { return Mounter(where, options.notices, working_directory_); }
    Status open(std::size_t rank, Mounter& with);

    FileName working_directory_;
};

/// The key of a file's name. It fails for a name that is refused.
Result<std::string> key_of_file(std::string_view name);
Status check_is_file(const Holding& holding);

} // namespace cairn::content
