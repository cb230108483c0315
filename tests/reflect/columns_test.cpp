#include "reflect/values.hpp"
#include "support/counting_memory.hpp"
#include "support/random_document.hpp"

namespace test::reflect_columns {
namespace {

enum class Mood { calm, angry };
CAIRN_ENUM(Mood, calm, angry);

struct Item {
    std::uint16_t kind = 0;
    std::optional<float> wear;
    std::vector<std::string> runes;
    bool operator==(const Item&) const = default;
};
CAIRN_FIELDS(Item, kind, wear, runes);

struct Unit {
    std::string name;
    Mood mood{};
    std::pair<bool, long> flag;
    std::vector<Item> bag;
    std::optional<Item> hand;
    std::map<std::string, int> skills;
    std::vector<Unit> squad;
    bool operator==(const Unit&) const = default;
};
CAIRN_FIELDS(Unit, name, mood, flag, bag, hand, skills, squad);

/// With `variety` 1, optional parts are always there, so that their columns pack.
Item random_item(Dice& dice, std::size_t variety) {
    Item item{static_cast<std::uint16_t>(dice.below(60000)), {}, std::vector<std::string>(dice.below(3))};
    if (dice.one_in(variety)) item.wear = static_cast<float>(dice.below(8)) / 8;
    for (std::string& rune : item.runes) rune = dice.text();
    return item;
}

std::vector<Unit> random_units(Dice& dice, std::size_t variety, std::size_t most) {
    std::vector<Unit> units(dice.below(most + 1));
    for (Unit& unit : units) {
        unit.name = dice.text();
        unit.mood = static_cast<Mood>(dice.below(2));
        unit.flag.second = -static_cast<long>(dice.below(1000));
        for (std::size_t count = dice.below(3); count > 0; --count) unit.bag.push_back(random_item(dice, variety));
        if (dice.one_in(variety)) unit.hand = random_item(dice, variety);
        if (dice.one_in(variety)) unit.skills[std::string(1 + dice.below(variety), 'k')] = 1;
        unit.squad = random_units(dice, variety, most / 2);
    }
    return units;
}

void write_by_hand(Writer& out, const Item& item) {
    out.put("kind", item.kind);
    if (item.wear) {
        out.put("wear", *item.wear);
    } else {
        out.put("wear", nullptr);
    }
    out.array("runes", [&] {
        for (const std::string& rune : item.runes) out.put(rune);
    });
}

void write_by_hand(Writer& out, const std::vector<Unit>& units) {
    for (const Unit& unit : units) {
        out.open_block();
        out.put("name", unit.name);
        out.put("mood", unit.mood == Mood::calm ? "calm" : "angry");
        out.block("flag", [&] {
            out.put(unit.flag.first);
            out.put(unit.flag.second);
        });
        out.array("bag", [&] {
            for (const Item& item : unit.bag) out.block([&] { write_by_hand(out, item); });
        });
        if (unit.hand) {
            out.block("hand", [&] { write_by_hand(out, *unit.hand); });
        } else {
            out.put("hand", nullptr);
        }
        out.block("skills", [&] {
            for (const auto& [skill, rank] : unit.skills) out.put(skill, rank);
        });
        out.array("squad", [&] { write_by_hand(out, unit.squad); });
        out.close();
    }
}

TEST_CASE("structs give the bytes that writing by hand gives, and read back equal") {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const std::vector<Unit> units = random_units(dice, 1 + seed % 3, 6);
        const Block block = encode(units).value();
        CHECK((stream_of(block) ==
               stream_of(build([&](Writer& out) { out.array([&] { write_by_hand(out, units); }); }))));
        CHECK(outcome(View::from_bytes(block.view().bytes())) == "ok");
        CHECK((decode<std::vector<Unit>>(block.view()).value() == units));
        const Block classic = load_bytes(save_bytes(block, {.classic = true}).value()).value();
        CHECK((classic.view().get<std::vector<Unit>>("").value() == units));
    }
}

TEST_CASE("an error in a column names its element") {
    std::vector<Unit> units(3);
    units[2].squad.resize(2);
    units[2].squad[1].mood = Mood{5};
    CHECK(outcome(encode(units)) == "[0][2].squad[1].mood: the enum's value 5 has no declared name");
}

TEST_CASE("columns count the depth that loading counts") {
    Dice dice(7);
    for (int round = 0; round < 20; ++round) {
        const std::vector<Unit> units = random_units(dice, 2, 4);
        const Block block = encode(units).value();
        CHECK(code_of(encode(units, {.limits = {.depth = 0}})) == ErrorCode::limit);
        CHECK(encode(units, {.limits = {.depth = 11}}));
        for (std::size_t depth = 0; depth < 12; ++depth) {
            CHECK(encode(units, {.limits = {.depth = depth}}).has_value() ==
                  View::from_bytes(block.view().bytes(), {.depth = depth}).has_value());
        }
    }
}

TEST_CASE("encoding into a warm writer allocates nothing") {
    Dice dice(3);
    Unit unit;
    while (unit.squad.size() < 4) unit.squad = random_units(dice, 2, 6);
    CountingMemory memory;
    Writer writer(&memory);
    for (int warming = 0; warming < 10; ++warming) encode(unit, writer).value();
    const std::size_t when_warm = memory.allocations;
    REQUIRE(when_warm > 0);
    const Block expected = encode(unit).value();
    CHECK(encode(unit, writer).value() == expected.view());
    CHECK(memory.allocations == when_warm);
}

struct Large {
    bool flag = false;
    /// A million of them pass the default limit, but not a vector's own on a 32-bit host.
    std::array<double, sizeof(std::size_t) == 4 ? 200 : 1000> unsaved{};
};
CAIRN_FIELDS(Large, flag, CAIRN_UNSAVED(unsaved));

TEST_CASE("a million one-byte elements don't become gigabytes of structs") {
    const std::string stream =
        'L' + record("", 18, u32(1'000'000) + '\14' + record("flag", 0, std::string(1'000'000, '\0')));
    const View view = View::from_bytes(bytes_of(stream)).value();
    CHECK(outcome(decode<std::vector<Large>>(view)) == Mentions{"memory_bytes"});
    CHECK(outcome(view.for_each<Large>("", [](const Large&) {})) == Mentions{"memory_bytes"});
    CHECK(outcome(decode<std::vector<std::unique_ptr<Large>>>(view, {.limits = {.memory_bytes = 20'000'000}})) ==
          Mentions{"memory_bytes"});
    CHECK(outcome(decode<std::vector<Block>>(view, {.limits = {.expanded_bytes = 1'000'000}})) ==
          Mentions{"expanded_bytes"});
}

} // namespace
} // namespace test::reflect_columns
