#include "slots/versions/version.hpp"

#include "core/number_text.hpp"

#include <algorithm>

namespace cairn::detail::slots {

VersionName VersionName::of(std::uint64_t number, std::uint64_t time) {
    return {number, time, std::to_string(number) + '-' + std::to_string(time)};
}

std::optional<VersionName> VersionName::parse(const std::string& text) {
    constexpr std::size_t longest_number = 15;
    const std::size_t dash = text.find('-');
    VersionName name{.text = text};
    const bool is_one = dash <= longest_number && text.find_first_not_of("0123456789-") == std::string::npos &&
                        core::parse_number(text.substr(0, dash), name.number) == core::Parsed::ok &&
                        core::parse_number(text.substr(dash + 1), name.time) == core::Parsed::ok;
    return is_one ? std::optional(name) : std::nullopt;
}

bool Listing::exists() const { return std::ranges::find(versions, Area::slots, &Version::area) != versions.end(); }

std::uint64_t milliseconds_of(std::chrono::system_clock::time_point time) {
    const std::int64_t milliseconds = std::chrono::floor<std::chrono::milliseconds>(time.time_since_epoch()).count();
    return static_cast<std::uint64_t>(std::max<std::int64_t>(milliseconds, 0));
}

std::chrono::system_clock::time_point time_point_of(std::uint64_t milliseconds) {
    constexpr std::uint64_t latest = 9'000'000'000'000; // What 64 bits of nanoseconds can hold.
    return std::chrono::system_clock::time_point(std::chrono::milliseconds(std::min(milliseconds, latest)));
}

} // namespace cairn::detail::slots
