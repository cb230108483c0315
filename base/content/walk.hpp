#pragma once

#include "content/holding.hpp"

// Looks names up by asking the roots, where there is no index. A name is normalised, in any of its spellings.
namespace cairn::content {

/// The folders that names are looked up in.
std::vector<Holding> tops_of(const std::shared_ptr<const Mount>& mount, std::size_t rank);

/// What has this name below each of the tops, in their order. Other spellings may be left out where a file has the
/// exact one.
Result<std::vector<Holding>> walk_to_file(std::span<const Holding> tops, const std::string& name);
/// All that has this name below each of the tops, in their order.
Result<std::vector<Holding>> walk_to(std::span<const Holding> tops, const std::string& name);
/// The winner of each folded name in these folders.
Result<std::map<std::string, Holding>> children_of(std::span<const Holding> folders);

} // namespace cairn::content
