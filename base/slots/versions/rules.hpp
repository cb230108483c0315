#pragma once

#include <cairn/detail/function_ref.hpp>
#include <cairn/error.hpp>

#include "slots/versions/version.hpp"

#include <span>

// Which versions are kept and which are chosen. Nothing here touches a disk.
namespace cairn::detail::slots {

/// Only such an error lets an earlier version stand in.
CAIRN_API bool is_damage(const Error& error);

/// Puts the current version first: the one in `slots/` with the highest number, and then time. The others follow from
/// the highest number down. Of a version that lies in both areas, the one in `slots/` stays.
CAIRN_API void sort_versions(std::vector<Version>& versions);

/// 0 if there is none.
CAIRN_API std::uint64_t highest_number(std::span<const Version> versions);

/// One that a system keeps at the root of a disk, and lets nobody read. Trouble with it is no trouble with a slot.
CAIRN_API bool is_system_folder(std::string_view folder);

/// The time in a new version's name. It follows the clock, but goes `step` beyond the latest of all versions where the
/// clock is behind that. So a save comes after all that its machine had, and the clock only orders saves that two
/// machines made apart.
CAIRN_API std::uint64_t next_time(std::uint64_t clock, std::uint64_t latest, std::uint64_t step);

/// That step: what has passed since the latest save, so that two machines that share it still agree on the order.
/// Where one of the two clocks was plainly wrong it is up to a minute, by `random`, so that their names still differ.
CAIRN_API std::uint64_t time_step(std::uint64_t clock, std::uint64_t clock_at_latest, std::uint64_t random);

/// The automatic slots share one run of numbers. This takes each one's highest, and gives the index of the next to use.
CAIRN_API std::size_t autosave_turn(std::span<const std::uint64_t> highest_numbers);

/// The latest version in `slots/`, if it isn't the current one. Sync brought it from a machine that saved less often.
CAIRN_API const Version* rival_of(const Listing& slot);

struct Candidate {
    const Listing* slot = nullptr;
    std::size_t index = 0;
};

/// All versions of all slots, with the one that was saved last first. Only a rival comes before a current version.
/// A backup may have a later time than one with a higher number. It is then another machine's later save, unless either
/// time came from a clock alone, which may have been wrong. `is_timed_by_clock` is called only for such a pair.
CAIRN_API std::vector<Candidate> continue_order(std::span<const Listing> slots,
                                                FunctionRef<bool(const Candidate&)> is_timed_by_clock);

enum class Health : std::uint8_t {
    good,
    damaged,
    unknown, ///< It can't be read just now, or by this build.
};

/// The indices of the backups to remove, given from the highest number down, so that `wanted` good ones stay.
/// `health_of` is called only where its answer decides something.
CAIRN_API std::vector<std::size_t> backups_to_remove(std::span<const Version> backups, std::size_t wanted,
                                                     FunctionRef<Health(const Version&)> health_of);

/// Where there are no locks, whether work that began at `start` is taken for that of a killed process.
CAIRN_API bool is_overdue(std::chrono::milliseconds start, std::chrono::milliseconds now);

} // namespace cairn::detail::slots
