#pragma once

#include "slots/versions/version.hpp"

// The names of the folders that a change to a slot works in.
namespace cairn::detail::slots {

/// A temporary name for work in progress, which tells when it began. Any other temporary is waste, for anyone to
/// remove.
std::string new_work_name();
/// In milliseconds since 1970. Nothing for any other name.
std::optional<std::chrono::milliseconds> start_of_work(const std::string& name);

/// The version that an empty folder in `backups/ID` hides, while it is being copied into its place, or removed.
struct Hidden {
    Area area = Area::slots;
    VersionName version{};

    bool operator==(const Hidden&) const = default;
};

/// A work name too.
std::string new_marker_name(const Hidden& hidden);
std::optional<Hidden> hidden_by(const std::string& marker);
std::vector<Hidden> hidden_among(const std::vector<std::string>& names_in_backups);

} // namespace cairn::detail::slots
