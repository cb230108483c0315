#include <cairn/detail/type_key.hpp>

#include <algorithm>
#include <array>

namespace cairn::detail {

bool is_private_type(std::string_view name) {
    // As GCC, Clang and MSVC spell an anonymous namespace, and then the scope of a function.
    constexpr std::array<std::string_view, 4> marks{"{anonymous}", "(anonymous", "`anonymous", ")::"};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return name.find(mark) != std::string_view::npos; });
}

} // namespace cairn::detail
