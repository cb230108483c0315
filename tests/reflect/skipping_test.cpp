#include "reflect/values.hpp"

#include <set>

// What is left when a stored name is unknown.
namespace test::reflect_skipping {
namespace {

enum class Kind { axe, bow };
CAIRN_ENUM(Kind, axe, bow);

struct Weapon {
    int power = 1;
    Kind kind{};
    Kind spare{};
    bool operator==(const Weapon&) const = default;
};
constexpr auto cairn_describe(Tag<Weapon> /*tag*/) {
    return fields(field("power", &Weapon::power), field("kind", &Weapon::kind).required(),
                  field("spare", &Weapon::spare).required())
        .named("Weapon");
}

struct Sheath {
    int size = 2;
    Weapon weapon{};
    bool operator==(const Sheath&) const = default;
};
constexpr auto cairn_describe(Tag<Sheath> /*tag*/) {
    return fields(field("size", &Sheath::size), field("weapon", &Sheath::weapon).required());
}

struct Hero {
    Weapon weapon{.power = 5};
    Sheath sheath{};
    std::array<Weapon, 1> rack{};
    std::variant<int, Weapon> hand = 3;
    std::pair<int, Kind> pair{4, Kind::bow};
    bool operator==(const Hero&) const = default;
};
CAIRN_FIELDS(Hero, weapon, sheath, rack, hand, pair);

std::string weapon(const std::string& spare) {
    return "<u_int8 id='power'>99</u_int8><string id='kind'>bow</string><string id='spare'>" + spare + "</string>";
}

std::string hero(const std::string& spare) {
    return "<list id='weapon'>" + weapon(spare) + "</list>" + //
           "<list id='sheath'><u_int8 id='size'>9</u_int8><list id='weapon'>" + weapon(spare) + "</list></list>" +
           "<array id='rack'><list>" + weapon(spare) + "</list></array>" +
           "<list id='hand'><string id='$type'>Weapon</string>" + weapon(spare) + "</list>" +
           "<list id='pair'><u_int8>9</u_int8><string>" + spare + "</string></list>";
}

TEST_CASE("a struct that is skipped keeps its default whole, wherever it lies") {
    Notices notices;
    const LoadOptions skipping{.unknown_names = UnknownNames::skip, .notices = notices.sink()};
    CHECK(read<Hero>(hero("wand"), skipping).value() == Hero());
    CHECK(notices.paths(NoticeCode::skipped) == "weapon.spare sheath.weapon.spare rack[0].spare hand.spare pair[1] ");

    const std::string rows = "<array><list>" + hero("wand") + "</list><list>" + hero("axe") + "</list></array>";
    const auto heroes = read<std::vector<Hero>>(rows, skipping).value();
    const Weapon stored{99, Kind::bow, Kind::axe};
    CHECK(heroes.at(0) == Hero());
    CHECK(heroes.at(1) == Hero{stored, {9, stored}, {stored}, stored, {9, Kind::axe}});
}

enum class Spell { fire, other };
constexpr auto cairn_describe(Tag<Spell> /*tag*/) {
    return enumerators(enumerator("fire", Spell::fire).formerly("flame").formerly("blaze"),
                       enumerator("other", Spell::other))
        .fallback(Spell::other);
}

TEST_CASE("keys that become equal keep the first, with a notice") {
    using Names = std::vector<std::string>;
    Notices notices;
    const LoadOptions options{.notices = notices.sink()};
    const std::string entries = "<array><list><string id='key'>hex</string><u_int8 id='value'>1</u_int8></list>"
                                "<list><string id='key'>curse</string><u_int8 id='value'>2</u_int8></list></array>";
    CHECK(read<std::map<Spell, int>>(entries, options).value() == std::map<Spell, int>{{Spell::other, 1}});
    CHECK(notices.paths(NoticeCode::skipped) == "[0][0].key [0][1].key [0][1] ");

    CHECK(reread<std::set<Spell>>(Names{"hex", "other"}).value() == std::set{Spell::other});
    notices = {};
    CHECK(reread<std::set<Spell>>(Names{"flame", "blaze"}, options).value() == std::set{Spell::fire});
    CHECK(notices.paths(NoticeCode::skipped) == "[0][1] ");
    CHECK(code_of(reread<std::set<Spell>>(Names{"fire", "fire"})) == ErrorCode::ambiguous);
}

} // namespace
} // namespace test::reflect_skipping
