#pragma once

#include <cairn/root.hpp>
#include <cairn/save.hpp>
#include <cairn/schema_of.hpp>

namespace cairn::detail {
class SavedFiles;
struct SlotAccess;
} // namespace cairn::detail

// Finds data files across the saved game's, the user's, the add-ons' and the game's directories. It only reads.
// Each call searches anew, so a game with many files or add-ons is better served by <cairn/content.hpp>.
//
// A name is relative, with `/` or `\` between its parts. On every system it makes no difference whether letters
// are capitals, or whether accents are composed. One that could leave the directories, or that Windows can't store, is
// refused.
namespace cairn::path {

/// A plain directory, or a loaded `Slot`. In a slot, only the files that it was saved with are found, wherever a later
/// save has moved them. One that is missing is an error, since going on to the game's own would lose the player's.
struct SaveDirectory {
    /// Changing it makes a slot a plain directory.
    FileName directory{};

    SaveDirectory() = default;
    template <std::convertible_to<FileName> Name>
    SaveDirectory(const Name& plain) : directory(plain) {}

private:
    friend struct detail::SlotAccess;

    std::shared_ptr<const detail::SavedFiles> files_{};
};

/// Searched in this order. Each is a folder, a zip archive, or a folder in one such as `game.apk/assets`. Any of them
/// may be empty, or not exist.
struct Directories {
    SaveDirectory save{};
    FileName user{};
    std::vector<FileName> addons{}; ///< An earlier one wins over a later one.
    FileName game{};
    FileSystem* file_system = nullptr;
    /// Roots of your own. One is searched wherever its name stands above.
    std::vector<std::shared_ptr<Root>> roots{};
    RootLimits limits{};
};

struct Match {
    FileName file;      ///< Its whole name. In a folder, it can be opened by that.
    FileName directory; ///< The one of the `Directories` that has it.
};

struct Entry {
    std::string name;
    bool is_folder;
    Match match;
};

/// The first match. A miss lists every place that was tried, and a match that is no readable file is an error.
/// Where one directory has several spellings of the name, only an exact one is taken.
CAIRN_API Result<Match> find(const Directories& where, std::string_view name);
/// The winner, and then all that it hides.
CAIRN_API Result<std::vector<Match>> find_all(const Directories& where, std::string_view name);
/// A file that it finds in a slot is checked against the slot's checksum first.
CAIRN_API Result<std::unique_ptr<ByteSource>> open(const Directories& where, std::string_view name);
/// What all directories have in `folder`, each name once with its winner, sorted. "" is the top.
/// It leaves out patches, manifests, names that start with a dot, and whatever `find` would refuse.
CAIRN_API Result<std::vector<Entry>> list(const Directories& where, std::string_view folder);

/// The first match with its patches and its bases, as `Content::resolve` gives it without rules.
CAIRN_API Result<Block> load(const Directories& where, std::string_view name, const LoadOptions& options = {});

} // namespace cairn::path

namespace cairn::detail {
CAIRN_API Result<void> load_from_path(const path::Directories& where, std::string_view name, LoadedType& type,
                                      const RootReader& reader, const LoadOptions& options);
} // namespace cairn::detail

namespace cairn::path {

/// As `Content::load`.
template <class T>
Result<T> load(const Directories& where, std::string_view name, const LoadOptions& options = {}) {
    return detail::Access::in_place<T>([&](std::optional<T>& value) {
        return detail::load_from_path(where, name, detail::loaded_type<T>(),
                                      {detail::is_own_list<T>, detail::new_root(value)}, options);
    });
}

} // namespace cairn::path
