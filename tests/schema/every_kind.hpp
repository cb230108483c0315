#pragma once

#include "schema/schemas.hpp"

#include <bitset>
#include <set>

namespace test::every_kind {

enum class Element : std::uint8_t { fire, frost };
constexpr auto cairn_describe(Tag<Element> /*type*/) {
    return enumerators(enumerator("fire", Element::fire), enumerator("frost", Element::frost).formerly("ice"));
}
enum class Hand : std::uint8_t { left = 1, right = 2 };
CAIRN_FLAGS(Hand, left, right);

struct Spell {
    virtual ~Spell() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;
};
struct Bolt final : Spell {
    [[nodiscard]] std::string_view cairn_type() const override { return "bolt"; }
    std::int8_t reach = 0;
};
CAIRN_FIELDS(Bolt, reach);

struct Spot {
    std::int16_t x = 0;
    unsigned floor : 2 = 0;

    bool operator<(const Spot& other) const { return x != other.x ? x < other.x : floor < other.floor; }
};
constexpr auto cairn_describe(Tag<Spot> /*type*/) {
    return fields(field("x", &Spot::x).required().formerly("a"), CAIRN_BIT_FIELD(Spot, floor))
        .named("Spot")
        .retired("b");
}

/// Every kind of type, with nothing declared that loading doesn't enforce.
struct World {
    std::set<Spot> spots{{1, 0}, {1, 3}};
    std::map<std::string, std::optional<float>> prices{{"a", 1.0F}, {"x", {}}};
    std::map<Element, Hand> hands{{Element::fire, Hand{3}}, {Element::frost, Hand::left}};
    std::vector<std::variant<std::monostate, std::uint8_t, Spot>> choices{{}, std::uint8_t{1}, Spot()};
    std::pair<char, std::array<char, 3>> code{};
    std::unique_ptr<Spell> spell = std::make_unique<Bolt>();
    std::vector<std::shared_ptr<Spot>> homes{std::make_shared<Spot>(), std::make_shared<Spot>()};
    std::shared_ptr<bool> flag = std::make_shared<bool>();
    std::array<std::byte, 2> icon{};
    std::bitset<2> bits{};
    std::vector<std::chrono::seconds> times{3s, std::chrono::seconds::max()};
    Block rest{};
};
CAIRN_ALL_FIELDS(World, spots, prices, hands, choices, CAIRN_BYTES(code), spell, homes, flag, icon, bits, times, rest);

} // namespace test::every_kind
