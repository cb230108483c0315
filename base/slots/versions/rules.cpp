#include "slots/versions/rules.hpp"

#include <algorithm>
#include <limits>

namespace cairn::detail::slots {
namespace {

constexpr std::uint64_t number_range = 1'000'000;

} // namespace

bool is_damage(const Error& error) { return error.code() == ErrorCode::damaged || error.code() == ErrorCode::checksum; }

std::uint64_t highest_number(std::span<const Version> versions) {
    std::uint64_t highest = 0;
    for (const Version& version : versions) highest = std::max(highest, version.name.number);
    return highest;
}

std::uint64_t next_number(std::uint64_t highest, std::uint64_t random) {
    const std::uint64_t lowest = highest == 0 ? number_range : std::max(highest + 1, 2 * number_range);
    return lowest + random % number_range;
}

bool is_first_number(std::uint64_t number) { return number / number_range == 1; }

bool is_system_folder(std::string_view folder) {
    return folder == "lost+found" || folder == "System Volume Information" || folder == "$RECYCLE.BIN" ||
           folder.starts_with('.');
}

bool is_system_file(std::string_view name) {
    return name == ".DS_Store" || name == "Thumbs.db" || name == "desktop.ini";
}

std::uint64_t next_time(std::uint64_t clock, std::uint64_t latest, std::uint64_t step) {
    if (clock > latest) return clock;
    return latest + std::min(step, std::numeric_limits<std::uint64_t>::max() - latest);
}

std::uint64_t time_step(std::uint64_t clock, std::uint64_t clock_at_latest, std::uint64_t random) {
    constexpr std::uint64_t minute = 60'000;
    constexpr std::uint64_t year = minute * 60 * 24 * 365;
    const bool is_plausible = clock > clock_at_latest && clock - clock_at_latest < year;
    return is_plausible ? clock - clock_at_latest : 1 + random % minute;
}

std::size_t autosave_turn(std::span<const std::uint64_t> highest_numbers) {
    return static_cast<std::size_t>(std::ranges::min_element(highest_numbers) - highest_numbers.begin());
}

std::vector<std::size_t> backups_to_remove(std::span<const Version> backups, std::size_t wanted,
                                           FunctionRef<Health(const Version&)> health_of) {
    std::vector<std::size_t> removed;
    if (backups.size() <= wanted) return removed;
    std::size_t good = 0;
    bool has_kept_damaged = false;
    for (std::size_t index = 0; index < backups.size(); ++index) {
        if (good == wanted) {
            removed.push_back(index);
            continue;
        }
        switch (health_of(backups[index])) {
        case Health::good: ++good; break;
        case Health::unknown: break; // It may be the last good one, so it stays, but it doesn't count.
        case Health::damaged:
            // The newest damaged one stays, for a salvage.
            if (has_kept_damaged) removed.push_back(index);
            has_kept_damaged = true;
            break;
        }
    }
    return removed;
}

bool is_overdue(std::chrono::milliseconds start, std::chrono::milliseconds now) {
    return std::chrono::abs(now - start) > std::chrono::minutes(10);
}

} // namespace cairn::detail::slots
