#pragma once

#include <cairn/record_path.hpp>
#include <cairn/result.hpp>

#include "stream/types.hpp"

#include <compare>

// Paths that may match many records.
namespace cairn::edit {

/// Compares one of a record's fields, or its own value, with a text.
struct Condition {
    enum class Test : std::uint8_t { equal, unequal, less, at_most, greater, at_least };

    RecordPath field;
    Test test = Test::equal;
    std::string text;

    /// The text is read as the value's type. One that can't be is unequal to it, and neither less nor greater.
    [[nodiscard]] bool holds_for(const stream::Value& value) const;
};

struct Selector {
    struct Step {
        /// Nothing for a step that takes each child for which all the conditions hold.
        std::optional<RecordPath::Step> plain;
        std::vector<Condition> conditions{};
    };

    std::vector<Step> steps;

    static Result<Selector> parse(std::string_view text);
    [[nodiscard]] bool is_query() const;
};

/// The step that selects by this field and value, such as `[name=axe]`. Empty if the value can't be written in one.
std::string spelled_condition(std::string_view field, const stream::Value& value);

Error matches_nothing(std::string_view path);

} // namespace cairn::edit
