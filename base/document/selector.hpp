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

/// Finds what a selector matches in any kind of tree. `Tree` has these static functions, of which the last gives the
/// size where the record would be the very next to be added:
///
///     Children children(const Record&)
///     Value value(const Record&)
///     optional<size_t> position(const Children&, const RecordPath::Step&)
template <class Tree>
struct Matcher {
    using Record = typename Tree::Record;
    using Children = typename Tree::Children;

    static bool holds(const Condition& condition, const Record& record, std::span<const RecordPath::Step> field) {
        if (field.empty()) return condition.holds_for(Tree::value(record));
        const Children children = Tree::children(record);
        const std::size_t position = Tree::position(children, field[0]).value_or(children.size());
        return position < children.size() && holds(condition, children[position], field.subspan(1));
    }

    /// Calls `visit` with the position of each child that the step takes, until it returns false.
    template <class Visit>
    static bool for_each_match(const Selector::Step& step, const Children& children, Visit visit) {
        if (step.plain) {
            const std::size_t position = Tree::position(children, *step.plain).value_or(children.size());
            return position == children.size() || visit(position);
        }
        for (std::size_t position = 0; position < children.size(); ++position) {
            const auto is_met = [&](const Condition& condition) {
                return holds(condition, children[position], condition.field.steps);
            };
            if (std::ranges::all_of(step.conditions, is_met) && !visit(position)) return false;
        }
        return true;
    }
};

} // namespace cairn::edit
