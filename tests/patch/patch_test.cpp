#include "patch/patched.hpp"

#include <cairn/tree.hpp>

namespace test::patches::patch_test {
namespace {

TEST_CASE_FIXTURE(Patched, "three mods that each change one item all take effect") {
    put("game/a.xml", items(item("axe", price(1)) + item("bow", price(2)) + item("club", price(3))));
    put("low/a.xml.patch", items(item("axe", price(10))));
    put("high/A.XML.Patch", items(item("bow", price(20))));
    write_file("user/a.xml.patch", save_bytes(from_xml(items(item("club", price(30))))).value(), &disk);
    CHECK(result() == data(items(item("axe", price(10)) + item("bow", price(20)) + item("club", price(30)))));
    CHECK(notices.all().empty());
}

TEST_CASE_FIXTURE(Patched, "each instruction does its work") {
    const std::string axe = item("axe", price(1) + tags("tags", {"sharp", "old"}));
    const std::string bow = item("bow", price(2));
    put("game/a.xml", items(axe + bow));
    const auto check = [&](const std::string& patch, const std::string& elements) {
        put("low/a.xml.patch", patch);
        CHECK(result() == data(items(elements)));
        CHECK(notices.all() == "");
    };
    check("", axe + bow);
    check(items(item("axe", flag_record("$remove"))), bow);
    check(list_record("items", text_record("$remove", "axe")), bow);
    check(list_record("items", tags("$remove", {"axe", "bow"})), "");
    check(items(item("bow", text_record("$remove", "price"))), axe + item("bow"));
    check(items(item("axe", flag_record("$replace") + price(5))), item("axe", price(5)) + bow);
    check(list_record("items", array_record("$replace", bow)), bow);
    check(items(item("net", flag_record("$append"))), axe + bow + item("net"));
    check(list_record("items", list_record("$append", text_record("$before", "bow") + item("net"))),
          axe + item("net") + bow);
    check(items(item("axe", tags("tags", {"new"}))), item("axe", price(1) + tags("tags", {"new"})) + bow);
    const std::string edits = list_record("tags", tags("$append", {"new"}));
    check(items(item("axe", edits)), item("axe", price(1) + tags("tags", {"sharp", "old", "new"})) + bow);
    check(items(item("bow", edits)), axe + item("bow", price(2) + tags("tags", {"new"})));
    check(items(item("axe", list_record("tags", text_record("$remove", "old")))),
          item("axe", price(1) + tags("tags", {"sharp"})) + bow);
    check(list_record("items", text_record("$key", "price") +
                                   list_record("", "<u_int8 id=\"price\">2</u_int8>" + text_record("name", "sling"))),
          axe + item("sling", price(2)));
}

TEST_CASE_FIXTURE(Patched, "a saved sequence, repeated ids, tuples and variants can be patched") {
    put("game/a.xml", array_record("", item("axe", price(1)) + item("bow")));
    put("low/a.xml.patch", array_record("", item("bow", price(2))));
    CHECK(result() == data(array_record("", item("axe", price(1)) + item("bow", price(2)))));

    const std::string first = list_record("frame", number_record("id", 1) + price(1));
    const std::string rest = list_record("frame", number_record("id", 2) + price(5)) +
                             list_record("at", "<float>3</float><float>4</float>") +
                             list_record("effect", text_record("$type", "Ice") + number_record("cold", 1));
    put("game/a.xml", first + list_record("frame", number_record("id", 2) + price(2)) +
                          list_record("at", "<float>1</float><float>2</float>") +
                          list_record("effect", text_record("$type", "Fire") + number_record("heat", 1)));
    put("low/a.xml.patch", rest);
    CHECK(result() == data(first + rest));
}

TEST_CASE_FIXTURE(Patched, "a key still counts once one record is left, or none") {
    const auto named = [](const std::string& name, const std::string& more = {}) {
        return list_record("item", text_record("name", name) + more);
    };
    const std::string remove = flag_record("$remove");
    put("game/a.xml", named("sword") + named("club"));
    put("low/a.xml.patch", named("club", remove));
    for (const std::string& second : {remove, price(9)}) {
        put("high/a.xml.patch", named("club", second));
        CHECK(result() == data(named("sword")));
    }
    CHECK(places(NoticeCode::conflict) == "high/a.xml.patch:1:item ");

    put("game/a.xml", named("sword"));
    put("high/a.xml.patch", "");
    CHECK(place_of_error(resolve(), ErrorCode::unmatched) == "low/a.xml.patch:1:item");

    Rules rules;
    rules.keys = {{"all", "name"}};
    put("game/a.xml", list_record("all", named("sword")));
    put("low/a.xml.patch", list_record("all", named("axe", flag_record("$append"))));
    const Resolved declared = open().resolve("a.xml", rules).value();
    CHECK(brief(declared.block()) == data(list_record("all", named("sword") + named("axe"))));

    put("game/a.xml", items(item("club", price(5))));
    put("low/a.xml.patch", items(item("club", remove)));
    put("high/a.xml.patch", items(item("club", price(1))));
    CHECK(result() == data(items("")));
}

TEST_CASE_FIXTURE(Patched, "instructions in a new record are carried out, and none stays as data") {
    put("game/a.xml", items(item("axe") + item("bow")));
    const std::string edits = list_record("tags", tags("$append", {"x"}));
    put("low/a.xml.patch",
        items(item("net", flag_record("$append") + text_record("$before", "bow") + edits) +
              item("axe", flag_record("$replace") + edits) +
              item("bow", list_record("tags", flag_record("$if_exists") + text_record("$remove", "x")))));
    CHECK(result() == data(items(item("axe", tags("tags", {"x"})) + item("net", tags("tags", {"x"})) + item("bow"))));
    CHECK(notices.all() == "");
}

TEST_CASE_FIXTURE(Patched, "a patch may repeat an inherited type, but not change it") {
    const std::string fire = text_record("$type", "Fire");
    put("game/a.xml", list_record("a", fire + price(1)) + list_record("b", base("a") + number_record("own", 3)));
    put("low/a.xml.patch", list_record("b", fire + price(5)));
    CHECK(result() ==
          data(list_record("a", fire + price(1)) + list_record("b", fire + price(5) + number_record("own", 3))));
    put("low/a.xml.patch", list_record("b", text_record("$type", "Ice")));
    CHECK(place_of_error(resolve(), ErrorCode::invalid) == "low/a.xml.patch:1:b");
    put("low/a.xml.patch", '\n' + text_record("$remove", "a"));
    CHECK(place_of_error(resolve(), ErrorCode::incomplete) == "low/a.xml.patch:2:$remove");
}

TEST_CASE_FIXTURE(Patched, "patches from below the winning file don't apply") {
    put("game/a.xml", tags("tags", {"game"}));
    for (const std::string root : {"game", "low", "high"})
        put(root + "/a.xml.patch", list_record("tags", tags("$append", {root})));
    CHECK(result() == data(tags("tags", {"game", "game", "low", "high"})));
    put("high/a.xml", tags("tags", {}));
    CHECK(result() == data(tags("tags", {"high"})));
    CHECK(places(NoticeCode::hidden) == "low/a.xml.patch:0: ");

    notices = {};
    put("save/a.xml", tags("tags", {"saved"}));
    CHECK(result() == data(tags("tags", {"saved"})));
    CHECK(notices.all().empty());
}

TEST_CASE_FIXTURE(Patched, "two add-ons that disagree are a notice that names both") {
    put("game/a.xml", items(item("axe", price(1)) + item("bow")));
    const auto check = [&](const std::string& low, const std::string& high, bool is_conflict) {
        CAPTURE(high);
        notices = {};
        put("low/a.xml.patch", '\n' + items(low));
        put("high/a.xml.patch", "\n\n" + items(high));
        REQUIRE(resolve());
        REQUIRE(notices.seen.size() == (is_conflict ? 1 : 0));
        if (!is_conflict) return;
        CHECK(places(NoticeCode::conflict) == Mentions{"high/a.xml.patch:3:items[0]"});
        CHECK(notices.seen[0].text == Mentions{"low/a.xml.patch:2"});
    };
    check(item("axe", price(2)), item("axe", price(2)), false);
    check(item("axe", price(2)), item("axe", text_record("colour", "red")), false);
    check(item("axe", flag_record("$remove")), item("axe", flag_record("$remove")), false);
    check(item("axe", price(1)), item("axe", price(3)), true);
    check(item("axe", price(2)), item("axe", flag_record("$remove")), true);
    check(item("axe", price(2)), item("axe", flag_record("$replace")), true);
    check(item("axe", flag_record("$remove")), item("axe", price(2)), true);
    check(item("axe", text_record("$remove", "price")), item("axe", price(2)), true);
    check(item("axe", text_record("$remove", "price")), item("axe", flag_record("$replace") + price(1)), true);
    check(item("bow", flag_record("$remove")), item("bow", flag_record("$append")), true);
    check(item("net", base("bow")), item("net", base("bow") + price(2)), true);
    check(item("net", flag_record("$append")), item("net", flag_record("$append") + price(2)), true);
    CHECK(result() == data(items(item("axe", price(1)) + item("bow") + item("net", price(2)))));
}

TEST_CASE_FIXTURE(Patched, "what matches nothing is an error, and a tool can list them all") {
    put("game/a.xml", items(item("sword", price(1))) + array_record("foes", item("rat")));
    put("low/a.xml.patch",
        items('\n' + item("swrod", price(2)) + '\n' + item("sword", tags("$remove", {"weight", "size"})) +
              item("bow", flag_record("$append") + text_record("$before", "axe")) +
              item("net", flag_record("$remove"))));
    put("high/a.xml.patch", list_record("tags", text_record("$remove", "x")) + array_record("foes", ""));
    CHECK(place_of_error(resolve(), ErrorCode::unmatched) == "low/a.xml.patch:2:items[0]");
    CHECK(resolve().error().addon() == "low");

    put("high/b.xml.patch", "");
    std::string all;
    const auto add = [&](const Error& error) {
        all += error.addon() + ':' + std::to_string(error.line()) + ':' + error.path().text() + ' ';
    };
    const Content content = Content::open(where, {.patch_mistakes = add}).value();
    CHECK(content.resolve("a.xml"));
    CHECK(all == "high:0: low:2:items[0] low:3:items[1].$remove[0] low:3:items[1].$remove[1] low:3:items[2].$before "
                 "low:3:items[3] high:1:tags.$remove high:1:foes ");
    CHECK(code_of(content.load<Shop>("a.xml")) == ErrorCode::unmatched);
}

TEST_CASE_FIXTURE(Patched, "a patch that could be misread is refused") {
    put("game/a.xml", items(item("axe") + item("twin") + item("twin")) +
                          array_record("path", list_record("", price(1)) + list_record("", price(2))));
    const auto error = [&](const std::string& patch, ErrorCode code = ErrorCode::invalid) {
        put("low/a.xml.patch", '\n' + patch);
        return place_of_error(resolve(), code);
    };
    CHECK(error(items(list_record("", price(1))), ErrorCode::ambiguous) == "low/a.xml.patch:2:items[0]");
    CHECK(error(items(item("twin", price(1))), ErrorCode::ambiguous) == "low/a.xml.patch:2:items[0]");
    CHECK(error(array_record("path", list_record("", price(1))), ErrorCode::ambiguous) == "low/a.xml.patch:2:path[0]");
    CHECK(error(items(item("axe") + item("axe")), ErrorCode::already_exists) == "low/a.xml.patch:2:items[1]");
    CHECK(error(list_record("items", price(1)), ErrorCode::wrong_type) == "low/a.xml.patch:2:items.price");
    CHECK(error(list_record("items", number_record("$append", 1)), ErrorCode::wrong_type) ==
          "low/a.xml.patch:2:items.$append");
    CHECK(error(list_record("items", array_record("$replace", "") + item("axe"))) == "low/a.xml.patch:2:items");
    CHECK(error(list_record("owner", "<u_int32 id=\"$ref\">0</u_int32>")) == "low/a.xml.patch:1:");
    CHECK(error(items(item("axe", number_record("$replace", 1))), ErrorCode::wrong_type) ==
          "low/a.xml.patch:2:items[0].$replace");
    CHECK(error("<list>", ErrorCode::damaged) == Mentions{"low/a.xml.patch:2:"});
}

struct Savings {
    int copper = 0;
};
Status to_copper(Node& savings) {
    return savings.get<int>("copper").and_then([&](int gold) { return savings.set("copper", gold * 100); });
}
constexpr auto cairn_describe(Tag<Savings> /*type*/) {
    return fields(field("copper", &Savings::copper)).schema<1, to_copper>();
}

TEST_CASE_FIXTURE(Patched, "a patch for another version is migrated with its file, or refused") {
    const auto copper = [&](const std::string& of_file, const std::string& of_patch, MissingVersion missing) {
        put("game/a.xml", of_file + number_record("copper", 1));
        put("low/a.xml.patch", of_patch + number_record("copper", 2));
        const Result<Savings> savings = open().load<Savings>("a.xml", {.missing_version = missing});
        return savings ? std::to_string(savings->copper) : place_of_error(savings, ErrorCode::invalid);
    };
    const std::string refused = "low/a.xml.patch:1:";
    CHECK(copper(version(1), version(1), MissingVersion::oldest) == "2");
    CHECK(copper(version(0), "", MissingVersion::oldest) == "200");
    CHECK(copper(version(1), version(0), MissingVersion::oldest) == refused);
    CHECK(copper(version(1), "", MissingVersion::oldest) == refused);
    CHECK(copper("", version(1), MissingVersion::oldest) == refused);
    CHECK(copper(version(1), "", MissingVersion::current) == "2");
    CHECK(copper("", version(1), MissingVersion::current) == "2");
    CHECK(copper("", version(0), MissingVersion::current) == refused);
    CHECK(copper(version(0), "", MissingVersion::current) == refused);

    put("game/a.xml", list_record("new", version(1)) + list_record("old", base("new") + number_record("copper", 2)));
    put("low/a.xml.patch", "");
    CHECK(place_of_error(resolve(), ErrorCode::invalid) == "game/a.xml:1:old");

    // Without a schema, the current version is whichever the file has.
    const LoadOptions current{.missing_version = MissingVersion::current};
    CHECK(outcome(resolve(current)) == "ok");
    put("game/a.xml", version(2) + number_record("copper", 1));
    put("low/a.xml.patch", number_record("copper", 2));
    CHECK(result(current) == data(version(2) + number_record("copper", 2)));
}

TEST_CASE_FIXTURE(Patched, "a struct's keys match elements, and its errors name the file that gave the value") {
    const auto ware = [](const std::string& code, const std::string& more) {
        return list_record("", text_record("code", code) + more);
    };
    put("game/a.xml",
        array_record("wares", ware("a", price(1) + number_record("old", 0)) + '\n' + ware("b", base("a"))));
    put("low/a.xml.patch", array_record("wares", ware("a", "\n\n" + price(7) + number_record("weight", 1))));
    const LoadOptions lenient{.unknown_ids = UnknownIds::ignore};
    CHECK(open().load<Shop>("a.xml", lenient).value().wares.at(1).price == 7);
    CHECK(place_of_error(open().load<Shop>("a.xml"), ErrorCode::unknown_name) == "game/a.xml:1:wares[0].old");

    put("high/a.xml.patch", array_record("wares", '\n' + ware("b", '\n' + text_record("price", "free"))));
    CHECK(place_of_error(open().load<Shop>("a.xml", lenient), ErrorCode::wrong_type) ==
          "high/a.xml.patch:3:wares[0].price");

    const Schema schema =
        schema_of<Shop>().and_then([](const Block& block) { return Schema::from(block.view()); }).value();
    const Resolved resolved = open().resolve("a.xml", schema.rules()).value();
    std::string mistakes;
    for (const Error& mistake : resolved.find_mistakes(schema))
        mistakes += mistake.file() + ':' + std::to_string(mistake.line()) + ' ';
    CHECK(mistakes == "game/a.xml:1 low/a.xml.patch:3 high/a.xml.patch:3 ");
    const Origin origin = resolved.origins(std::vector{RecordPath::parse("wares[1].code").value()}).at(0);
    CHECK(origin.match.directory == "game");
    CHECK(origin.line == 2);
}

} // namespace
} // namespace test::patches::patch_test
