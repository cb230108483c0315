#pragma once

#include "released/everything.hpp"

// Long arrays of the values whose shape varies. The files in 1.0.0-arrays/ depend on this, so only add to it.
namespace released {

struct Square final : Shape {
    [[nodiscard]] std::string_view cairn_type() const override { return "square"; }
    std::int16_t side = 0;
    std::optional<Mood> mood{};
};
CAIRN_FIELDS(Square, side, mood);

using Choice = std::variant<std::monostate, std::int32_t, std::string, Item>;

struct Row {
    Mood mood{};
    std::optional<float> weight{};
    Choice choice{};
    std::unique_ptr<Shape> shape{};
    std::shared_ptr<Item> item{};
};
CAIRN_FIELDS(Row, mood, weight, choice, shape, item);

struct Arrays {
    std::vector<std::optional<std::uint16_t>> optionals{};
    std::vector<Choice> variants{};
    std::vector<Mood> enums{};
    std::vector<std::unique_ptr<Item>> owned{};
    std::vector<std::unique_ptr<Shape>> shapes{};
    std::vector<std::shared_ptr<Item>> shared{};
    std::vector<std::weak_ptr<Item>> weak{};
    std::vector<Row> rows{};
};
CAIRN_FIELDS(Arrays, optionals, variants, enums, owned, shapes, shared, weak, rows);

/// The lengths of the arrays in long.data, and in short.xml and short.frame.
inline constexpr std::uint16_t long_length = 6000;
inline constexpr std::uint16_t short_length = 100;

inline cairn::Registry<Shape> both_shapes() {
    cairn::Registry<Shape> registry = shapes();
    registry.add<Square>("square").value();
    return registry;
}

inline Mood mood_at(std::uint16_t index) { return index % 3 == 0 ? Mood::angry : Mood::calm; }

inline Choice choice_at(std::uint16_t index) {
    switch (index % 5) {
    case 0: return {};
    case 1: return "word " + std::to_string(index % 7);
    case 2: return Item{.kind = index, .mood = mood_at(index)};
    default: return -std::int32_t{index};
    }
}

inline std::unique_ptr<Shape> shape_at(std::uint16_t index) {
    if (index % 4 == 0) return nullptr;
    if (index % 4 == 1) return std::make_unique<Circle>();
    auto square = std::make_unique<Square>();
    square->side = static_cast<std::int16_t>(index);
    if (index % 4 == 2) square->mood = mood_at(index);
    return square;
}

inline Arrays arrays(std::uint16_t length) {
    Arrays all;
    for (std::uint16_t index = 0; index < length; ++index) {
        all.optionals.push_back(index % 3 == 0 ? std::nullopt : std::optional(index));
        all.variants.push_back(choice_at(index));
        all.enums.push_back(mood_at(index));
        all.owned.push_back(index % 2 == 0 ? std::make_unique<Item>(Item{index}) : nullptr);
        all.shapes.push_back(shape_at(index));
        all.shared.push_back(index % 2 == 0 ? std::make_shared<Item>(Item{index}) : all.shared[index / 2]);
        all.weak.push_back(index % 7 == 0 ? nullptr : all.shared[index / 3]);
        all.rows.push_back({mood_at(index), index % 2 == 0 ? std::nullopt : std::optional(0.5F), choice_at(index),
                            shape_at(index), index % 9 == 0 ? nullptr : all.shared[index / 5]});
    }
    return all;
}

} // namespace released
