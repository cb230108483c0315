#include "slots/versions/work_name.hpp"

#include "core/number_text.hpp"
#include "platform/temporary.hpp"

namespace cairn::detail::slots {
namespace {

// A name is .cairn-workSTART-UNIQUE.tmp, and a marker's is .cairn-workSTART-UNIQUE_AREA_VERSION.tmp.
constexpr std::string_view prefix = ".cairn-work";
constexpr std::string_view suffix = ".tmp";

std::string_view infix_for(Area area) { return area == Area::slots ? "_slots_" : "_backups_"; }

std::string name_with(const std::string& ending) {
    const std::uint64_t now = milliseconds_of(std::chrono::system_clock::now());
    return std::string(prefix) + std::to_string(now) + '-' + platform::unique_text() + ending + std::string(suffix);
}

} // namespace

std::string new_work_name() { return name_with({}); }

std::optional<std::chrono::milliseconds> start_of_work(const std::string& name) {
    if (!name.starts_with(prefix) || !name.ends_with(suffix)) return std::nullopt;
    const std::string_view rest = std::string_view(name).substr(prefix.size());
    std::int64_t start = 0;
    if (core::parse_number(rest.substr(0, rest.find('-')), start) != core::Parsed::ok) return std::nullopt;
    return std::chrono::milliseconds(start);
}

std::string new_marker_name(const Hidden& hidden) {
    return name_with(std::string(infix_for(hidden.area)) + hidden.version.text);
}

std::optional<Hidden> hidden_by(const std::string& marker) {
    if (!start_of_work(marker)) return std::nullopt;
    const std::string stem = marker.substr(0, marker.size() - suffix.size());
    for (const Area area : {Area::slots, Area::backups}) {
        const std::size_t infix = stem.find(infix_for(area));
        if (infix == std::string::npos) continue;
        if (auto version = VersionName::parse(stem.substr(infix + infix_for(area).size())))
            return Hidden{area, std::move(*version)};
    }
    return std::nullopt;
}

std::vector<Hidden> hidden_among(const std::vector<std::string>& names_in_backups) {
    std::vector<Hidden> all;
    for (const std::string& name : names_in_backups) {
        if (std::optional<Hidden> hidden = hidden_by(name)) all.push_back(std::move(*hidden));
    }
    return all;
}

} // namespace cairn::detail::slots
