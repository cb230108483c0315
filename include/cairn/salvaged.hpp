#pragma once

#include <cairn/block.hpp>

namespace cairn {

/// What a salvage had to leave out. The same loss in many elements of an array is listed once.
struct Loss {
    RecordPath path{};
    /// With a `count` above 1, `path` is the first of the records and this is the last. Otherwise they are the same.
    RecordPath last{};
    std::uint64_t count = 1;
    /// Whether only some records inside `path` were lost, and their ids with them.
    bool is_partial = false;
    std::string cause{};
    std::size_t line = 0; ///< In XML, from 1; 0 where there is none.

    /// All of it on one line that is safe to print.
    [[nodiscard]] CAIRN_API std::string message() const;
};

/// What a salvage does about a lost number or string that has intact elements after it.
enum class LostValues : std::uint8_t {
    end_array,   ///< The later ones are left out, so the array is short but still decodes.
    become_null, ///< A null keeps its place, so the later ones stay. The nulls were never saved.
};

struct Salvaged {
    /// Each value in it has the path that it had in the file.
    Block block{};
    /// Empty if the block holds all of the file's data.
    std::vector<Loss> losses{};
};

} // namespace cairn
