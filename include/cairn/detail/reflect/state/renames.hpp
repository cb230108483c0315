#pragma once

#include <cairn/detail/attributes.hpp>
#include <cairn/detail/function_ref.hpp>

#include <map>
#include <string>

namespace cairn::detail {

/// The former names in a registry or a catalogue, each with the name that took its place.
using Renames = std::map<std::string, std::string, std::less<>>;

/// Follows the renames from `stored` to the first name that `exists`, or to the last one.
CAIRN_API std::string_view current_name(const Renames& renames, std::string_view stored,
                                        FunctionRef<bool(std::string_view)> exists);

} // namespace cairn::detail
