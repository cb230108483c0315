#pragma once

#include "slots/store.hpp"

#include <map>

// The journal of renames and removals. Writing it is their commit; the folders follow it as soon as they can, which on
// Windows may be much later. Readers go by the journal meanwhile.
namespace cairn::detail::slots {

/// A version, and the folder that it lies in, in either area.
struct Origin {
    std::string folder{};
    std::string version{};

    auto operator<=>(const Origin&) const = default;
};

struct Destination {
    /// The slot that the version belongs to. Empty for one that is removed.
    std::string owner{};
    std::optional<std::string> title{};

    bool operator==(const Destination&) const = default;
};

/// A version that isn't among them is where it belongs.
using Moves = std::map<Origin, Destination>;

/// False also where that can't be told.
bool has_journal(const Store& store);

Result<Moves> read_moves_strictly(const Store& store);
/// A file that is damaged counts as empty, so that it can't lock a player out. That may show a slot under its old name.
Result<Moves> read_moves(const Store& store);
/// In one step, and durably. No moves make no file.
Status write_moves(const Store& store, const Moves& moves);

/// Brings the folders in line with the journal, as far as it can. What fails is a notice, and stays in the journal.
/// The caller holds the lock.
void finish_moves(const Store& store);

/// Removes the two folders of this name, unless they hold a version or somebody's work.
void remove_vacant_folders(const Store& store, const std::string& folder);

} // namespace cairn::detail::slots
