#include "document/selector.hpp"

#include <cairn/detail/command_support.hpp>
#include <cairn/detail/scalar.hpp>

#include "core/number_text.hpp"
#include "core/path_scanner.hpp"
#include "core/text.hpp"
#include "stream/conversions.hpp"

namespace cairn::edit {
namespace {

using stream::Value;
using Test = Condition::Test;

constexpr std::string_view ends_a_field = ".[]#\"=!<>, ";
constexpr std::string_view ends_a_value = "],<>";

template <class Number>
std::optional<std::partial_ordering> compare_as(const Value& value, std::string_view text) {
    Number stored{};
    Number typed{};
    if (!detail::read_scalar(value, stored) || core::parse_number(text, typed) != core::Parsed::ok) return std::nullopt;
    return stored <=> typed;
}

std::partial_ordering compare_number(const Value& value, std::string_view text) {
    std::optional<std::partial_ordering> order;
    if (value.type == Type::float32) order = compare_as<float>(value, text);
    if (!order) order = compare_as<std::int64_t>(value, text);
    if (!order) order = compare_as<std::uint64_t>(value, text);
    if (order) return *order;
    // Far apart, or one has a fraction, so rounding a long integer does no harm.
    double stored = 0;
    double typed = 0;
    core::parse_number(stream::scalar_text(value), stored);
    return core::parse_number(text, typed) == core::Parsed::ok ? stored <=> typed : std::partial_ordering::unordered;
}

std::partial_ordering compare_value(const Value& value, std::string_view text) {
    if (stream::is_number(value.type)) return compare_number(value, text);
    if (value.type == Type::string || value.type == Type::character) return text_of(value.bytes) <=> text;
    stream::ScalarBytes typed{};
    const bool is_equal =
        (value.type == Type::boolean && stream::parse_scalar(value.type, text, typed) && typed[0] == value.bytes[0]) ||
        (value.type == Type::blob && core::equal_ignoring_case(core::to_hex(text_of(value.bytes)), text)) ||
        (value.type == Type::null && text == "null");
    return is_equal ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
}

void skip_spaces(core::PathScanner& scanner) {
    while (scanner.skip(" ")) {
    }
}

std::optional<Test> take_test(core::PathScanner& scanner) {
    constexpr std::array<std::pair<std::string_view, Test>, 7> tests{{{"==", Test::equal},
                                                                      {"=", Test::equal},
                                                                      {"!=", Test::unequal},
                                                                      {"<=", Test::at_most},
                                                                      {"<", Test::less},
                                                                      {">=", Test::at_least},
                                                                      {">", Test::greater}}};
    for (const auto& [sign, test] : tests) {
        if (scanner.skip(sign)) return test;
    }
    return std::nullopt;
}

Result<Condition> take_condition(core::PathScanner& scanner) {
    const auto is_at_test = [&] { return scanner.rest().find_first_of("=!<>], ") == 0 || scanner.rest().empty(); };
    Condition condition;
    skip_spaces(scanner);
    const bool is_of_own_value = scanner.skip(".") && is_at_test();
    while (!is_of_own_value && (condition.field.steps.empty() || !is_at_test())) {
        Result<RecordPath::Step> step = scanner.take_step(condition.field.steps.empty(), ends_a_field);
        if (!step && condition.field.steps.empty()) return scanner.wanted("a position, * or a condition such as a=1");
        if (!step) return step.error();
        condition.field.steps.push_back(std::move(*step));
    }
    skip_spaces(scanner);
    const std::optional<Test> test = take_test(scanner);
    if (!test) return scanner.wanted("=, !=, <, <=, > or >=");
    condition.test = *test;
    skip_spaces(scanner);
    const bool is_quoted = scanner.rest().starts_with('"');
    if (!scanner.take_text(condition.text, ends_a_value)) return scanner.wanted("a value, bare or in double quotes,");
    if (!is_quoted) condition.text = std::string(core::trim(condition.text));
    skip_spaces(scanner);
    return condition;
}

/// Whether the text starts with brackets that hold anything but a position.
bool starts_with_query(std::string_view text) {
    if (!text.starts_with('[')) return false;
    const std::size_t after_digits = text.find_first_not_of("0123456789", 1);
    return after_digits != std::string_view::npos && text[after_digits] != ']';
}

Result<Selector::Step> take_selector_step(core::PathScanner& scanner, bool is_first) {
    if (!starts_with_query(scanner.rest()))
        return scanner.take_step(is_first).transform(
            [](RecordPath::Step step) { return Selector::Step{std::move(step)}; });
    Selector::Step step;
    if (scanner.skip("[*]")) return step;
    scanner.skip("[");
    do {
        Result<Condition> condition = take_condition(scanner);
        if (!condition) return condition.error();
        step.conditions.push_back(std::move(*condition));
    } while (scanner.skip(","));
    if (!scanner.skip("]")) return scanner.wanted("], or a comma before the next condition,");
    return step;
}

} // namespace

bool Condition::holds_for(const Value& value) const {
    const std::partial_ordering order = compare_value(value, text);
    switch (test) {
    case Test::equal: return std::is_eq(order);
    case Test::unequal: return std::is_neq(order);
    case Test::less: return std::is_lt(order);
    case Test::at_most: return std::is_lteq(order);
    case Test::greater: return std::is_gt(order);
    case Test::at_least: return std::is_gteq(order);
    }
    return false;
}

Result<Selector> Selector::parse(std::string_view text) {
    core::PathScanner scanner(text);
    Selector selector;
    while (!scanner.rest().empty()) {
        Result<Step> step = take_selector_step(scanner, selector.steps.empty());
        if (!step) return step.error();
        selector.steps.push_back(std::move(*step));
    }
    return selector;
}

bool Selector::is_query() const {
    return std::ranges::any_of(steps, [](const Step& step) { return !step.plain; });
}

std::string spelled_condition(std::string_view field, const Value& value) {
    std::string text;
    if (stream::is_listable(value.type)) {
        text = stream::scalar_text(value);
    } else if (value.type == Type::string || value.type == Type::character) {
        text = core::spelled(text_of(value.bytes), "[]\"\\, =<>");
    } else if (value.type == Type::blob) {
        text = core::spelled(core::to_hex(text_of(value.bytes)));
    } else {
        return {};
    }
    return '[' + std::string(field) + '=' + text + ']';
}

Error matches_nothing(std::string_view path) {
    return {ErrorCode::not_found, "no record matches " + std::string(path)};
}

} // namespace cairn::edit

cairn::Result<bool> cairn::detail::is_query(std::string_view path) {
    return edit::Selector::parse(path).transform([](const edit::Selector& selector) { return selector.is_query(); });
}
