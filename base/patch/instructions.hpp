#pragma once

#include <cairn/detail/reserved_ids.hpp>

#include "patch/composition.hpp"

// Recognises the records that tell a patch what to do.
namespace cairn::edit {

bool is_instruction(std::string_view id);
/// Whether it has an instruction at any depth.
bool holds_instruction(const Node& record);
/// Whether the list has a bool with this id that is true.
bool has_flag(const Node& list, std::string_view id);
/// The list without the bools that are instructions.
Node without_flags(Node list);
/// The list's first record with this id.
std::optional<Node> instruction_of(const Node& list, std::string_view id);
/// Fails if the list has a record other than these and `$if_exists`, as that would be lost. Each may be there once.
Status check_stands_alone(const Node& list, std::initializer_list<std::string_view> ids);

/// Whether the list's `$if_addon` and `$unless_addon` let it apply. True if it has neither.
Result<bool> addon_conditions_hold(const Node& list, const HasAddon& has_addon);
/// The record without those conditions, or nothing if they keep it from applying.
Result<std::optional<Node>> if_applicable(const Node& record, const HasAddon& has_addon);

/// Which unknown ids that start with `$` are refused in a new record. Other tools' data has such ids too.
enum class Strictness : std::uint8_t { slips_only, all };
/// Fails for such an id, in the record itself or at any depth.
Status check_instruction_ids(const Node& record, Strictness strictness);
/// Fails if its id is that of an action, but for the `$`.
Status check_has_dollar(const Node& record);

} // namespace cairn::edit
