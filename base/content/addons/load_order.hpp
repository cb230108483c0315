#pragma once

#include <cairn/addons.hpp>

namespace cairn::content {

/// Fails where `order_addons` would leave one of these out, or move it. The error names the add-on that asks for that.
Status check_order(const std::vector<Addon>& addons, const AddonManifest& game);

} // namespace cairn::content
