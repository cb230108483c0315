#pragma once

#include <cairn/path.hpp>

namespace cairn::content {

/// The files in a slot's manifest, wherever a later save has moved them. Opening one checks it, as `path::open` does.
std::shared_ptr<Root> make_slot_root(path::SaveDirectory slot, FileSystem* file_system);

} // namespace cairn::content
