#pragma once

#include <cairn/detail/reserved_ids.hpp>

#include "patch/composition.hpp"

// Recognises the records that tell a patch what to do.
namespace cairn::edit {

bool is_instruction(std::string_view id);
/// Whether it has an instruction at any depth.
bool holds_instruction(const Node& record);
/// The first record at any depth below whose id passes the test, which only an id with a `$` may.
std::optional<Node> find_instruction(const Node& record, bool (*is_wanted)(std::string_view));
/// Whether the list has a bool with this id that is true.
bool has_flag(const Node& list, std::string_view id);
/// The list without the bools that are instructions.
Node without_flags(Node list);
/// The list's first record with this id.
std::optional<Node> record_in(const Node& list, std::string_view id);
/// Fails if the list has a record other than these and `$if_exists`, as that would be lost. Each may be there once.
Status check_stands_alone(const Node& list, std::initializer_list<std::string_view> ids);

/// Which unknown ids that start with `$` are refused in a new record. Other tools' data has such ids too.
enum class Strictness : std::uint8_t { slips_only, all };
/// Fails for such an id, in the record itself or at any depth.
Status check_instruction_ids(const Node& record, Strictness strictness);
/// Fails if a new record reads as an instruction that lacks its `$`.
Status check_has_dollar(const Node& record);
/// Fails unless a list that is to take the place of a plain value is data, and no attempt to change that value.
Status check_is_data(const Node& list, const Node& target);

} // namespace cairn::edit
