#pragma once

#include "slots/store.hpp"

// Moves whole versions, so that no reader and no power cut finds a part of one. The caller holds the lock.
namespace cairn::detail::slots {

/// Puts the folder `from` in the place of `to` in one step, and makes that durable. Fails if the place is taken, and as
/// `not_durable` if the version is there but might not survive a power cut.
Status rename_version(const Store& store, const FileName& from, const Version& to);

/// The same, but `from` stays. It is for a folder on another disk, and one that Windows won't rename as a file in it is
/// open. Until the copy is whole, a marker hides it. That is an empty folder, as no virus scanner holds one open.
Status copy_version(const Store& store, const FileName& from, const Version& to);

/// Removes what an unfinished copy into the slot's `folder` left, and then its marker.
Status remove_hidden_version(const Store& store, const std::string& folder, const std::string& marker);

/// Makes a folder vanish in one step, and then removes its files. One that has an open file on Windows stays whole.
Status discard(const Store& store, const FileName& folder);

} // namespace cairn::detail::slots
