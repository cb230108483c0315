#include "config/name.hpp"

#include <cairn/option.hpp>

#include "config/quoting.hpp"

namespace cairn {

namespace config {

namespace {

bool is_bare(std::string_view part) { return !part.empty() && core::trim(part) == part && !part.starts_with('"'); }

/// Takes a part in quotes, or else all before any of `ends`, off the front of `rest`.
std::optional<std::string> take_part(std::string_view& rest, std::string_view ends) {
    if (rest.starts_with('"')) return take_quoted(rest);
    const std::string_view part = rest.substr(0, rest.find_first_of(ends));
    rest.remove_prefix(part.size());
    return is_bare(part) ? std::optional(std::string(part)) : std::nullopt;
}

std::string spelt(std::string_view part, std::string_view special) {
    return is_bare(part) && part.find_first_of(special) == std::string_view::npos ? std::string(part) : in_quotes(part);
}

} // namespace

Result<FullName> FullName::parse(std::string_view text) {
    std::string_view rest = text;
    const std::optional<std::string> section = take_part(rest, ".");
    if (section && rest.starts_with('.')) {
        rest.remove_prefix(1);
        const std::optional<std::string> option = take_part(rest, {});
        if (option && rest.empty()) return FullName{*section, *option};
    }
    return Error(ErrorCode::invalid, "wanted Section.Option, found " + core::quoted(text));
}

std::size_t FullName::find_equals(std::string_view text) {
    std::string_view rest = text;
    bool is_at_part = true;
    while (!rest.empty() && rest.front() != '=') {
        if (is_at_part && rest.front() == '"') {
            if (!take_quoted(rest)) return std::string_view::npos;
            is_at_part = false;
            continue;
        }
        is_at_part = rest.front() == '.';
        rest.remove_prefix(1);
    }
    return rest.empty() ? std::string_view::npos : text.size() - rest.size();
}

std::size_t Name::Hash::operator()(const Name& name) const noexcept {
    return static_cast<std::size_t>(
        core::hash(name.option, core::hash(name.section, core::hash_start, core::lower), core::lower));
}

} // namespace config

std::string OptionInfo::full_name() const { return config::spelt(section, ".=#\"") + '.' + config::spelt(name, "=\""); }

} // namespace cairn
