#pragma once

#include "patch/composition.hpp"

// `$if_addon` and `$unless_addon`. They are settled for a whole patch before any of it is applied.
namespace cairn::edit {

/// Whether an add-on is in use. It fails for a text that names none.
using HasAddon = std::function<Result<bool>(std::string_view)>;

bool is_addon_condition(std::string_view id);
/// Whether the record had one where it was stored.
bool had_addon_condition(const Node& record);
/// The same at any depth.
bool held_addon_condition(const Node& record);

/// The patch without its conditions, and without the lists whose conditions don't hold. Nothing if its own don't.
Result<std::optional<Node>> applicable_parts(const Node& patch, const HasAddon& has_addon);

} // namespace cairn::edit
