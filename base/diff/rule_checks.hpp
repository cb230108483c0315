#pragma once

#include <cairn/rules.hpp>

namespace cairn::edit {

/// Fails if a version is past the limits, or if a key or a grid of `rules` matches nothing in any of them.
Status check_versions(std::span<const View> versions, const Rules& rules, const Limits& limits);

} // namespace cairn::edit
