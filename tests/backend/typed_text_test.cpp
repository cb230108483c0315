#include "support/check.hpp"
#include "support/random_document.hpp"

#include <cairn/document.hpp>
#include <cairn/save.hpp>
#include <cairn/schema.hpp>
#include <cairn/schema_of.hpp>

#include <chrono>
#include <limits>
#include <map>

// Text that can be read in two ways: a missing `$version`, a time without a unit, and keys that look like Cairn's own.
namespace test::typed_text {
namespace {

using namespace std::chrono;

template <class T>
Result<T> load_text(std::string_view text, const LoadOptions& options = {}) {
    MemorySource source(bytes_of(text), "typed");
    return load<T>(source, options);
}

template <class T>
std::string saved_text(const T& value, const SaveOptions& options = {.form = Form::json}) {
    MemorySink sink;
    save(sink, value, options).value();
    return std::string(text_of(sink.bytes));
}

template <class T>
Schema schema_for() {
    const Block description = schema_of<T>().value();
    return Schema::from(description.view()).value();
}

template <int Version>
struct Ware {
    int price = 0;
    std::vector<int> tiles;
    std::vector<float> weights;
    std::vector<milliseconds> delays;
    std::string label;
    std::pair<char, std::uint8_t> shelf;
};
using OldWare = Ware<0>;
using NewWare = Ware<1>;

template <class T>
constexpr auto ware_fields() {
    return fields(field("price", &T::price), field("tiles", &T::tiles).grid(3), field("weights", &T::weights),
                  field("delays", &T::delays), field("label", &T::label), field("shelf", &T::shelf));
}
Status gold_to_copper(Node& ware) {
    return ware.get<int>("price").and_then([&](int gold) { return ware.set("price", gold * 100); });
}
constexpr auto cairn_describe(Tag<OldWare> /*type*/) { return ware_fields<OldWare>(); }
constexpr auto cairn_describe(Tag<NewWare> /*type*/) { return ware_fields<NewWare>().schema<1, gold_to_copper>(); }

TEST_CASE("an old save without a $version is migrated, however it was saved") {
    const Schema schema = schema_for<OldWare>();
    const Rules rules = schema.rules();
    const OldWare plain{250, std::vector(18, 7), {0.1F, 1e10F}, {2ms}, "caf\xC3\xA9", {'a', 2}};
    OldWare odd = plain;
    odd.weights.push_back(std::numeric_limits<float>::infinity());
    odd.label = "\xFF";
    const std::vector<SaveOptions> ways{{.form = Form::xml},
                                        {.form = Form::xml, .checksum = true},
                                        {.form = Form::xml, .rules = &rules},
                                        {.form = Form::json},
                                        {.form = Form::json, .schema = &schema}};
    for (const SaveOptions& options : ways) {
        for (const OldWare& ware : {plain, odd}) {
            const std::string text = saved_text(ware, options);
            CAPTURE(text);
            CHECK(load_text<NewWare>(text).transform([](const NewWare& now) { return now.price; }).value_or(0) ==
                  25'000);
            std::string checked_out = "\xEF\xBB\xBF";
            for (const char c : text) checked_out += c == '\n' ? "\r\n" : std::string(1, c);
            CHECK(outcome(load_text<NewWare>(checked_out)) == "ok");
            CHECK(code_of(load_text<NewWare>(text + '\n')) == ErrorCode::ambiguous);
        }
    }
    OldWare classic = plain;
    classic.delays.clear();
    CHECK(
        load_text<NewWare>(saved_text(classic, {.form = Form::xml, .classic = true, .checksum = true})).value().price ==
        25'000);
}

OldWare ware_for(int price) { return {price, {}, {}, {}, {}, {}}; }

TEST_CASE("an old save with comments is migrated by a load that keeps them") {
    XmlNotes notes{.comments = {{{{{"price"}}}, {" in gold "}}}};
    for (const Form form : {Form::xml, Form::json}) {
        const std::string text = saved_text(ware_for(250), {.form = form, .notes = &notes});
        CHECK(load_text<NewWare>(text, {.notes = &notes}).value().price == 25'000);
        CHECK(code_of(load_text<NewWare>(text)) == ErrorCode::ambiguous);
    }
}

struct Shop {
    Block stock;
    UnknownRecords rest;
};
CAIRN_ALL_FIELDS(Shop, stock, rest);

TEST_CASE("a copy of typed text is typed too") {
    const std::string text = R"({"stock": {"price": 250, "delay": 3000000000}, "spare": {"price": 250}})";
    const Block block = load_bytes(text).value();
    const Block copy(block.view());
    const Node tree = Node::from(block.view()).value();
    const Block rebuilt = tree.to_block().value();
    const Shop shop = load_text<Shop>(text, {.notices = ignore_notices}).value();
    for (const View view : {copy.view(), rebuilt.view(), shop.rest.view()})
        CHECK(code_of(view.get<NewWare>("spare")) == ErrorCode::ambiguous);
    CHECK(code_of(tree.get<NewWare>("spare")) == ErrorCode::ambiguous);
    CHECK(code_of(tree.get<milliseconds>("stock.delay")) == ErrorCode::ambiguous);
    CHECK(code_of(shop.stock.view().get<milliseconds>("delay")) == ErrorCode::ambiguous);

    const Block old_save = load_bytes(saved_text(ware_for(250))).value();
    CHECK(Node::from(old_save.view()).value().as<NewWare>().value().price == 25'000);
}

struct Timer {
    milliseconds delay{};
};
Status double_delay(Node& timer) {
    return timer.get<milliseconds>("delay").and_then([&](milliseconds delay) { return timer.set("delay", delay * 2); });
}
constexpr auto cairn_describe(Tag<Timer> /*type*/) {
    return fields(field("delay", &Timer::delay)).schema<1, double_delay>();
}

TEST_CASE("a migration reads typed text as the load would") {
    CHECK(code_of(load_text<Timer>(R"({"$version": 0, "delay": 3000000000})")) == ErrorCode::ambiguous);
    CHECK(load_text<Timer>(R"({"$version": 0, "delay": "3s"})").value().delay == 6s);
    CHECK(load_text<Timer>("{\n  \"delay\": 3000000000\n}\n").value().delay == 6s);
}

struct Anything {
    int marker = 0;
};
Status mark(Node& anything) {
    anything.children.clear();
    return anything.set("marker", 1);
}
constexpr auto cairn_describe(Tag<Anything> /*type*/) {
    return fields(field("marker", &Anything::marker)).schema<1, mark>();
}

TEST_CASE("any data that was saved as text counts as saved") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        const Block data = Model::random(dice).written();
        const Block root = build([&](Writer& out) { out.put("data", data.view()); });
        for (const Form form : {Form::xml, Form::json}) {
            const std::string text = save_bytes(root, {.form = form, .notices = ignore_notices}).value();
            CAPTURE(text);
            CHECK(outcome(load_text<Anything>(text)) == "ok");
        }
    }
}

TEST_CASE("typed text must say its version") {
    for (const std::string text : {"<Data>\n<s_int32 id='price'>250</s_int32></Data>", "{\n\"price\": 250}"}) {
        const Result<NewWare> refused = load_text<NewWare>(text);
        CHECK(code_of(refused) == ErrorCode::ambiguous);
        CHECK(outcome(refused) == Mentions{"typed:1: "});
        CHECK(outcome(refused) == Mentions{R"("$version": 1)"});
        CHECK(outcome(refused) == Mentions{"the same with 0"});
        CHECK(load_text<NewWare>(text, {.missing_version = MissingVersion::current}).value().price == 250);
        CHECK(load_text<NewWare>(text, {.missing_version = MissingVersion::oldest}).value().price == 25'000);

        const Schema schema = schema_for<NewWare>();
        CHECK(code_of(load_bytes(text, {.schema = &schema})) == ErrorCode::ambiguous);
        const Block stamped = load_bytes(text, {.missing_version = MissingVersion::current, .schema = &schema}).value();
        CHECK(load_text<NewWare>(save_bytes(stamped).value()).value().price == 250);
    }
    CHECK(load_text<NewWare>(R"({"$version": 0, "price": 250})").value().price == 25'000);
    CHECK(load_text<NewWare>(R"({"price": 250, "$version": 1})").value().price == 250);
    const std::string misspelt = "{\n  \"$verison\": 1,\n  \"price\": 250\n}\n";
    CHECK(outcome(load_text<NewWare>(misspelt)) ==
          Mentions{R"(typed:2: $verison: unknown id; did you mean "$version"?)"});
    CHECK(code_of(load_text<NewWare>(saved_text(OldWare{}, {}), {.missing_version = MissingVersion::fail})) ==
          ErrorCode::ambiguous);
}

TEST_CASE("an old save may have the strings inf and nan laid out as strings or as numbers") {
    for (const char* text : {"{\n  \"words\": [\n    \"inf\"\n  ]\n}\n", "{\n  \"reals\": [\"inf\"]\n}\n"})
        CHECK(load_text<Anything>(text).value().marker == 1);
}

struct Spell {
    microseconds cooldown{};
    duration<float> cast{};
};
CAIRN_ALL_FIELDS(Spell, cooldown, cast);

TEST_CASE("a time in text may have a unit") {
    const std::map<std::string, microseconds> times{{"250ms", 250ms},    {"1.5 s", 1500ms}, {"-2min", -2min},
                                                    {"3h", 3h},          {"1d", 24h},       {"7us", 7us},
                                                    {"7\xC2\xB5s", 7us}, {"2000ns", 2us}};
    for (const auto& [text, time] : times) {
        std::string json = R"({"cooldown": ")" + text;
        json += R"(", "cast": ")" + text + "\"}";
        const Spell spell = load_text<Spell>(json).value();
        CHECK(spell.cooldown == time);
        CHECK(spell.cast.count() == doctest::Approx(duration<double>(time).count()).scale(0));
        CHECK(load_text<Spell>("<Data><string id='cooldown'>" + text + "</string></Data>").value().cooldown == time);
    }
    CHECK(code_of(load_text<Spell>(R"({"cooldown": "250"})")) == ErrorCode::ambiguous);
    for (const std::string text : {"ms", "2m", "2 days", "1,5s", "1s2ms", ""})
        CHECK(code_of(load_text<Spell>(R"({"cooldown": ")" + text + "\"}")) == ErrorCode::wrong_type);
    CHECK(code_of(load_text<Spell>(R"({"cooldown": "2ns"})")) == ErrorCode::out_of_range);
    CHECK(code_of(load_text<Spell>("<Data><s_int64 id='cooldown'>2</s_int64></Data>")) == ErrorCode::out_of_range);
}

TEST_CASE("a time with a point keeps all its digits") {
    CHECK(load_text<nanoseconds>(R"("1800000000.123456789s")").value() == 1'800'000'000'123'456'789ns);
    CHECK(load_text<nanoseconds>(R"("9007199254740993.0ns")").value() == 9'007'199'254'740'993ns);
    for (const char* text : {R"("1800000000.123s")", R"("1.800000000123e9s")", "1800000000.123"})
        CHECK(load_text<milliseconds>(text).value() == 1'800'000'000'123ms);
    CHECK(load_text<seconds>(R"("-.5min")").value() == -30s);
    CHECK(load_text<seconds>(R"("1e18s")").value() == 1'000'000'000'000'000'000s);
    for (const char* text : {R"("1e300s")", R"("inf")", R"("1000000000000000000.5s")"})
        CHECK(code_of(load_text<seconds>(text)) == ErrorCode::out_of_range);
}

TEST_CASE("JSON from structs, or with a schema, has times with units") {
    const std::string text = "{\n  \"cooldown\": \"250ms\",\n  \"cast\": \"1.5s\"\n}\n";
    const Spell spell{250ms, 1.5s};
    Notices notices;
    CHECK(saved_text(spell, {.form = Form::json, .notices = notices.sink()}) == text);
    CHECK(notices.all() == "");
    const Schema schema = schema_for<Spell>();
    CHECK(save_bytes(encode(spell).value(), {.form = Form::json, .schema = &schema}).value() == text);
    CHECK(load_bytes(text, {.schema = &schema}).value() == encode(spell).value());

    using Frames = duration<std::int64_t, std::ratio<1, 60>>;
    using Times = std::vector<std::tuple<Frames, std::optional<duration<double>>, sys_time<nanoseconds>, seconds>>;
    Times times{{Frames(1), duration<double>(std::numeric_limits<double>::infinity()), {}, seconds::max()},
                {Frames(-7), {}, sys_time<nanoseconds>::min(), 0s}};
    for (int number = 0; number < 40; ++number)
        times.emplace_back(Frames(number), 0.1s * number, sys_days(days(number)), minutes(number));
    CHECK(load_text<Times>(saved_text(times)).value() == times);
}

TEST_CASE("a whole number for a time in JSON is nanoseconds only in an old save") {
    const Schema schema = schema_for<Spell>();
    for (const std::string number : {"2000", "5000000000"}) {
        const std::string old_save = "{\n  \"cooldown\": " + number + ",\n  \"cast\": 2.0\n}\n";
        CHECK(load_text<Spell>(old_save).value().cooldown == nanoseconds(std::stoll(number)));
        CHECK(load_text<Spell>(old_save, {.schema = &schema}).value().cooldown == nanoseconds(std::stoll(number)));

        const std::string typed = "{\"cooldown\": " + number + '}';
        for (const char* unit : {"s\" for seconds", "ms\" for milliseconds", "ns\" for nanoseconds"})
            CHECK(outcome(load_text<Spell>(typed)) == Mentions{'"' + number + unit});
        CHECK(code_of(load_bytes(typed, {.schema = &schema})) == ErrorCode::ambiguous);
        const Block block = load_bytes(typed).value();
        CHECK(schema.find_mistakes(block.view()).size() == 1);
        CHECK(code_of(load_text<Spell>("{\n  \"cast\": " + number + "\n}\n")) == ErrorCode::ambiguous);
    }
    CHECK(code_of(load_text<Spell>("{\n  \"cooldown\": 2\n}\n")) == ErrorCode::out_of_range);
    CHECK(load_text<Spell>(R"({"cooldown": 0, "cast": 0})").value().cooldown == 0s);
    CHECK(load_text<Spell>(R"({"cooldown": {"$as": "s_int64", "$value": 5000000000}})").value().cooldown == 5s);
}

TEST_CASE("a JSON number is an integer only if it is exactly that") {
    CHECK(code_of(load_text<std::int64_t>("9007199254740993.0")) == ErrorCode::out_of_range);
    CHECK(code_of(load_text<std::vector<std::int64_t>>("[9.007199254741e18]")) == ErrorCode::out_of_range);
    CHECK(code_of(load_text<std::int64_t>("4503599627370497.5")) == ErrorCode::out_of_range);
    CHECK(code_of(load_text<int>("1.00000000000000000001")) == ErrorCode::out_of_range);
    CHECK(load_text<int>("1.00000000000000000000").value() == 1);
    CHECK(load_text<std::int64_t>("1e18").value() == 1'000'000'000'000'000'000);
    CHECK(load_text<double>("9007199254740993.0").value() == 9007199254740992.0);
    CHECK(code_of(load_bytes("[-9223372036854775809]")) == ErrorCode::out_of_range);
    CHECK(load_text<double>("123456789012345680000").value() == 1.2345678901234568e20);
    CHECK(load_text<std::vector<double>>("[0e400, 0.001e310, 1" + std::string(400, '0') + "e-400]").value() ==
          std::vector{0.0, 1e307, 1.0});
    CHECK(code_of(load_bytes("[0012]")) == ErrorCode::damaged);
}

TEST_CASE("a map comes back from JSON whatever its keys are") {
    using Pointers = std::map<std::string, std::shared_ptr<std::string>>;
    using Texts = std::map<std::string, std::string>;
    const Schema schema = schema_for<Texts>();
    const std::vector<std::string> keys{"$value", "$as",     "$member", "$type", "$version", "$shared",
                                        "$ref",   "$schema", "$gold",   "//",    "",         "\xFF"};
    for (const std::string& key : keys) {
        CAPTURE(key);
        const Pointers again =
            load_text<Pointers>(saved_text(Pointers{{key, std::make_shared<std::string>("Rex")}})).value();
        CHECK((again.size() == 1 && *again.at(key) == "Rex"));
        for (const std::string& other : keys) {
            const Texts texts{{key, "blob"}, {other, "00"}};
            CHECK(load_text<Texts>(saved_text(texts)).value_or({}) == texts);
            CHECK(load_text<Texts>(saved_text(texts, {.form = Form::json, .schema = &schema})).value_or({}) == texts);
        }
    }
    // As release 1.1.0 saved it.
    CHECK(load_text<std::map<std::string, int>>("{\n  \"$member\": 1,\n  \"$type\": 2\n}\n").value().at("$type") == 2);
}

TEST_CASE("a JSON object is no pair and no sequence") {
    CHECK(code_of(load_text<std::pair<int, int>>(R"({"y": 9, "x": 1})")) == ErrorCode::wrong_type);
    CHECK(code_of(load_text<std::vector<int>>(R"({"fire": 3})")) == ErrorCode::wrong_type);
    const auto pointer = std::make_shared<int>(4);
    using Pair = std::pair<std::shared_ptr<int>, int>;
    CHECK(load_text<Pair>(saved_text(Pair{pointer, 5})).value().second == 5);
}

} // namespace
} // namespace test::typed_text
