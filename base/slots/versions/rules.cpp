#include "slots/versions/rules.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace cairn::detail::slots {
namespace {

bool is_in_slots(const Version& version) { return version.area == Area::slots; }

std::uint64_t time_of(const Candidate& candidate) { return candidate.slot->versions[candidate.index].name.time; }

/// The time at which a version that is no rival takes its turn. `earliest` has the lowest time among it and those
/// before it in the listing, which replaced it unless another machine saved it.
std::uint64_t turn_of(const Candidate& candidate, const Candidate& earliest,
                      FunctionRef<bool(const Candidate&)> is_timed_by_clock) {
    const Listing& slot = *candidate.slot;
    std::uint64_t time = time_of(candidate);
    if (slot.has_current()) time = std::min(time, slot.versions.front().name.time);
    if (time <= time_of(earliest)) return time;
    return is_timed_by_clock(candidate) || is_timed_by_clock(earliest) ? time_of(earliest) : time;
}

/// One that sync brought from another machine may be among the latest, though its number is low.
bool is_among_latest(const Version& version, std::span<const Version> backups, std::size_t count) {
    const auto is_as_late = [&](const Version& other) { return other.name.time >= version.name.time; };
    return static_cast<std::size_t>(std::ranges::count_if(backups, is_as_late)) <= count;
}

} // namespace

bool is_damage(const Error& error) { return error.code() == ErrorCode::damaged || error.code() == ErrorCode::checksum; }

void sort_versions(std::vector<Version>& versions) {
    std::ranges::sort(versions, std::greater(), [](const Version& version) {
        return std::tuple(version.name.number, version.name.time, version.name.text, is_in_slots(version));
    });
    const auto repeated = std::ranges::unique(versions, {}, &Version::name);
    versions.erase(repeated.begin(), repeated.end());
    const auto current = std::ranges::find_if(versions, is_in_slots);
    if (current != versions.end()) std::rotate(versions.begin(), current, current + 1);
}

std::uint64_t highest_number(std::span<const Version> versions) {
    std::uint64_t highest = 0;
    for (const Version& version : versions) highest = std::max(highest, version.name.number);
    return highest;
}

bool is_system_folder(std::string_view folder) {
    return folder == "lost+found" || folder == "System Volume Information" || folder == "$RECYCLE.BIN" ||
           folder.starts_with('.');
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

const Version* rival_of(const Listing& slot) {
    if (!slot.has_current()) return nullptr;
    const Version* latest = &slot.versions.front();
    for (const Version& version : slot.versions) {
        if (is_in_slots(version) && version.name.time > latest->name.time) latest = &version;
    }
    return latest != &slot.versions.front() ? latest : nullptr;
}

std::vector<Candidate> continue_order(std::span<const Listing> slots,
                                      FunctionRef<bool(const Candidate&)> is_timed_by_clock) {
    std::vector<std::pair<std::uint64_t, Candidate>> timed;
    for (const Listing& slot : slots) {
        const Version* rival = rival_of(slot);
        Candidate earliest{&slot, 0};
        for (std::size_t index = 0; index < slot.versions.size(); ++index) {
            const Candidate candidate{&slot, index};
            if (time_of(candidate) < time_of(earliest)) earliest = candidate;
            const bool is_rival = &slot.versions[index] == rival;
            timed.emplace_back(is_rival ? time_of(candidate) : turn_of(candidate, earliest, is_timed_by_clock),
                               candidate);
        }
    }
    std::ranges::stable_sort(timed, std::greater(), [](const auto& entry) { return entry.first; });
    std::vector<Candidate> order;
    order.reserve(timed.size());
    for (const auto& [time, candidate] : timed) order.push_back(candidate);
    return order;
}

std::vector<std::size_t> backups_to_remove(std::span<const Version> backups, std::size_t wanted,
                                           FunctionRef<Health(const Version&)> health_of) {
    std::vector<std::size_t> removed;
    if (backups.size() <= wanted) return removed;
    std::size_t good = 0;
    bool has_kept_damaged = false;
    for (std::size_t index = 0; index < backups.size(); ++index) {
        if (good == wanted) {
            if (!is_among_latest(backups[index], backups, wanted)) removed.push_back(index);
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
