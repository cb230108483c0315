#pragma once

#include "schema/cursor.hpp"

// How each value is written in a JSON file, and what that loses.
namespace cairn::backend {

enum class Spelling : std::uint8_t {
    plain, ///< As JSON's nearest value.
    time,  ///< As a string with a unit.
    typed, ///< As JSON's nearest value, inside an object that names its type.
    raw,   ///< As its bytes in hex, inside such an object.
};

/// Whether it has records, and none of them has an id.
bool is_positional(const detail::Value& list);
/// Whether each record's id can be a key as it is.
bool has_plain_keys(const detail::Value& list);

/// With a schema, chooses so that a load with that schema gives the same value back. Without one, chooses a plain
/// spelling wherever there is one, and counts the values that will come back as something else.
class SpellingChooser {
public:
    explicit SpellingChooser(bool has_schema) : has_schema_(has_schema) {}

    Spelling choose(std::string_view id, const detail::Value& value, const schema::Cursor& expected);
    /// For a notice. Empty if nothing is lost.
    [[nodiscard]] std::string losses() const;

private:
    enum class Loss : std::uint8_t { number_type, non_finite, character, blob, raw, positional, ids, count };

    Spelling choose_for_number(std::string_view id, const detail::Value& value, const schema::Cursor& expected);
    Spelling choose_for_list(const detail::Value& list, const schema::Cursor& expected);
    Spelling choose_for_array(const detail::Value& array, const schema::Cursor& expected);
    /// `exact` with a schema. Otherwise it counts the loss.
    Spelling exact_or_plain(Spelling exact, Loss loss);
    Spelling raw();

    bool has_schema_;
    std::array<std::size_t, static_cast<std::size_t>(Loss::count)> losses_{};
};

} // namespace cairn::backend
