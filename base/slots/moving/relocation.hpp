#pragma once

#include "slots/store.hpp"
#include "slots/versions/work_name.hpp"

#include <map>
#include <set>

// Moves whole versions, so that no reader and no power cut finds a part of one. The caller holds the lock.
namespace cairn::detail::slots {

/// Puts versions into their places. It lists each slot's folders only once, so use it for one change.
class Mover {
public:
    explicit Mover(const Store& store) : store_(store) {}

    /// Whether a marker hides this place, as an unfinished copy lies there.
    Result<bool> is_hidden(const Version& version);

    /// Puts the folder `from` in the place of `to` in one step, and makes that durable. Fails if the place is taken,
    /// and as `not_durable` if the version is there but might not survive a power cut.
    Status rename(const FileName& from, const Version& to);

    /// As `rename`, but `from` stays. It is for a folder on another disk, one that Windows won't rename as a file in it
    /// is open, and a disk that renames no folders. Until the copy is whole, a marker hides it. That is an empty
    /// folder, as no virus scanner holds one open.
    Status copy(const FileName& from, const Version& to);

    /// Renames a version, or else copies and discards it. One that is held open stays. If its new place has it already,
    /// as after an interrupted move or when cloud sync has brought it back, a good copy there is kept.
    Status move(const Version& from, const Version& to);

private:
    Status move_to_free_place(const Version& from, const Version& to);
    Status prepare_place(const Version& version);

    const Store& store_;
    std::map<std::string, std::vector<Hidden>> hidden_;
    std::set<std::string> prepared_folders_;
};

/// Removes what is left of the version that a marker hides in the slot's `folder`, and then the marker.
Status remove_hidden_version(const Store& store, const std::string& folder, const std::string& marker);

/// Removes the folders that sync has emptied. A file of the version that arrives meanwhile stays.
Status remove_empty_version(FileSystem& disk, const FileName& folder);

/// Makes a version vanish in one step, and then removes its files. One that has an open file on Windows stays whole.
Status discard(const Store& store, const Version& version);

/// As `discard`, for a version whose slot is being removed. That must work on a disk with no room for a marker too.
Status discard_at_any_cost(const Store& store, const Version& version);

/// Removes a folder that a writer may still be filling, so that the writer fails and commits no part of it.
Status discard_work(const Store& store, const FileName& folder);

} // namespace cairn::detail::slots
