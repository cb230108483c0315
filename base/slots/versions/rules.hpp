#pragma once

#include <cairn/detail/function_ref.hpp>
#include <cairn/error.hpp>

#include "slots/versions/version.hpp"

#include <span>

// Which versions are kept and which are chosen. Nothing here touches a disk.
namespace cairn::detail::slots {

/// Only such an error lets an earlier version stand in.
CAIRN_API bool is_damage(const Error& error);

/// 0 if there is none.
CAIRN_API std::uint64_t highest_number(std::span<const Version> versions);

/// The number in a new version's name. Two machines that save at the same time by their clocks still differ in it.
CAIRN_API std::uint64_t next_number(std::uint64_t highest, std::uint64_t random);

/// Whether `next_number` gives it where nothing came before, so that even without its manifest the version is known to
/// have replaced none. Releases before 2.0.0 counted from 1.
CAIRN_API bool is_first_number(std::uint64_t number);

/// One that a system keeps at the root of a disk, and lets nobody read. Trouble with it is no trouble with a slot.
CAIRN_API bool is_system_folder(std::string_view folder);

/// One that a file manager leaves in any folder, and that sync doesn't delete.
bool is_system_file(std::string_view name);

/// The time in a new version's name. It follows the clock, but goes `step` beyond the latest of all versions where the
/// clock is behind that. So a save comes after all that its machine had, and the clock only orders saves that two
/// machines made apart.
CAIRN_API std::uint64_t next_time(std::uint64_t clock, std::uint64_t latest, std::uint64_t step);

/// That step: what has passed since the latest save, so that two machines that share it still agree on the order.
/// Where one of the two clocks was plainly wrong it is up to a minute, by `random`.
CAIRN_API std::uint64_t time_step(std::uint64_t clock, std::uint64_t clock_at_latest, std::uint64_t random);

/// The automatic slots share one run of numbers. This takes each one's highest, and gives the index of the next to use.
CAIRN_API std::size_t autosave_turn(std::span<const std::uint64_t> highest_numbers);

enum class Health : std::uint8_t {
    good,
    damaged,
    unknown, ///< It can't be read just now, or by this build.
};

/// The indices of the backups to remove, given latest first, so that `wanted` good ones stay.
/// `health_of` is called only where its answer decides something.
CAIRN_API std::vector<std::size_t> backups_to_remove(std::span<const Version> backups, std::size_t wanted,
                                                     FunctionRef<Health(const Version&)> health_of);

/// Where there are no locks, whether work that began at `start` is taken for that of a killed process.
CAIRN_API bool is_overdue(std::chrono::milliseconds start, std::chrono::milliseconds now);

} // namespace cairn::detail::slots
