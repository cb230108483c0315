#include "content/modded.hpp"

#include <cairn/registry.hpp>
#include <cairn/tree.hpp>

#include <map>

namespace test::checking {
namespace {

struct Trap {
    int damage = 1;
};
Status double_damage(Node& trap) {
    return trap.get<int>("damage").and_then([&](int damage) { return trap.set("damage", damage * 2); });
}
constexpr auto cairn_describe(Tag<Trap> /*type*/) {
    return fields(field("damage", &Trap::damage).range(1, 99)).schema<1, double_damage>();
}

struct Level {
    int danger = 1;
    int width = 2;
    std::vector<int> tiles;
    std::vector<Ware> wares;
    std::array<int, 3> colour{};
    std::map<std::string, int> loot;
    std::optional<Trap> trap;
};
constexpr auto cairn_describe(Tag<Level> /*type*/) {
    return fields(field("danger", &Level::danger).range(1, 99), field("width", &Level::width),
                  field("tiles", &Level::tiles).grid("width"), field("wares", &Level::wares).key("code"),
                  field("colour", &Level::colour), field("loot", &Level::loot), field("trap", &Level::trap));
}

std::string trap_of_version(int version, int damage) {
    return list_record("trap", "<u_int32 id='$version'>" + std::to_string(version) + "</u_int32>" +
                                   number_record("damage", damage));
}

TEST_CASE("a Content refuses what the check finds, with its file and line, but not in the saved game") {
    struct Mistake {
        std::string records;
        ErrorCode code;
        std::string path;
    };
    const std::string axe = list_record("", text_record("code", "axe"));
    const std::vector<Mistake> mistakes{
        {text_record("music", "dirge"), ErrorCode::unknown_name, "music"},
        {number_record("danger", 120), ErrorCode::out_of_range, "danger"},
        {"<array id='tiles' of='s_int32'>1 2 3</array>", ErrorCode::out_of_range, "tiles"},
        {"<array id='colour' of='s_int32'>1 2</array>", ErrorCode::out_of_range, "colour"},
        {array_record("wares", axe + axe), ErrorCode::already_exists, "wares[1].code"},
        {trap_of_version(1, 120), ErrorCode::out_of_range, "trap.damage"},
        {trap_of_version(0, 60), ErrorCode::out_of_range, "trap.damage"}};
    for (const auto& [records, code, path] : mistakes) {
        Modded game;
        game.put("game/level.xml", number_record("width", 2) + '\n' + records);
        CHECK(place_of_error(game.open().load<Level>("level.xml"), code) == "game/level.xml:2:" + path);
        game.put("save/level.xml", number_record("width", 2) + '\n' + records);
        CHECK(outcome(game.open().load<Level>("level.xml")) == "ok");
    }
}

TEST_CASE("a struct that declares nothing is checked too") {
    Modded game;
    game.put("game/ware.xml", text_record("code", "axe") + text_record("smell", "rust"));
    CHECK(place_of_error(game.open().load<Ware>("ware.xml"), ErrorCode::unknown_name) == "game/ware.xml:1:smell");
    CHECK(outcome(game.open().load<Ware>("ware.xml", {.unknown_ids = UnknownIds::ignore})) == "ok");
    game.put("game/colour.xml", "<array of='s_int32'>1</array>");
    CHECK(place_of_error(game.open().load<std::array<int, 2>>("colour.xml"), ErrorCode::out_of_range) ==
          "game/colour.xml:1:[0]");
}

TEST_CASE("a mistake in a patch names the patch, and a reload keeps the last good value") {
    Modded game;
    game.put("game/level.xml", number_record("danger", 5));
    Content content = game.open();
    int reloads = 0;
    const Watch watch = content.watch<Level>("level.xml", [&](const Level& /*level*/) { ++reloads; }).value();
    game.put("low/level.xml.patch", '\n' + number_record("danger", 120));
    for (int frame = 0; frame < 50; ++frame) content.poll();
    CHECK(reloads == 0);
    CHECK(game.places(NoticeCode::not_reloaded) == "low/level.xml.patch:2:danger ");
}

struct Spell {
    virtual ~Spell() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;
};
struct Bolt final : Spell {
    int damage = 1;
    [[nodiscard]] std::string_view cairn_type() const override { return "bolt"; }
};
constexpr auto cairn_describe(Tag<Bolt> /*type*/) { return fields(field("damage", &Bolt::damage).range(1, 99)); }

TEST_CASE("each load checks the subclasses that are registered by then") {
    Modded game;
    game.put("game/spell.xml", text_record("$type", "bolt") + number_record("damage", 120));
    Registry<Spell> spells;
    const auto load_spell = [&] { return game.open().load<std::unique_ptr<Spell>>("spell.xml", {.context = spells}); };
    CHECK(code_of(load_spell()) == ErrorCode::unknown_name);
    spells.add<Bolt>("bolt").value();
    CHECK(code_of(load_spell()) == ErrorCode::out_of_range);
}

TEST_CASE("JSON content needs its $version, however it is laid out") {
    Modded game;
    const std::string text = "{\n  \"damage\": 20\n}\n";
    write_file("game/trap.json", text, &game.disk);
    CHECK(place_of_error(game.open().load<Trap>("trap.json"), ErrorCode::ambiguous) == "game/trap.json:1:");
    CHECK(game.open().load<Trap>("trap.json", {.missing_version = MissingVersion::oldest}).value().damage == 40);
    write_file("save/trap.json", text, &game.disk);
    CHECK(game.open().load<Trap>("trap.json").value().damage == 40);
}

TEST_CASE("a mistyped instruction is named") {
    Modded game;
    for (const char* id : {"$bsae", "base"}) {
        game.put("game/ware.xml", text_record("code", "axe") + text_record(id, "tool.xml:"));
        CHECK(outcome(game.open().load<Ware>("ware.xml")) == Mentions{R"(did you mean "$base"?)"});
    }
}

TEST_CASE("keys that start with // are comments") {
    Modded game;
    const std::string comments = text_record("//", "one") + text_record("//", "two") + number_record("// danger", 120);
    game.put("game/level.xml", comments + list_record("loot", comments + number_record("gold", 3)));
    game.put("low/level.xml.patch", comments + number_record("danger", 7));
    const Level level = game.open().load<Level>("level.xml").value();
    CHECK(level.danger == 7);
    CHECK(level.loot == std::map<std::string, int>{{"gold", 3}});
    CHECK(game.notices.all() == "");

    const Block description = schema_of<Level>().value();
    const Block file = load("game/level.xml", {.file_system = &game.disk}).value();
    CHECK(Schema::from(description.view()).value().find_mistakes(file.view()).empty());
}

TEST_CASE("only a file that isn't there is not found") {
    Modded game;
    game.put("game/ware.xml", text_record("$base", "nothing.xml:"));
    CHECK(code_of(game.open().load<Ware>("ware.xml")) == ErrorCode::incomplete);
    CHECK(code_of(game.open().load<Ware>("nothing.xml")) == ErrorCode::not_found);
    game.put("game/trap.xml", "<u_int32 id='$version'>0</u_int32>");
    CHECK(code_of(game.open().load<Trap>("trap.xml")) == ErrorCode::incomplete);
}

TEST_CASE_FIXTURE(Modded, "a table is loaded with the struct's types, is patched, and gives errors its lines") {
    write_file("game/shop.csv", "Code;Price;Tags[0]\n007;5;12\n\n1e3;6;\n", &disk);
    put("low/shop.csv.patch",
        array_record("wares", list_record("", text_record("code", "1e3") + number_record("price", 9))));
    const Shop shop = open().load<Shop>("shop.csv").value();
    CHECK(shop.wares[0].code + shop.wares[0].tags[0] == "00712");
    CHECK(shop.wares[1].price == 9);

    write_file("game/twice.csv", "code,price\na,1\n\na,2\n", &disk);
    CHECK(outcome(open().load<Shop>("twice.csv")) == Mentions{"game/twice.csv:4: wares[1]"});
    write_file("game/word.csv", "code,price\na,dear\n", &disk);
    CHECK(outcome(open().load<Shop>("word.csv")) == Mentions{"game/word.csv:2: cell B2"});

    write_file("game/by_name.tsv", "id\tprice\naxe\t3\n", &disk);
    CHECK(open().load<std::map<std::string, Ware>>("by_name.tsv").value().at("axe").price == 3);
    REQUIRE(save("game/built.csv", shop, {.file_system = &disk}));
    CHECK(open().load<Shop>("built.csv").value().wares.size() == 2);
}

} // namespace
} // namespace test::checking
