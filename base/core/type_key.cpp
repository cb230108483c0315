#include <cairn/detail/type_key.hpp>

#include <algorithm>
#include <array>

namespace cairn::detail {

std::string_view short_type_name(std::string_view name) {
    std::size_t start = 0;
    std::size_t depth = 0;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (name[at] == '<' || name[at] == '(') ++depth;
        if ((name[at] == '>' || name[at] == ')') && depth > 0) --depth;
        const std::string_view rest = name.substr(at + 1);
        const bool ends_prefix = name[at] == ':' || (name[at] == ' ' && rest != "const" && !rest.empty());
        if (depth == 0 && ends_prefix) start = at + 1;
    }
    name.remove_prefix(start);
    return name.substr(0, name.find_first_of("< ", 1));
}

bool is_private_type(std::string_view name) {
    // As GCC, Clang and MSVC spell an anonymous namespace, and then the scope of a function. MSVC quotes both alike.
    constexpr std::array<std::string_view, 4> marks{"{anonymous}", "(anonymous", "`", ")::"};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return name.find(mark) != std::string_view::npos; });
}

} // namespace cairn::detail
