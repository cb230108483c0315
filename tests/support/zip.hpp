#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace test {

struct ZipMember {
    std::string name;
    std::string content{};
    /// What the archive says of its size, if that is to be a lie.
    std::optional<std::uint32_t> stated_size{};
};

/// An archive of stored entries, made without the library.
std::string zip_of(const std::vector<ZipMember>& members);

} // namespace test
