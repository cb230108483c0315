#include "content/modded.hpp"
#include "support/random_document.hpp"

#include <cairn/patch.hpp>
#include <cairn/tree.hpp>

namespace test::content_patch {
namespace {

std::string item(const std::string& name, const std::string& more = {}) {
    return list_record("", text_record("name", name) + more);
}
std::string price(int value) { return number_record("price", value); }
std::string items(const std::string& elements) { return array_record("items", elements); }
std::string tags(const std::string& id, std::initializer_list<std::string> words) {
    std::string elements;
    for (const std::string& word : words) elements += "<string>" + word + "</string>";
    return array_record(id, elements);
}
std::string base(const std::string& name) { return text_record("$base", name); }
std::string version(int number) { return "<u_int32 id=\"$version\">" + std::to_string(number) + "</u_int32>"; }

struct Patched : Modded {
    Result<Resolved> resolve(const LoadOptions& options = {}) { return open().resolve("a.xml", {}, options); }
    std::string result(const LoadOptions& options = {}) {
        const Result<Resolved> resolved = resolve(options);
        return resolved ? brief(resolved->block()) : outcome(resolved);
    }
    static std::string data(const std::string& records) { return brief(from_xml(records)); }
};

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
    CHECK(result() == data(named("sword")));
    CHECK(places(NoticeCode::unmatched) == "low/a.xml.patch:1:item ");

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
    put("low/a.xml.patch", items(item("net", flag_record("$append") + text_record("$before", "bow") + edits) +
                                 item("axe", flag_record("$replace") + edits) +
                                 item("bow", list_record("tags", text_record("$remove", "x")))));
    CHECK(result() == data(items(item("axe", tags("tags", {"x"})) + item("net", tags("tags", {"x"})) + item("bow"))));
    CHECK(notices.seen.size() == 1);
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
    CHECK(place_of_error(resolve(), ErrorCode::not_found) == "low/a.xml.patch:2:$remove");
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

TEST_CASE_FIXTURE(Patched, "what matches nothing is a notice") {
    put("game/a.xml", items(item("sword", price(1))));
    put("low/a.xml.patch",
        items('\n' + item("swrod", price(2)) + '\n' + item("sword", text_record("$remove", "weight"))));
    put("high/a.xml.patch", items(item("sword", number_record("prise", 1))) + '\n' + list_record("other", price(1)));
    put("high/b.xml.patch", "");
    CHECK(result() ==
          data(items(item("sword", price(1) + number_record("prise", 1))) + list_record("other", price(1))));
    CHECK(places(NoticeCode::unmatched) ==
          "high/b.xml.patch:0: low/a.xml.patch:2:items[0] low/a.xml.patch:3:items[1].$remove "
          "high/a.xml.patch:1:items[0].prise high/a.xml.patch:2:other ");
}

TEST_CASE_FIXTURE(Patched, "a patch that could be misread is refused") {
    put("game/a.xml", items(item("axe") + item("twin") + item("twin")) +
                          array_record("path", list_record("", price(1)) + list_record("", price(2))));
    const auto error = [&](const std::string& patch, ErrorCode code = ErrorCode::invalid) {
        put("low/a.xml.patch", '\n' + patch);
        return place_of_error(resolve(), code);
    };
    CHECK(error(items(list_record("", price(1)))) == "low/a.xml.patch:2:items[0]");
    CHECK(error(items(item("twin", price(1)))) == "low/a.xml.patch:2:items[0]");
    CHECK(error(array_record("path", list_record("", price(1)))) == "low/a.xml.patch:2:path[0]");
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
    CHECK(outcome(open().resolve("a.xml", {}, current)) == "ok");
    put("game/a.xml", version(2) + number_record("copper", 1));
    put("low/a.xml.patch", number_record("copper", 2));
    CHECK(open().resolve("a.xml", {}, current).value().block() == from_xml(version(2) + number_record("copper", 2)));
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
    CHECK(open().load<std::vector<Shop>>("a.xml").value().at(0).wares.at(1).price == 9);
}

TEST_CASE_FIXTURE(Patched, "a struct's keys match elements, and its errors name the file that gave the value") {
    const auto ware = [](const std::string& code, const std::string& more) {
        return list_record("", text_record("code", code) + more);
    };
    put("game/a.xml",
        array_record("wares", ware("a", price(1) + number_record("old", 0)) + '\n' + ware("b", base("a"))));
    put("low/a.xml.patch", array_record("wares", ware("a", "\n\n" + price(7) + number_record("weight", 1))));
    CHECK(open().load<Shop>("a.xml").value().wares.at(1).price == 7);
    CHECK(places(NoticeCode::unknown_id) == repeat("low/a.xml.patch:3:wares[0].weight ", 2));

    put("high/a.xml.patch", array_record("wares", '\n' + ware("b", '\n' + text_record("price", "free"))));
    CHECK(place_of_error(open().load<Shop>("a.xml"), ErrorCode::wrong_type) == "high/a.xml.patch:3:wares[0].price");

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
        CHECK(error('\n' + list_record("a", base(name)), ErrorCode::not_found) == "game/a.xml:2:a.$base");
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

/// Small trees with few ids and values, so that two of them have much in common.
class Editor {
public:
    explicit Editor(std::uint32_t seed) : dice_(seed) {}

    Node make(int depth) {
        const std::size_t kind = dice_.below(depth == 0 ? 3 : 6);
        if (kind == 0) return Node::of(static_cast<int>(dice_.below(4))).value();
        if (kind == 1) return Node::of(std::to_string(dice_.below(9))).value();
        if (kind == 2) return Node::parse(dice_.one_in(2) ? Type::null : Type::array, "").value();
        Node node = kind == 3 ? Node::array() : Node();
        for (std::size_t count = dice_.below(6); count > 0; --count) add_child(node, depth);
        return node;
    }

    void change(Node& node, int depth) {
        std::vector<Node>& children = node.children;
        if (!node.is_container()) return;
        const std::size_t action = children.empty() ? 0 : dice_.below(8);
        if (action == 0) {
            add_child(node, depth);
            return;
        }
        const auto chosen = children.begin() + static_cast<std::ptrdiff_t>(dice_.below(children.size()));
        if (action == 1) {
            children.erase(chosen);
        } else if (action == 2) {
            std::swap(*chosen, children.front());
        } else if (action == 3 || !chosen->is_container()) {
            const std::string id = chosen->id;
            *chosen = make(1);
            chosen->id = id;
        } else {
            change(*chosen, depth);
        }
    }

private:
    void add_child(Node& parent, int depth) {
        const std::array ids{"a", "b",     "c",        "d",       "e",    "f",    "name", "id",
                             "",  "$type", "$version", "$remove", "$key", "$ref", "1"};
        Node child = make(depth - 1);
        if (parent.type() == Type::array && !dice_.one_in(8)) {
            if (child.type() != Type::list) child = Node();
            child.set("id", static_cast<int>(dice_.below(30))).value();
        }
        child.id = parent.type() == Type::array ? "" : ids.at(dice_.below(dice_.one_in(4) ? ids.size() : 6));
        parent.children.insert(parent.children.begin() +
                                   static_cast<std::ptrdiff_t>(dice_.below(parent.children.size() + 1)),
                               std::move(child));
    }

    Dice dice_;
};

TEST_CASE_FIXTURE(Patched, "the patch from A to B turns A into B") {
    std::size_t partial_patches = 0;
    const auto check = [&](const Block& before, const Block& after, const Rules& rules) {
        const Block patch = make_patch(before.view(), after.view(), rules).value();
        if (!patch.view().find("$replace") && !patch.view().empty()) ++partial_patches;
        write_file("game/a.xml", save_bytes(before).value(), &disk);
        write_file("low/a.xml.patch", save_bytes(patch, {.form = Form::xml}).value(), &disk);
        disk.log.clear();
        const Result<Resolved> resolved = resolve();
        if (resolved && resolved->block() == after && notices.seen.empty()) return;
        FAIL_CHECK(to_xml(before) << to_xml(after) << to_xml(patch) << result() << notices.all());
        notices = {};
    };
    constexpr std::uint32_t rounds = 3300 / STEP_STRIDE;
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        CAPTURE(seed);
        Editor editor(seed);
        Node tree;
        for (int count = 0; count < 6; ++count) editor.change(tree, 3);
        const Block before = tree.to_block().value();
        for (std::uint32_t count = 0; count <= seed % 4; ++count) editor.change(tree, 2);
        Rules rules;
        if (seed % 5 == 0) rules.keys = {{"a", "name"}, {"b", "c.d"}};
        check(before, tree.to_block().value(), rules);

        Dice dice(seed);
        if (seed % 10 == 0) check(Model::random(dice).written(), Model::random(dice).written(), {});
    }
    CHECK(partial_patches > rounds / 3);
}

TEST_CASE_FIXTURE(Patched, "a patch holds only what changed, and means the same for a derived list") {
    const std::string sabre = item("sabre", base("axe") + price(2));
    const Block before =
        from_xml(items(item("axe", price(1) + tags("tags", {"a"})) + item("bow") + item("club") + sabre));
    const std::string after =
        items(item("axe", price(3) + tags("tags", {"a"})) + item("net") + item("club") + item("sabre", base("axe")));
    const Block changed = from_xml(after);
    const Block patch = make_patch(before.view(), changed.view()).value();
    CHECK(brief(patch) ==
          data(list_record("items",
                           text_record("$key", "name") + item("axe", price(3)) + text_record("$remove", "bow") +
                               list_record("$append", text_record("$before", "club") + item("net")) +
                               item("sabre", list_record("$replace", text_record("name", "sabre") + base("axe"))))));
    put("game/a.xml", after);
    REQUIRE(resolve());
    const std::string wanted = result();
    write_file("game/a.xml", to_xml(before), &disk);
    write_file("low/a.xml.patch", to_xml(patch), &disk);
    CHECK(result() == wanted);
}

} // namespace
} // namespace test::content_patch
