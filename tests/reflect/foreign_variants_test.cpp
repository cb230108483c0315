#include "support/check.hpp"

#include <cairn/cairn.hpp>

namespace test::reflect_foreign_variants {
namespace {

struct Door {
    std::uint8_t width = 1;
    bool operator==(const Door&) const = default;
};
CAIRN_ALL_FIELDS(Door, width);

struct Chest {
    std::vector<std::string> loot;
    bool operator==(const Chest&) const = default;
};
constexpr auto cairn_describe(Tag<Chest> /*type*/) {
    return fields(field("loot", &Chest::loot).refers_to("items")).named("chest", "box");
}

using Property = Untagged<std::monostate, bool, std::int16_t, float, std::string, std::vector<int>, Door>;
using Entity = TaggedBy<"kind", Door, Chest>;

struct Level {
    std::vector<Property> properties;
    std::vector<Entity> entities;
    bool operator==(const Level&) const = default;
};
constexpr auto cairn_describe(Tag<Level> /*type*/) {
    return fields(field("properties", &Level::properties).minimum(0), field("entities", &Level::entities));
}

template <class T>
Schema schema_for() {
    const Block description = schema_of<T>().value();
    return Schema::from(description.view()).value();
}

template <class T>
Result<T> from_text(std::string_view text, const LoadOptions& options = {}) {
    MemorySource source(bytes_of(text));
    return load<T>(source, options);
}

TEST_SUITE("other tools' variants" * doctest::skip(!HAS_JSON)) {

    TEST_CASE("they load as editors write them, and come back from every form") {
        const Level level{{{}, true, std::int16_t{2}, 2.0F, "2"s, std::vector{2}, Door{2}}, {Door{3}, Chest{{"axe"}}}};
        const Result<Level> typed = from_text<Level>(R"({"properties": [null, true, 2, 2.0, "2", [2], {"width": 2}],
            "entities": [{"width": 3, "kind": "Door"}, {"kind": "box", "loot": ["axe"]}]})");
        CHECK(typed.value() == level);
        const Schema schema = schema_for<Level>();
        const Block records = encode(level).value();
        CHECK(schema.find_mistakes(records.view()).empty());
        for (const Form form : {Form::binary, Form::xml, Form::json}) {
            const std::string file = save_bytes(records, {.form = form, .notices = ignore_notices}).value();
            CHECK(file.find("$type") == std::string::npos);
            CHECK(from_text<Level>(file).value() == level);
        }
        const std::string exact = save_bytes(records, {.form = Form::json, .schema = &schema}).value();
        CHECK(exact.find('$') == std::string::npos);
        CHECK(load_bytes(exact, {.schema = &schema}).value() == records);
        CHECK(from_text<Property>("\"a\"").value() == Property("a"s));
        const Block root = encode(Entity(Chest())).value();
        CHECK(decode<Entity>(root.view()).value() == Entity(Chest()));
    }

    TEST_CASE("a load and a check refuse the same") {
        const auto place_in = [](const std::string& text) {
            const Error error = from_text<Level>(text, {.unknown_ids = UnknownIds::fail}).error();
            const Block records = load_bytes(text).value();
            CHECK(schema_for<Level>().find_mistakes(records.view()).at(0).code() == error.code());
            return std::pair(error.code(), error.path().text());
        };
        CHECK(place_in(R"({"properties": [70000]})").second == "properties[0]");
        CHECK(place_in(R"({"properties": [{"widht": 1}]})") ==
              std::pair(ErrorCode::unknown_name, "properties[0].widht"s));
        CHECK(place_in(R"({"entities": [{"width": 1}]})") == std::pair(ErrorCode::incomplete, "entities[0].kind"s));
        CHECK(place_in(R"({"entities": [{"kind": 1}]})") == std::pair(ErrorCode::wrong_type, "entities[0].kind"s));
        CHECK(place_in(R"({"entities": [{"kind": "Dor"}]})").first == ErrorCode::unknown_name);
        CHECK(place_in(R"({"entities": [{"kind": "Door", "kind": "chest"}]})").second == "entities[0].kind");
        CHECK(outcome(from_text<Untagged<std::string, Door>>("5")) ==
              Mentions{"wanted a string or a list, found s_int32"});

        const Block negative = load_bytes(R"({"properties": [-1, [-2], "-3"]})").value();
        CHECK(schema_for<Level>().find_mistakes(negative.view()).size() == 2);
    }

    TEST_CASE("an unknown tag can be skipped, and an infinity never becomes a string") {
        const LoadOptions skipping{.unknown_names = UnknownNames::skip, .notices = ignore_notices};
        CHECK(from_text<Level>(R"({"entities": [{"kind": "Trap"}, {"kind": "Door"}]})", skipping)
                  .value()
                  .entities.size() == 1);
        constexpr float infinity = std::numeric_limits<float>::infinity();
        CHECK(code_of(encode(Property(infinity))) == ErrorCode::invalid);
        CHECK(std::get<float>(from_text<Untagged<bool, float>>("\"inf\"").value()) == infinity);
    }

    TEST_CASE("a comparison follows the alternatives") {
        const auto breaks = [](const Schema& before, const Schema& after) {
            return before.breaking_changes(after).value().size();
        };
        using Short = Untagged<std::string, Door>;
        CHECK(breaks(schema_for<Door>(), schema_for<Short>()) == 0);
        CHECK(breaks(schema_for<Short>(), schema_for<Property>()) == 0);
        CHECK(breaks(schema_for<std::optional<Short>>(), schema_for<Property>()) == 0);
        CHECK(breaks(schema_for<Short>(), schema_for<Door>()) == 1);
        CHECK(breaks(schema_for<std::optional<Door>>(), schema_for<Short>()) == 1);
        CHECK(breaks(schema_for<std::variant<Door, Chest>>(), schema_for<Entity>()) == 1);
    }
}

} // namespace
} // namespace test::reflect_foreign_variants
