#pragma once

#include "support/check.hpp"

namespace test {

/// One member, for up to 1 MiB.
std::string gzip(std::string_view content, int level = 1);
std::string gunzip(std::string_view file);
/// A frame in members of 1 MiB, which is how earlier releases wrote large streams too.
std::string framed_file(const Block& block, int level = 1);
bool is_packed(std::string_view file);
/// The members of a file that Cairn wrote.
std::vector<std::string> members_of(std::string_view file);
std::string joined(const std::vector<std::string>& pieces);
std::string with_flipped_bit(std::string bytes, std::size_t bit);

/// A part of a packed file, made without the library.
struct Part {
    std::size_t start = 0;
    std::size_t size = 0;
    /// The script after its landmarks, of which there are none.
    std::string segments{};
    std::string stored{};
    std::string deflated{};

    static Part plain(std::string_view stream, std::size_t start, std::size_t size);
    [[nodiscard]] std::string of(std::string_view stream) const;
};

} // namespace test
