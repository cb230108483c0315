#include "content/modded.hpp"
#include "schema/every_kind.hpp"

#include <cairn/document_reader.hpp>

namespace test::backend_json_structs {
namespace {

template <class T>
Result<T> from_json(std::string_view json, const LoadOptions& options = {}) {
    MemorySource source(bytes_of(json), "a.json");
    return load<T>(source, options);
}

template <class T>
void check_comes_back(const T& value, const Context& context = {}) {
    const Block block = encode(value, {.context = context}).value();
    const Schema schema = schema_for<T>(context);
    for (const Schema* types : {&schema, static_cast<const Schema*>(nullptr)}) {
        const std::string json = save_bytes(block, {.form = Form::json, .schema = types}).value();
        CAPTURE(json);
        CHECK(json.find("$as") == std::string::npos);
        CHECK(stream_of(load_bytes(json, {.schema = &schema}).value()) == stream_of(block));
        const Result<T> loaded = from_json<T>(json, {.context = context});
        REQUIRE(outcome(loaded) == "ok");
        CHECK(stream_of(encode(*loaded, {.context = context}).value()) == stream_of(block));
        MemorySource source(bytes_of(json));
        CHECK(check_file(schema, source).empty());
    }
}

TEST_CASE("every kind of type comes back from JSON, into structs and through its schema") {
    Registry<every_kind::Spell> spells;
    REQUIRE(spells.add<every_kind::Bolt>("bolt"));
    every_kind::World world;
    world.times.pop_back();
    world.prices["b"] = -std::numeric_limits<float>::infinity();
    check_comes_back(world, spells);
    check_comes_back(std::vector{std::make_shared<char>('a')});
    check_comes_back(std::pair{'a', std::chrono::duration<float>(2)});
}

struct Weight {
    float kg = 0;
};
CAIRN_ALL_FIELDS(Weight, kg);

TEST_CASE("a float is rounded once from JSON's text") {
    // Each lies so near the middle of two floats that its nearest double is the middle itself.
    const std::string json = R"({"x": 7.038531e-26, "y": 1.00000005960464477539062501, "z": 16777217})";
    const std::map<std::string, float> floats{{"x", 7.038531e-26F}, {"y", 1.00000012F}, {"z", 16777216.0F}};
    CHECK(from_json<std::map<std::string, float>>(json).value() == floats);
    CHECK(from_json<std::map<std::string, double>>(json).value().at("x") == 7.038531e-26);
    CHECK(from_json<std::vector<std::pair<float, int>>>("[[7.038531e-26, 1]]").value()[0].first == floats.at("x"));
    CHECK(from_json<std::vector<Weight>>(R"([{"kg": 7.038531e-26}])").value()[0].kg == floats.at("x"));
    const Block untyped = load_bytes(json).value();
    CHECK(untyped.view().get<float>("y").value() == floats.at("y"));
    const Schema schema = typed_schema("map(string, float)").value();
    CHECK(load_bytes(json, {.schema = &schema}).value() == encode(floats).value());
    CHECK(code_of(from_json<std::vector<float>>("[1.00000005960464477539062501, 1.00000005960464477539062499]")) ==
          ErrorCode::out_of_range);
}

TEST_CASE("JSON objects are maps of any keys") {
    using ByNumber = std::map<int, char>;
    using ByName = std::map<std::string, int>;
    CHECK(from_json<ByNumber>(R"({"-1": "a", "20": "b"})").value() == ByNumber{{-1, 'a'}, {20, 'b'}});
    CHECK(from_json<ByName>(R"({"": 1, "7": 2})").value() == ByName{{"", 1}, {"7", 2}});
    CHECK(code_of(from_json<ByNumber>(R"({"x": "a"})")) == ErrorCode::wrong_type);
}

TEST_CASE("only JSON has stand-ins") {
    CHECK(code_of(read<std::vector<char>>("<array><string>a</string></array>")) == ErrorCode::wrong_type);
    CHECK(code_of(read<std::vector<float>>("<array of='s_int32'>16777217</array>")) == ErrorCode::out_of_range);
    CHECK(code_of(from_json<std::vector<int>>(R"(["1"])")) == ErrorCode::wrong_type);
    CHECK(code_of(from_json<std::vector<int>>("[1.5]")) == ErrorCode::out_of_range);
    CHECK(brief(from_json<Block>(R"({"a": {"$as": "u_int8", "$value": 5}})").value()) == "<u_int8 id='a'>5</u_int8>");
    CHECK(code_of(from_json<Block>(R"({"a": {"$as": "u_int8", "$value": 300}})")) == ErrorCode::out_of_range);
}

TEST_CASE("a document reader reads $as, in shared objects too") {
    const Block block = load_bytes(R"({"n": {"$as": "u_int8", "$value": 5}, "all": {"$as": "s_int8", "$value": [1, 2]},
        "b": {"x": {"$as": "char", "$value": "c"}}, "p": {"$ref": 0}, "$shared": [{"$as": "u_int8", "$value": 7}]})")
                            .value();
    DocumentReader in(block.view());
    CHECK(in.get<int>("n").value() == 5);
    CHECK(brief(in.get<Block>("b").value()) == "<char id='x'>c</char>");
    CHECK(*in.get<std::shared_ptr<int>>("p").value() == 7);
    int sum = 0;
    REQUIRE(in.for_each<int>("all", [&](int number) { sum += number; }));
    CHECK(sum == 3);
    CHECK(in.get<std::vector<std::string>>("all").error().path().text() == "all[0]");

    const Block bad = load_bytes(R"({"n": {"$as": "u_int8", "$value": 300}})").value();
    CHECK(code_of(DocumentReader(bad.view()).get<int>("n")) == ErrorCode::out_of_range);
}

TEST_CASE("a load, a schema and a check give the lines of JSON") {
    const std::string json =
        "{\"$schema\": \"s.json\", \"wares\": [\n{\"code\": \"a\",\n\"prize\": 1},\n{\"price\":\n \"x\"}]}";
    CHECK(place_of_error(from_json<Shop>(json, {.unknown_ids = UnknownIds::ignore}), ErrorCode::wrong_type) ==
          "a.json:4:wares[1].price");
    CHECK(place_of_error(from_json<Shop>(json), ErrorCode::unknown_name) == "a.json:3:wares[0].prize");

    const Schema schema = schema_for<Shop>();
    Notices notices;
    MemorySource source(bytes_of(json), "a.json");
    CHECK(place_of_error(load(source, {.notices = notices.sink(), .schema = &schema}), ErrorCode::wrong_type) ==
          "a.json:4:wares[1].price");
    REQUIRE(notices.paths(NoticeCode::unknown_id) == "wares[0].prize ");
    CHECK(notices.seen[0].line == 3);
    source.rewind();
    const std::vector<Error> mistakes = check_file(schema, source);
    REQUIRE(mistakes.size() == 2);
    CHECK(std::pair(mistakes[0].line(), mistakes[1].line()) == std::pair<std::size_t, std::size_t>(3, 4));
}

TEST_CASE_FIXTURE(Modded, "JSON and XML patch each other, and errors name the patch's line") {
    write_file("game/shop", R"({"wares": [{"code": "axe", "price": 5, "tags": ["old"]}, {"code": "bow"}]})", &disk);
    put("low/shop.patch",
        array_record("wares", list_record("", text_record("code", "axe") + number_record("price", 6))));
    write_file(
        "high/shop.patch",
        R"({"wares": [{"code": "bow", "$remove": true}, {"code": "big", "$base": "axe", "tags": {"$append": ["new"]}}]})",
        &disk);
    const Shop shop = open().load<Shop>("shop").value();
    REQUIRE(shop.wares.size() == 2);
    CHECK(shop.wares[1].price == 6);
    CHECK(shop.wares[1].tags == std::vector<std::string>{"old", "new"});

    write_file("high/shop.patch", "{\"wares\": [\n{\"code\": \"bow\",\n\"price\": 0.5}]}", &disk);
    CHECK(place_of_error(open().load<Shop>("shop"), ErrorCode::out_of_range) == "high/shop.patch:3:wares[0].price");
}

TEST_CASE_FIXTURE(Modded, "a time means the same wherever JSON is involved") {
    using Times = std::map<std::string, std::chrono::duration<float>>;
    CHECK(from_json<Times>(R"({"a": "2s", "b": 1.5, "c": {"$as": "s_int64", "$value": 2000000000}})").value() ==
          Times{{"a", 2s}, {"b", 1.5s}, {"c", 2s}});
    CHECK(from_json<std::vector<std::chrono::milliseconds>>(R"([1.5, "2ms"])").value() == std::vector{1500ms, 2ms});
    put("game/times", "<s_int64 id='a'>2000000000</s_int64>");
    write_file("high/times.patch", "{}", &disk);
    CHECK(open().load<Times>("times").value() == Times{{"a", 2s}});
}

TEST_CASE_FIXTURE(Modded, "a patch that spells a map in the other way is refused") {
    using Maps = std::map<std::string, std::map<int, int>>;
    write_file("game/maps", R"({"m": {"1": 1, "2": 2}})", &disk);
    write_file("high/maps.patch", R"({"m": [{"key": 1, "value": 5}]})", &disk);
    CHECK(place_of_error(open().load<Maps>("maps"), ErrorCode::wrong_type) == "high/maps.patch:1:m");
    write_file("high/maps.patch", R"({"m": {"1": 5}})", &disk);
    CHECK(open().load<Maps>("maps").value() == Maps{{"m", {{1, 5}, {2, 2}}}});
}

TEST_CASE("a check and a load agree on $as, and a schema refuses a null that can't load") {
    const Schema blocks = schema_for<Block>();
    for (const auto& [json, is_sound] :
         {std::pair{R"({"a": {"$as": 1}})"sv, true}, std::pair{R"({"a": {"$as": "x", "$value": 1}})"sv, false}}) {
        MemorySource source(bytes_of(json));
        CHECK(check_file(blocks, source).empty() == is_sound);
        CHECK(from_json<Block>(json).has_value() == is_sound);
    }
    const Schema shop = schema_for<Shop>();
    CHECK(code_of(load_bytes(R"({"wares": null})", {.schema = &shop})) == ErrorCode::wrong_type);
}

} // namespace
} // namespace test::backend_json_structs
