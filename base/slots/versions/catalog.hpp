#pragma once

#include "slots/store.hpp"

// Which versions belong to which slot. It takes no lock: it reads until it has seen the same twice in a row, so a
// change that is half done never shows.
namespace cairn::detail::slots {

/// A slot that doesn't exist has no versions. Backups on an unplugged disk count as none, so that they stop no save.
Result<Listing> read_listing(const Store& store, const std::string& id);
/// The same, but a slot that exists does without `backups/` where that stays unreadable or unplugged.
Result<Listing> read_listing_to_load(const Store& store, const std::string& id);

/// A slot whose folder can't be read.
struct Unlisted {
    std::string id;
    Error error;
};

struct Catalog {
    /// Those that exist, as `read_listing_to_load` gives them.
    std::vector<Listing> slots{};
    std::vector<Unlisted> unlisted{};
};

Result<Catalog> read_catalog(const Store& store);

/// The names of all versions in all folders, at one look. Those that are removed, hidden or empty are among them.
struct Survey {
    std::vector<Version> versions{};
    /// Of the slots' folders that can't be read.
    std::vector<Error> failures{};
};

Result<Survey> survey(const Store& store, std::initializer_list<Area> areas = {Area::slots, Area::backups});

/// How often a reader starts again because a writer got in its way, and the error after that.
inline constexpr int most_attempts = 50;
Error keeps_changing(const Store& store);

} // namespace cairn::detail::slots
