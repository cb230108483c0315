#pragma once

#include <cairn/detail/attributes.hpp>
#include <cairn/error.hpp>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cairn::detail::slots {

/// The name of a version's folder, `NUMBER-TIME`.
struct VersionName {
    /// Grows by a random step with each save to the slot, so that two machines don't make the same name.
    std::uint64_t number = 0;
    /// Orders the versions of all slots. It is in milliseconds since 1970, but see `next_time`.
    std::uint64_t time = 0;
    std::string text{};

    CAIRN_API static VersionName of(std::uint64_t number, std::uint64_t time);
    CAIRN_API static std::optional<VersionName> parse(const std::string& text);
    bool operator==(const VersionName&) const = default;
};

/// The two folders that hold slots' folders.
enum class Area : std::uint8_t { slots, backups };

/// A version, and where it lies.
struct Version {
    VersionName name{};
    Area area = Area::slots;
    /// The folder in that area. It is another slot's while a rename is unfinished.
    std::string folder{};
    /// Set by an unfinished rename, in place of the manifest's.
    std::optional<std::string> title{};

    bool operator==(const Version&) const = default;
};

/// The folders of one slot's versions. A version may lie in both areas.
struct Listing {
    std::string id{};
    /// Those that hold a file.
    std::vector<Version> versions{};
    /// Those that hold none, as sync leaves them.
    std::vector<Version> empty{};
    /// Why `backups/` can't be read, if it can't. The versions are then only those in `slots/ID`.
    std::optional<Error> backups_failure{};

    /// A slot that has nothing in `slots/` is gone, though its backups may be left.
    [[nodiscard]] bool exists() const;

    bool operator==(const Listing& other) const {
        return id == other.id && versions == other.versions &&
               backups_failure.has_value() == other.backups_failure.has_value();
    }
};

/// 0 for any time before 1970.
std::uint64_t milliseconds_of(std::chrono::system_clock::time_point time);
std::chrono::system_clock::time_point time_point_of(std::uint64_t milliseconds);

} // namespace cairn::detail::slots
