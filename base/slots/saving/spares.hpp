#pragma once

#include "slots/store.hpp"
#include "slots/versions/manifest.hpp"

// The second copies of the files that versions share. They are named by their content, so each is made once. The
// caller holds the lock.
namespace cairn::detail::slots {

/// Gives each of `files` a spare, if it has none, with the bytes from `write`. After a failure it leaves nothing behind
/// but whole spares, and none at all if there was no room for them.
Status make_spares(const Store& store, const std::vector<ListedFile>& files,
                   const std::function<Status(const ListedFile&, ByteSink&)>& write);

/// Removes those whose content no version has any more. What fails is a notice.
void remove_needless_spares(const Store& store);

} // namespace cairn::detail::slots
