#pragma once

#include <cairn/cairn.hpp>

#include <set>

// A save that uses every way of storing a value. Files of released versions depend on it, so only add to it.
namespace released {

enum class Mood { calm, angry };
CAIRN_ENUM(Mood, calm, angry);

struct Shape {
    virtual ~Shape() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;
};

struct Circle final : Shape {
    [[nodiscard]] std::string_view cairn_type() const override { return "circle"; }
    float radius = 1.5F;
};
CAIRN_FIELDS(Circle, radius);

struct Item {
    std::uint16_t kind = 0;
    std::string name{};
    std::vector<std::int64_t> marks{};
    std::optional<Mood> mood{};
    std::array<bool, 2> flags{};
};

inline void keep_as_it_is(cairn::Node& /*item*/) {}

constexpr auto cairn_describe(cairn::Tag<Item> /*tag*/) {
    using cairn::field;
    return cairn::fields(field("kind", &Item::kind).formerly("sort"), field("name", &Item::name),
                         field("marks", &Item::marks), field("mood", &Item::mood), field("flags", &Item::flags))
        .named("Item")
        .schema<1, keep_as_it_is>();
}

struct Everything {
    std::vector<Item> items{};
    std::map<std::string, double> scores{};
    std::map<std::int8_t, std::pair<char, std::uint64_t>> table{};
    std::set<std::int32_t> seen{};
    std::vector<std::variant<std::monostate, float, Item>> choices{};
    std::vector<std::unique_ptr<Shape>> shapes{};
    std::shared_ptr<Item> owner{};
    std::weak_ptr<Item> watcher{};
    std::vector<std::byte> icon{};
    std::bitset<3> bits{};
    std::chrono::milliseconds played{};
    std::chrono::sys_seconds saved{};
};
CAIRN_FIELDS(Everything, items, scores, table, seen, choices, shapes, owner, watcher, icon, bits, played, saved);

inline cairn::Registry<Shape> shapes() {
    cairn::Registry<Shape> registry;
    registry.add<Circle>("circle").value();
    return registry;
}

inline Everything everything() {
    Everything all{.items = {{1, "épée", {-1, 1LL << 40}, Mood::angry, {true, false}}, {65535, "\x1C"}},
                   .scores = {{"a.b", 0.1}, {"tiny", 5e-324}},
                   .table = {{-128, {'x', ~0ULL}}},
                   .seen = {-7, 9},
                   .choices = {{}, -0.0F, Item{3}},
                   .owner = std::make_shared<Item>(Item{4}),
                   .icon = {std::byte{0xFF}, std::byte{0}},
                   .bits = 5,
                   .played = std::chrono::milliseconds(1234),
                   .saved = std::chrono::sys_seconds(std::chrono::seconds(1'800'000'000))};
    all.shapes.push_back(std::make_unique<Circle>());
    all.watcher = all.owner;
    return all;
}

} // namespace released
