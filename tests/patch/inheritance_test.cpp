#include "patch/patched.hpp"

namespace test::patches::inheritance_test {
namespace {

TEST_CASE_FIXTURE(Patched, "a derived list starts as its patched base") {
    const auto stats = [](int cut, int reach) {
        return list_record("stats", number_record("cut", cut) + number_record("reach", reach));
    };
    put("game/a.xml", items(item("foil", base("sabre")) +
                            item("sabre", base("sword") + list_record("stats", number_record("cut", 9)) +
                                              list_record("tags", tags("$append", {"curved"}))) +
                            item("sword", price(1) + stats(1, 2) + tags("tags", {"blade"}))));
    put("low/a.xml.patch", items(item("sword", price(5))));
    put("high/a.xml.patch", items(item("foil", price(6) + text_record("$remove", "stats") +
                                                   list_record("tags", text_record("$remove", "curved")))));
    CHECK(result() == data(items(item("foil", price(6) + tags("tags", {"blade"})) +
                                 item("sabre", price(5) + stats(9, 2) + tags("tags", {"blade", "curved"})) +
                                 item("sword", price(5) + stats(1, 2) + tags("tags", {"blade"})))));
    CHECK(notices.all() == "");
}

TEST_CASE_FIXTURE(Patched, "a base may lie in another file, which may lean on this one") {
    put("game/a.xml", list_record("one", price(1)) + list_record("two", base("defs/b.xml:items.axe")) +
                          list_record("core:x", base(":one")) + list_record("y", base("core:x")));
    put("game/defs/b.xml", items(item("axe", base("a.xml:one"))));
    put("low/defs/b.xml.patch", items(item("axe", number_record("weight", 2))));
    CHECK(result() == data(list_record("one", price(1)) +
                           list_record("two", price(1) + text_record("name", "axe") + number_record("weight", 2)) +
                           list_record("core:x", price(1)) + list_record("y", price(1))));

    put("game/a.xml", base("c.xml") + list_record("own", base("d.xml:bow")));
    put("game/c.xml", price(3));
    put("game/d.xml", array_record("", item("bow")));
    CHECK(result() == data(price(3) + list_record("own", text_record("name", "bow"))));
}

TEST_CASE_FIXTURE(Patched, "a patch can give a list a base, or take it away") {
    put("game/a.xml", list_record("a", price(1)) + list_record("b", "") + list_record("c", base("a")));
    put("low/a.xml.patch",
        list_record("b", base("a")) + list_record("c", "<null id=\"$base\"/>") + list_record("d", base("b")));
    CHECK(result() == data(list_record("a", price(1)) + list_record("b", price(1)) + list_record("c", "") +
                           list_record("d", price(1))));
    CHECK(notices.all() == "");
}

TEST_CASE_FIXTURE(Patched, "cycles, missing bases and runaway expansion are errors") {
    const auto error = [&](const std::string& records, ErrorCode code) {
        put("game/a.xml", records);
        return place_of_error(resolve({.limits = {.stream_bytes = 1 << 20}}), code);
    };
    CHECK(error(list_record("a", base("a")), ErrorCode::invalid) == "game/a.xml:1:a.$base");
    CHECK(error(list_record("a", base("b")) + '\n' + list_record("b", base("a")), ErrorCode::invalid) ==
          "game/a.xml:2:b.$base");
    CHECK(error(list_record("a", list_record("b", base(":a"))), ErrorCode::invalid) == "game/a.xml:1:a.b.$base");
    CHECK(error(base("a.xml"), ErrorCode::invalid) == "game/a.xml:1:$base");
    for (const char* name : {"b", "", "none.xml:b", "../a.xml:a", ":b.c", ":[7]", ":["})
        CHECK(error('\n' + list_record("a", base(name)), ErrorCode::incomplete) == "game/a.xml:2:a.$base");
    CHECK(error(price(1) + list_record("a", base("price")), ErrorCode::wrong_type) == "game/a.xml:1:a.$base");
    put("game/b.xml", list_record("b", list_record("owner", "<u_int32 id=\"$ref\">0</u_int32>")));
    CHECK(error(list_record("a", base("b.xml:b")), ErrorCode::invalid) == "game/a.xml:1:a.$base");

    std::string doubling = list_record("n0", price(1));
    std::string deepening = doubling;
    std::string chain = doubling;
    for (int level = 1; level < 300; ++level) {
        const std::string id = 'n' + std::to_string(level);
        const std::string earlier = base(":n" + std::to_string(level - 1));
        doubling += list_record(id, list_record("x", earlier) + list_record("y", earlier));
        deepening += list_record(id, list_record("x", earlier));
        chain.insert(0, list_record(id, earlier));
    }
    for (const std::string& records : {doubling, deepening, chain})
        CHECK(error(records, ErrorCode::limit) == Mentions{".$base"});
}

TEST_CASE_FIXTURE(Modded, "a schema's keys apply inside a sequence that the root has from its base") {
    const auto shops = [](const std::string& wares) {
        return array_record("", list_record("", text_record("name", "inn") + array_record("wares", wares)));
    };
    const auto ware = [](const char* code, int price) {
        return list_record("", text_record("code", code) + number_record("price", price));
    };
    put("game/all.xml", shops(ware("axe", 1) + ware("bow", 2)));
    put("game/a.xml", base("all.xml"));
    put("low/a.xml.patch", shops(ware("bow", 9)));
    CHECK(
        open().load<std::vector<Shop>>("a.xml", {.unknown_ids = UnknownIds::ignore}).value().at(0).wares.at(1).price ==
        9);
}

} // namespace
} // namespace test::patches::inheritance_test
