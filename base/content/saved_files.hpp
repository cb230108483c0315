#pragma once

#include <cairn/path.hpp>

// What the search path needs from a loaded slot. The layer of slots implements it.
namespace cairn {

/// A name is relative with `/` between its parts, in any of its spellings. Any thread may call these.
class detail::SavedFiles {
public:
    virtual ~SavedFiles() = default;

    /// Where the files lay when the slot was loaded.
    [[nodiscard]] virtual const FileName& directory() const = 0;
    [[nodiscard]] virtual std::vector<std::string> names() const = 0;
    [[nodiscard]] virtual bool contains(const std::string& name) const = 0;
    /// These two take a name that it contains.
    virtual Result<path::Match> find(FileSystem& disk, const std::string& name) const = 0;
    virtual Result<std::unique_ptr<ByteSource>> open(FileSystem& disk, const std::string& name) const = 0;
};

struct detail::SlotAccess {
    /// Null for a plain directory.
    static const SavedFiles* files_of(const path::SaveDirectory& save) {
        return save.files_ && save.files_->directory() == save.directory ? save.files_.get() : nullptr;
    }
    static std::shared_ptr<const SavedFiles> share_files(const path::SaveDirectory& save) {
        return files_of(save) != nullptr ? save.files_ : nullptr;
    }
    static void set_files(path::SaveDirectory& save, std::shared_ptr<const SavedFiles> files) {
        save.files_ = std::move(files);
    }
};

namespace content {

/// The files in a slot's manifest, wherever a later save has moved them. Opening one checks it, as `path::open` does.
std::shared_ptr<Root> make_slot_root(const path::SaveDirectory& slot, FileSystem* file_system);

Error missing_from_slot(const FileName& file);
Error slot_is_gone(const FileName& directory);

} // namespace content
} // namespace cairn
