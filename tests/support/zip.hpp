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

/// The CRC-32, worked out without a library.
std::uint32_t crc_of(std::string_view bytes);

} // namespace test
