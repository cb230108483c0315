#include "patch/patched.hpp"

#include <cairn/document.hpp>
#include <cairn/patch.hpp>

namespace test::patches::composing_test {
namespace {

/// Files and results in JSON.
struct JsonPatched : Patched {
    void put_json(const FileName& file, const std::string& text) { write_file(file, text, &disk); }
    static Document document(const std::string& text) {
        MemorySource source(bytes_of(text));
        return load_document(source).value();
    }
    static std::string json(const std::string& text) { return brief(block_in(document(text))); }

    /// The result, or the error's code and place.
    std::string with(const std::string& low, const std::string& high = "{}") {
        notices = {};
        put_json("low/a.xml.patch", low);
        put_json("high/a.xml.patch", high);
        const Result<Resolved> resolved = open().resolve("a.xml", rules);
        if (resolved) return brief(resolved->block());
        CHECK(resolved.error().line() == 1);
        return refusal(resolved.error().code(), resolved.error().addon(), resolved.error().path().text());
    }
    static std::string refusal(ErrorCode code, const std::string& addon, const std::string& path) {
        return "error " + std::to_string(static_cast<int>(code)) + " of " + addon + " at " + path;
    }
    static std::string refusal(ErrorCode code, const std::string& path) { return refusal(code, "low", path); }

    /// From the game's file to `after`.
    std::string patch_to(const std::string& after) {
        const Document patch = make_patch(document(read_file("game/a.xml", &disk)), document(after), rules).value();
        MemorySink file;
        save(file, patch, {.notices = notices.sink()}).value();
        return std::string(text_of(file.bytes));
    }

    Rules rules;
};

struct Stats {
    std::uint8_t level = 0;
    float speed = 0;
    int min_hp = 0;
    int mix_hp = 0;
    std::array<std::string, 2> hands;
};
CAIRN_ALL_FIELDS(Stats, level, speed, min_hp, mix_hp, hands);

struct Floor {
    int width = 0;
    std::vector<std::uint8_t> tiles;
};
constexpr auto cairn_describe(Tag<Floor> /*type*/) {
    return fields(field("width", &Floor::width).required(), field("tiles", &Floor::tiles).grid("width"));
}

TEST_SUITE("composing patches" * doctest::skip(!HAS_JSON)) {

    TEST_CASE_FIXTURE(JsonPatched, "numbers are multiplied and added to, by one add-on after the other") {
        put_json("game/a.xml", R"({"n": 100, "big": 9007199254740993, "word": "x"})");
        const auto with_n = [](const std::string& n) {
            return json(R"({"n": )" + n + R"(, "big": 9007199254740993, "word": "x"})");
        };
        CHECK(with(R"({"n": {"$add": 5}})", R"({"n": {"$multiply": 2}})") == with_n("210"));
        CHECK(notices.all() == "");
        CHECK(with(R"({"n": {"$add": -301, "$multiply": 3}})") == with_n("-1"));
        CHECK(with(R"({"n": {"$multiply": 1.1}})") == with_n("110"));
        CHECK(with(R"({"n": {"$multiply": 0.125}})") == with_n("12.5"));
        CHECK(with(R"({"n": {"$multiply": 100000000}})") == with_n("10000000000"));
        CHECK(with(R"({"big": {"$add": 2}})") == json(R"({"n": 100, "big": 9007199254740995, "word": "x"})"));
        CHECK(with(R"({"n": {"$add": 5}})", R"({"n": 7})") == with_n("7"));
        CHECK(places(NoticeCode::conflict) == "high/a.xml.patch:1:n ");

        CHECK(with(R"({"big": {"$multiply": 0.5}})") == refusal(ErrorCode::out_of_range, "big"));
        CHECK(with(R"({"big": {"$multiply": 100000}})") == refusal(ErrorCode::out_of_range, "big"));
        CHECK(with(R"({"word": {"$add": 1}})") == refusal(ErrorCode::wrong_type, "word"));
        CHECK(with(R"({"n": {"$add": "1"}})") == refusal(ErrorCode::wrong_type, "n.$add"));
        CHECK(with(R"({"n": {"$add": 1, "unit": 2}})") == refusal(ErrorCode::invalid, "n"));
        CHECK(with(R"({"absent": {"$add": 1}})") == refusal(ErrorCode::unmatched, "absent"));

        put_json("game/a.xml", R"({"base": {"hp": 10}, "boss": {"$base": "base", "hp": {"$multiply": 3}}})");
        CHECK(with(R"({"base": {"hp": {"$add": 1}}, "boss": {"hp": {"$add": 2}}})") ==
              json(R"({"base": {"hp": 11}, "boss": {"hp": 35}})"));
    }

    TEST_CASE_FIXTURE(JsonPatched, "a struct's types decide on rounding, slips and joining") {
        put_json("game/a.xml", R"({"level": 5, "speed": 4, "min_hp": 1})");
        with(R"({"level": {"$multiply": 0.5}, "speed": {"$multiply": 1.1}, "mix_hp": 2, "hands": ["a", "b"]})",
             R"({"hands": ["c", "d"]})");
        const Stats stats = open().load<Stats>("a.xml").value();
        CHECK(stats.level == 3);
        CHECK(stats.speed == 4.4F);
        CHECK(stats.mix_hp == 2);
        CHECK(stats.hands == std::array<std::string, 2>{"c", "d"});
        with(R"({"level": {"$multiply": 52}})");
        CHECK(place_of_error(open().load<Stats>("a.xml"), ErrorCode::out_of_range) == "low/a.xml.patch:1:level");
    }

    TEST_CASE_FIXTURE(JsonPatched, "a part may depend on another add-on, or on its target") {
        put_json("game/a.xml", R"({"n": 1, "items": [{"id": "axe", "hit": 1}]})");
        put_json("high/cairn-addon.json", R"({"id": "swords", "version": "1.2"})");
        const std::string same = json(R"({"n": 1, "items": [{"id": "axe", "hit": 1}]})");
        const std::string changed = json(R"({"n": 2, "items": [{"id": "axe", "hit": 1}]})");
        for (const char* holds : {R"("$if_addon": "Swords >=1")", R"("$if_addon": ["swords", "low"])",
                                  R"("$unless_addon": "bows")", R"("$if_exists": true)"}) {
            CHECK(with("{"s + holds + R"(, "n": 2})") == changed);
            CHECK(with(R"({"n": {"$set": 2, )"s + holds + "}}") == changed);
        }
        for (const char* fails :
             {R"("$if_addon": "swords >=2")", R"("$if_addon": ["swords", "bows"])", R"("$unless_addon": "swords")"}) {
            CHECK(with("{"s + fails + R"(, "n": 2})") == same);
            CHECK(with(R"({"items": [{"id": "gone", "hit": 2, )"s + fails + "}]}") == same);
            CHECK(with(R"({"items": {"$append": [{"id": "bow", )"s + fails + "}]}}") == same);
        }
        CHECK(
            with(
                R"({"items": [{"id": "gone", "$if_exists": true, "hit": 2}], "m": {"$if_exists": true, "$add": 1}})") ==
            same);
        CHECK(with(R"({"items": {"$if_exists": true, "$remove": ["gone", "axe"]}})") ==
              json(R"({"n": 1, "items": []})"));
        CHECK(with(R"({"items": [{"id": "axe", "hit": 2}, {"id": "axe", "$if_addon": "swords", "hit": {"$add": 3}},
                                 {"id": "bow", "$append": true, "$if_addon": "swords"}]})") ==
              json(R"({"n": 1, "items": [{"id": "axe", "hit": 5}, {"id": "bow"}]})"));
        CHECK(notices.all() == "");
        CHECK(with(R"({"$if_addon": "swords 1.2"})") == refusal(ErrorCode::invalid, "$if_addon"));
        CHECK(with(R"({"$if_exists": 1})") == refusal(ErrorCode::wrong_type, "$if_exists"));
    }

    TEST_CASE_FIXTURE(JsonPatched, "cells and areas of a grid are set") {
        put_json("game/a.xml", R"({"width": 3, "tiles": [0,0,0, 0,0,0]})");
        const auto tiles = [](const std::string& all) { return json(R"({"width": 3, "tiles": [)" + all + "]}"); };
        const auto cells = [](const std::string& areas, const std::string& more = R"("$width": 3,)") {
            return R"({"tiles": {)" + more + R"("$cells": [)" + areas + "]}}";
        };
        const std::string corner = R"({"x": 2, "y": 1, "value": 7})";
        CHECK(with(cells(corner), cells(R"({"x": 0, "y": 0, "rows": [[1, 2], [3]]})")) == tiles("1,2,0, 3,0,7"));
        CHECK(notices.all() == "");
        CHECK(with(cells(corner), cells(R"({"x": 1, "y": 1, "width": 2, "value": {"$add": 1}})")) ==
              tiles("0,0,0, 0,1,8"));
        CHECK(with(cells(R"({"x": 1, "y": 0, "width": 2, "height": 2, "value": 1})"),
                   cells(R"({"x": 0, "y": 1, "width": 3, "value": 2})")) == tiles("0,1,1, 2,2,2"));
        CHECK(notices.seen.size() == 1);
        CHECK(with(cells(R"({"x": 3, "y": 0, "value": 7})")) == refusal(ErrorCode::unmatched, "tiles.$cells[0]"));
        CHECK(with(cells(R"({"x": 0, "y": 1, "height": 2, "value": 7})")) ==
              refusal(ErrorCode::unmatched, "tiles.$cells[0]"));
        CHECK(with(cells(R"({"x": 0, "y": 0, "widht": 2, "value": 7})")) ==
              refusal(ErrorCode::invalid, "tiles.$cells[0]"));
        CHECK(with(cells(R"({"x": -1, "y": 0, "value": 7})")) == refusal(ErrorCode::out_of_range, "tiles.$cells[0].x"));
        CHECK(with(cells(corner, "")) == refusal(ErrorCode::ambiguous, "tiles"));
        CHECK(open().load<Floor>("a.xml").value().tiles == std::vector<std::uint8_t>{0, 0, 0, 0, 0, 7});

        rules.add_grid("tiles=width").value();
        CHECK(with(R"({"width": 2})", cells(corner)) == refusal(ErrorCode::unmatched, "high", "tiles"));
        CHECK(with(patch_to(R"({"width": 3, "tiles": [1,2,0, 0,0,0]})"),
                   patch_to(R"({"width": 3, "tiles": [0,0,0, 0,3,0]})")) == tiles("1,2,0, 0,3,0"));

        put_json("game/a.xml", R"({"width": 1, "a": {"tiles": [0, 0]}, "b": {"$base": "a"}})");
        CHECK(with(R"({"width": 2})", R"({"b": {"tiles": {"$cells": [{"x": 1, "y": 0, "value": 7}]}}})") ==
              json(R"({"width": 2, "a": {"tiles": [0, 0]}, "b": {"tiles": [0, 7]}})"));

        rules = {};
        put_json("game/a.xml", "[[0, 0], [0, 0]]");
        CHECK(with(patch_to("[[0, 1], [0, 0]]"), R"({"$cells": [{"x": 0, "y": 1, "value": 2}]})") ==
              json("[[0, 1], [2, 0]]"));
    }

    TEST_CASE_FIXTURE(JsonPatched, "two add-ons that start one array, or append to it, both take effect") {
        const auto check = [&](const std::string& game, const std::string& low, const std::string& high,
                               const std::string& both) {
            CAPTURE(low);
            put_json("game/a.xml", game);
            CHECK(with(patch_to(low), patch_to(high)) == json(both));
            CHECK(notices.all() == "");
        };
        for (const auto& [a, b] : {std::pair{R"({"id": "lamp"})", R"({"id": "lamb"})"},
                                   {R"({"odds": 1})", R"({"odds": 2})"},
                                   {R"("red")", R"("wet")"}}) {
            const auto cart = [](const std::string& parts) { return R"({"cart": {"parts": [)" + parts + "]}}"; };
            for (const char* game : {"{}", R"({"cart": {}})", R"({"cart": {"parts": []}})"}) {
                put_json("game/a.xml", game);
                CHECK(with(cart(a), cart(b)) == json(cart(a + ", "s + b)));
                CHECK(with(cart(a), cart(a)) == json(cart(a)));
                CHECK(notices.all() == "");
            }
            check(R"({"cart": {}})", cart(a), cart(b), cart(a + ", "s + b));
            check(cart(""), cart(a), cart(b), cart(a + ", "s + b));
        }
        check("[1, 2]", "[1, 2, 3]", "[1, 2, 4]", "[1, 2, 3, 4]");
        check(R"(["a", "c"])", R"(["a", "b", "c"])", R"(["c", "d"])", R"(["b", "c", "d"])");
        const std::string rats = R"([{"name": "rat", "x": 1}, {"name": "rat", "x": 2})";
        check(rats + "]", rats + R"(, {"name": "bat", "x": 3}])", rats + R"(, {"name": "bat", "x": 4}])",
              rats + R"(, {"name": "bat", "x": 3}, {"name": "bat", "x": 4}])");

        put_json("game/a.xml", "{}");
        CHECK(with(R"({"colour": [1, 0]})", R"({"colour": [0, 1]})") == json(R"({"colour": [0, 1]})"));
        CHECK(places(NoticeCode::conflict) == "high/a.xml.patch:1:colour ");
        CHECK(with(R"({"t": ["L", "R"]})", R"({"t": ["R", "R"]})") == json(R"({"t": ["L", "R", "R", "R"]})"));
        CHECK(with(R"({"bell": 1})", R"({"belt": 2})") == json(R"({"bell": 1, "belt": 2})"));
        put_json("high/cairn-addon.json", R"({"id": "high", "needs": ["low"]})");
        CHECK(with(R"({"bell": 1})", R"({"belt": 2})") == refusal(ErrorCode::ambiguous, "high", "belt"));
        CHECK(with(R"({"tags": ["a"]})", R"({"tags": ["b"]})") == json(R"({"tags": ["b"]})"));
        CHECK(with(R"({"all": [{"id": "lamp"}]})", R"({"all": [{"id": "lamb"}]})") ==
              refusal(ErrorCode::unmatched, "high", "all[0]"));
    }

    TEST_CASE_FIXTURE(JsonPatched, "a key, and a place for new elements, can be written in JSON") {
        const std::string elements = R"([{"code": "w1", "name": "Stick"}, {"code": "w2", "name": "Staff"}])";
        const std::string patch =
            R"({"$key": "code", "$elements": [{"code": "w2", "name": "Stick"}], "$before": "w2", "$append": [{"code": "w3"}]})";
        const std::string result =
            R"([{"code": "w1", "name": "Stick"}, {"code": "w3"}, {"code": "w2", "name": "Stick"}])";
        put_json("game/a.xml", elements);
        CHECK(with(patch) == json(result));
        put_json("game/a.xml", R"({"items": )" + elements + '}');
        CHECK(with(R"({"items": )" + patch + '}') == json(R"({"items": )" + result + '}'));
    }

    TEST_CASE_FIXTURE(JsonPatched, "what could mean two elements is refused") {
        put_json(
            "game/a.xml",
            R"({"items": [{"code": "w1", "name": "Stick", "hit": 1}, {"code": "w2", "name": "Staff", "hit": 4}], "frame": {"id": 1}})");
        for (const char* element :
             {R"({"code": "w2", "name": "Stick"})", R"({"code": "w2", "name": "Stick", "$remove": true})",
              R"({"code": "w3", "name": "Stick", "$append": true})"})
            CHECK(with(R"({"items": [)"s + element + "]}") == refusal(ErrorCode::ambiguous, "items[0]"));
        CHECK(with(R"({"frame": {"id": 2, "$append": true}})") == refusal(ErrorCode::ambiguous, "frame"));
        CHECK(
            with(R"({"items": [{"code": "w9", "name": "Stick", "hit": 4}]})") ==
            json(
                R"({"items": [{"code": "w9", "name": "Stick", "hit": 4}, {"code": "w2", "name": "Staff", "hit": 4}], "frame": {"id": 1}})"));
    }

    TEST_CASE_FIXTURE(JsonPatched, "a slip in an id or an instruction is refused, and any other new id is added") {
        const std::string fields = R"("speed": 4, "dmg": 1, "hp": 1, "wave1": 1, "min_x": 1, "items": [{"id": "axe"}])";
        put_json("game/a.xml", '{' + fields + '}');
        for (const std::string id : {"sped", "speeed", "spede", "Speed", "HP", "dgm", "item"})
            CHECK(with("{\"" + id + "\": 1}") == refusal(ErrorCode::ambiguous, id));
        for (const std::string id : {"mp", "wave2", "wave10", "min_y", "weight"}) {
            const std::string added = '"' + id + R"(": {"a": 1}})";
            CHECK(with('{' + added) == json(('{' + fields + ", ").append(added)));
        }
        for (const char* patch : {R"({"$append": {"sped": 1}})", R"({"speed": 4, "sped": 1})"})
            CHECK(with(patch) == json('{' + fields + R"(, "sped": 1})"));
        CHECK(notices.all() == "");

        CHECK(with(R"({"speed": {"$times": 2}})") == refusal(ErrorCode::unknown_name, "speed.$times"));
        CHECK(with(R"({"speed": {"multiply": 2}})") == refusal(ErrorCode::ambiguous, "speed.multiply"));
        CHECK(with(R"({"speed": {"$append": [2]}})") == refusal(ErrorCode::wrong_type, "speed.$append"));
        CHECK(with(R"({"luck": {"$times": 2}})") == refusal(ErrorCode::unknown_name, "luck.$times"));
        CHECK(with(R"({"items": [{"id": "axe", "$delete": true}]})") ==
              refusal(ErrorCode::unknown_name, "items[0].$delete"));
        CHECK(with(R"({"items": [{"id": "bow", "$append": true, "$befor": "axe"}]})") ==
              refusal(ErrorCode::unknown_name, "items[0].$befor"));

        std::string many;
        for (int number = 0; number < 1000; ++number) many += "\"key" + std::to_string(number) + "\": 1, ";
        put_json("game/a.xml", '{' + many + fields + '}');
        CHECK(with(R"({"sped": 1})") == refusal(ErrorCode::ambiguous, "sped"));
    }

    TEST_CASE_FIXTURE(JsonPatched, "conditions hold wherever they stand, and no instruction becomes data") {
        const std::string game = R"({"n": 1, "t": ["a"], "g": [[0, 0], [0, 0]], "o": {"$width": 1}})";
        put_json("game/a.xml", game);
        CHECK(
            with(
                R"({"t": [{"$if_addon": "absent", "$set": "d"}], "new": {"x": {"$if_addon": "absent", "$set": 1}}})") ==
            json(game));
        CHECK(with(R"({"t": {"$replace": ["a", {"$if_addon": "absent"}]}})") == json(game));
        CHECK(with(R"({"g": {"$cells": [{"$if_addon": "absent", "x": 0, "y": 0, "value": 1}]}})") == json(game));
        CHECK(
            with(
                R"({"g": {"$width": 2, "$cells": [{"x": 1, "y": 0, "value": 7}]}, "o": {"$width": 2, "add": {"$set": {"$hash": 1}}}})") ==
            refusal(ErrorCode::unknown_name, "o.add.$set.$hash"));
        CHECK(
            with(
                R"({"g": {"$width": 2, "$cells": [{"x": 1, "y": 0, "value": 7}]}, "o": {"$width": 2, "add": 1, "$append": {"$hash": 1}}})") ==
            json(R"({"n": 1, "t": ["a"], "g": [[0, 7], [0, 0]], "o": {"$width": 2, "add": 1, "$hash": 1}})"));
        CHECK(
            with(
                R"({"t": {"$before": "x", "$append": [{"$if_addon": "absent"}]}, "k": {"$key": "id", "$elements": [{"$if_addon": "absent"}]}})") ==
            json(game));
        const std::vector<std::tuple<std::string, ErrorCode, std::string>> refused{
            {R"({"k": [{"id": 1}, {"id": 1, "$if_addon": "low"}]})", ErrorCode::already_exists, "k[1]"},
            {R"({"g": {"$cells": [{"x": 0, "y": 0, "rows": [[{"$if_addon": "absent"}, 1]]}]}})", ErrorCode::invalid,
             "g.$cells[0].rows[0][0].$if_addon"},
            {R"({"n": {"$if_addon": "low", "value": 3}})", ErrorCode::wrong_type, "n"},
            {R"({"n": {"multipy": 3}})", ErrorCode::ambiguous, "n.multipy"},
            {R"({"o": {"remove": true}})", ErrorCode::ambiguous, "o.remove"},
            {R"({"N": {"$if_addon": "low", "$set": 3}})", ErrorCode::ambiguous, "N"},
            {R"({"o": {"$if_addon": "absent", "$remov": true}})", ErrorCode::unknown_name, "o.$remov"},
            {R"({"o": {"$set": {"x": {"$add": 1}}}})", ErrorCode::unmatched, "o.$set.x"},
            {R"({"foes": {"$key": "id", "$elements": [{"id": "rat"}]}})", ErrorCode::unmatched, "foes.$elements[0]"},
            {R"({"t": {"$append": [{"id": "rat", "$remove": true}]}})", ErrorCode::invalid, "t.$append[0]"}};
        for (const auto& [patch, code, path] : refused) CHECK(with(patch) == refusal(code, path));

        put_json("game/a.xml", R"([{"icon": "x", "name": "a"}, {"icon": "y", "name": "b"}])");
        CHECK(with(R"([{"name": "a", "icon": "y"}])") ==
              json(R"([{"icon": "y", "name": "a"}, {"icon": "y", "name": "b"}])"));
        CHECK(with(R"([{"name": "c", "$append": true}, {"name": "c", "$if_exists": true}])") ==
              refusal(ErrorCode::already_exists, "[1]"));
        CHECK(with(R"({"a": {"icon": "z"}})") == refusal(ErrorCode::wrong_type, ""));
        CHECK(with(R"([{"name": "a", "name": "c"}])") == refusal(ErrorCode::ambiguous, "[0]"));
    }

    TEST_CASE_FIXTURE(JsonPatched,
                      "a patch for what a lower add-on has replaced is a clash, and a typo is still an error") {
        put_json("game/a.xml", R"({"o": {"k": [{"name": "rat", "hp": 1}]}})");
        const std::string edit = R"({"o": {"k": [{"name": "rat", "hp": 5}]}})";
        const std::string cats = R"({"o": {"k": [{"name": "cat"}]}})";
        for (const auto& [low, result] : {std::pair{R"({"o": {"k": {"$replace": [{"name": "cat"}]}}})"s, cats},
                                          {R"({"$replace": )" + cats + '}', cats},
                                          {R"({"o": {"k": {"$replace": []}}})", R"({"o": {"k": []}})"},
                                          {R"({"o": null})", R"({"o": {"k": [{"name": "rat", "hp": 5}]}})"}}) {
            CHECK(with(low, edit) == json(result));
            REQUIRE(notices.seen.size() == 1);
            CHECK(notices.seen[0].text == Mentions{"low/a.xml.patch:1"});
        }
        CHECK(with(R"({"o": 5})", R"({"o": {"$multiply": 2}})") == json(R"({"o": 10})"));
        put_json("low/a.xml", cats);
        CHECK(with("{}", edit) == json(cats));
        CHECK(notices.all() == Mentions{"was removed by low/a.xml:1"});
        CHECK(with("{}", R"({"o": {"k": [{"name": "bat"}]}})") == refusal(ErrorCode::unmatched, "high", "o.k[0]"));
    }

    TEST_CASE_FIXTURE(JsonPatched, "a number of a typed file keeps its type") {
        put("game/a.xml", R"(<u_int8 id="n">48</u_int8>)");
        CHECK(with(R"({"n": {"$multiply": 1.1}})", R"({"n": {"$multiply": 0.5}})") ==
              data(R"(<u_int8 id="n">27</u_int8>)"));
        CHECK(with(R"({"n": {"$add": -100}})") == refusal(ErrorCode::out_of_range, "n"));
        put_json("game/a.xml", R"({"n": 48})");
        CHECK(with(R"({"n": {"$multiply": 1.1}})") == json(R"({"n": 52.8})"));
    }

    TEST_CASE_FIXTURE(JsonPatched, "an error about the result names the add-on that caused it") {
        put_json("game/a.xml", R"({"width": 2, "tiles": [0, 0]})");
        for (const char* patch : {R"({"$remove": "width"})", R"({"width": 3})", R"({"width": "x"})", "{"}) {
            put_json("low/a.xml.patch", patch);
            CHECK(open().load<Floor>("a.xml").error().addon() == "low");
            CHECK(path::load<Floor>(where, "a.xml").error().addon() == "low");
        }
        put_json("game/a.xml", R"({"width": "x", "tiles": []})");
        put_json("low/a.xml.patch", R"({"tiles": []})");
        CHECK(open().load<Floor>("a.xml").error().addon() == "");

        put_json("game/a.xml", R"({"club": {}, "mace": {"$base": "club"}})");
        put_json("high/a.xml.patch", R"({"club": {"n": 1}})");
        for (const char* patch :
             {R"({"club": {"$base": "mace"}})", R"({"$replace": {"mace": {"$base": "b.xml:axe"}}})"}) {
            put_json("low/a.xml.patch", patch);
            CHECK(resolve().error().addon() == "low");
        }
        put_json("low/a.xml.patch", "{}");
        put_json("game/a.xml", R"({"club": {"$base": "b.xml:axe"}})");
        put_json("game/b.xml", R"({"axe": {}})");
        put_json("low/b.xml", "{}");
        CHECK(resolve().error().addon() == "low");
        put_json("low/a.xml", R"({"width": 2, "tiles": []})");
        put_json("high/a.xml.patch", R"({"$remove": "width"})");
        CHECK(open().load<Floor>("a.xml").error().addon() == "high");
    }
}

} // namespace
} // namespace test::patches::composing_test
