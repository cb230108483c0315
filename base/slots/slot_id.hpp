#pragma once

#include <cairn/slots.hpp>

namespace cairn::detail::slots {

/// How the folders of a playthrough's quick and automatic slots end. Empty for the default playthrough.
std::string playthrough_ending(std::string_view playthrough);

/// That ending of a slot's folder.
std::string_view playthrough_ending_of(const SlotId& id);

} // namespace cairn::detail::slots
