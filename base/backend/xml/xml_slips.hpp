#pragma once

#include <cairn/error.hpp>

#include <optional>
#include <string_view>

namespace cairn::backend {

/// The text on both sides of the place where the parser stopped.
struct StoppingPlace {
    std::string_view before;
    std::string_view after;
    std::size_t line;
};

/// The error for a usual slip in typing XML, if the text shows one: a bare `&` or `<`, or a quote that is curly or
/// missing. libxml2's own messages name the rule of the grammar instead.
std::optional<Error> find_slip(const StoppingPlace& place);

} // namespace cairn::backend
