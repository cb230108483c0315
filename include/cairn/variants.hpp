#pragma once

#include <algorithm>
#include <string_view>
#include <variant>

// Variants that are stored as other tools write them, without Cairn's `$type`. Each is a `std::variant` in all else.
namespace cairn {

/// Stores just its value, and tells the alternatives apart by what is stored. It may have one of each of these: a
/// `std::monostate`, a bool, an integer, a real, a string or an enum, a sequence, and a struct or another object.
/// A number that is written without a point goes to the integer, if there is one, and any other to the real.
template <class... Alternative>
struct Untagged : std::variant<Alternative...> {
    using std::variant<Alternative...>::variant;
};

/// A string literal as a template's argument.
template <std::size_t Size>
struct TagId {
    constexpr TagId(const char (&literal)[Size]) { std::copy_n(literal, Size, letters); }
    [[nodiscard]] constexpr std::string_view text() const { return {letters, Size - 1}; }

    char letters[Size]{};
};

/// Stores the name of its struct among that struct's fields, under the id `Id`: `TaggedBy<"type", Door, Chest>`.
/// A load finds it wherever it stands. `Fields::named` gives a struct another name.
template <TagId Id, class... Alternative>
struct TaggedBy : std::variant<Alternative...> {
    using std::variant<Alternative...>::variant;
};

} // namespace cairn
