#pragma once

#include <cairn/detail/attributes.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cairn {

template <class T>
class Result;

/// Where a record lies, from the root down. Numbers count from 0.
///
///     hero.level        by id
///     party[1].name     by position, in an array or a list
///     frame#2           the third record whose id is `frame`
///     "gfx/inn.png"     an id that needs quotes; inside them, `\"`, `\\` and `\xNN` stand for one byte
struct RecordPath {
    struct Step {
        std::string id{};      ///< Empty for a step by position.
        std::size_t index = 0; ///< The position; with an id, how many records of that id come before.

        friend bool operator==(const Step&, const Step&) = default;
    };

    std::vector<Step> steps{}; ///< None for the root.

    /// Reads what `text()` writes. The root is "" or ".".
    CAIRN_API static Result<RecordPath> parse(std::string_view text);
    [[nodiscard]] CAIRN_API std::string text() const;
    /// The text without its numbers, which stands for all elements alike: `party[].name`.
    [[nodiscard]] CAIRN_API std::string pattern() const;

    friend bool operator==(const RecordPath&, const RecordPath&) = default;
};

} // namespace cairn
