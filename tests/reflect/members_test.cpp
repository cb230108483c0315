#include "reflect/values.hpp"

#include <cairn/config.hpp>

#include <algorithm>

// clang-format off
#define SIXTEEN(p) p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8, p##9, p##a, p##b, p##c, p##d, p##e, p##f
#define MANY SIXTEEN(a), SIXTEEN(b), SIXTEEN(c), SIXTEEN(d), SIXTEEN(e), SIXTEEN(f), SIXTEEN(g), SIXTEEN(h), \
    SIXTEEN(j), SIXTEEN(k), SIXTEEN(l), SIXTEEN(m), SIXTEEN(n), SIXTEEN(o), SIXTEEN(p), SIXTEEN(q)
// clang-format on

namespace test::reflect_members {
namespace {

struct Marker {};
struct Named {
    std::string name;
    int cache = 0;
};
struct Beast : Marker, Named {
    std::int8_t tiles[2][3]{};
    std::optional<int> prey;
    std::unique_ptr<int> scratch;
    std::atomic<int> hits;
};
CAIRN_ALL_FIELDS(Beast, name, tiles, CAIRN_UNSAVED(cache), prey, CAIRN_UNSAVED(scratch), CAIRN_UNSAVED(hits));

struct Viewer {
    Named& subject;
    int zoom = 1;
};
CAIRN_ALL_FIELDS(Viewer, CAIRN_UNSAVED(subject), zoom);

struct Land : Named {
    std::unique_ptr<int> weather;
    std::uint8_t tiles[256][256]{};
    std::vector<int> towns;
};
CAIRN_ALL_FIELDS(Land, name, CAIRN_UNSAVED(cache), weather, tiles, towns);
static_assert(Described<Land>);

template <class T>
struct Box {
    T content{};
    CAIRN_FRIEND_ALL_FIELDS(Box, content);
};

TEST_CASE("the checked macro takes bases, arrays, references and unsaved members") {
    CHECK(stored(Beast{{}, {"rat", 9}, {{1, 2, 3}, {}}, 4, nullptr, 7}) ==
          "<string id='name'>rat</string><array id='tiles'><array of='s_int8'>1 2 3</array>"
          "<array of='s_int8'>0 0 0</array></array><s_int32 id='prey'>4</s_int32>");
    Named subject;
    CHECK(brief(encode(Viewer{subject, 2}).value()) == "<s_int32 id='zoom'>2</s_int32>");
    CHECK(stored(Box<bool>{true}) == "<bool id='content'>1</bool>");
}

enum class Key : std::uint8_t { MANY };
CAIRN_ENUM(Key, MANY);
struct Wide {
    std::uint8_t MANY;
};
CAIRN_ALL_FIELDS(Wide, MANY); // NOLINT(readability-function-size)

TEST_CASE("the macros take 256 names") {
    CHECK(stored(Key::qf) == "<string>qf</string>");
    Wide wide{};
    wide.qf = 7;
    CHECK(encode(wide).value() == from_xml([] {
              std::string records;
              for (const auto& key : enumerators_of<Key>()) {
                  records +=
                      "<u_int8 id='" + std::string(key.name()) + (key.value == Key::qf ? "'>7" : "'>0") + "</u_int8>";
              }
              return records;
          }()));
    CHECK(read<Wide>("<u_int8 id='qf'>7</u_int8>").value().qf == 7);
}

enum class Trait : std::int8_t { none = 0, fire = 1, ice = 2, both = 3, holy = -128 };
CAIRN_FLAGS(Trait, none, both, fire, ice, holy);

TEST_CASE("flags are stored by their own names") {
    CHECK(stored(Trait::both) == "<string>fire|ice</string>");
    CHECK(stored(Trait::none) == "<string>none</string>");
    CHECK(stored(Trait{-127}) == "<string>fire|holy</string>");
    CHECK(code_of(encode(Trait{4})) == ErrorCode::invalid);
    CHECK(read<Trait>("<string> ice | fire </string>").value() == Trait::both);
    CHECK(read<Trait>("<string></string>").value() == Trait::none);
    CHECK(read<Trait>("<u_int8>3</u_int8>").value() == Trait::both);
    CHECK(code_of(read<Trait>("<u_int8>5</u_int8>")) == ErrorCode::unknown_name);
    CHECK(code_of(read<Trait>("<string>ice|</string>")) == ErrorCode::unknown_name);

    Notices notices;
    const LoadOptions skipping{.unknown_names = UnknownNames::skip, .notices = notices.sink()};
    CHECK(read<Trait>("<string>acid|ice</string>", skipping).value() == Trait::ice);
    CHECK(notices.seen.size() == 1);

    std::vector<Trait> column(40, Trait::both);
    column[7] = Trait::ice;
    CHECK(reread<std::vector<Trait>>(column).value() == column);
}

TEST_CASE("flags in a configuration") {
    CHECK(OptionText<Trait>::format(Trait::both) == "fire|ice");
    CHECK(OptionText<Trait>::parse("ICE | Fire") == Trait::both);
    CHECK(!OptionText<Trait>::parse("ice|acid"));
    CHECK(!OptionText<Trait>::parse(OptionText<Trait>::format(Trait{4})));
}

struct Tile {
    unsigned height : 3 = 1;
    int slope : 4 = 0;
    bool is_wet : 1 = false;
    std::uint16_t kind = 0;
    unsigned is_dirty : 1 = 0;

    bool operator==(const Tile&) const = default;
};
CAIRN_ALL_FIELDS(Tile, height, slope, is_wet, kind, CAIRN_UNSAVED(is_dirty));

TEST_CASE("a bit-field is stored as its type, and refuses what doesn't fit") {
    CHECK(stored(Tile{7, -8, true, 2}) == "<u_int32 id='height'>7</u_int32><s_int32 id='slope'>-8</s_int32>"
                                          "<bool id='is_wet'>1</bool><u_int16 id='kind'>2</u_int16>");
    std::vector<Tile> tiles(20);
    tiles[3].slope = 7;
    CHECK(reread<std::vector<Tile>>(tiles).value() == tiles);
    CHECK(detail::has_fixed_size<Tile>());

    Tile tile;
    const Block too_high = from_xml("<u_int8 id='height'>8</u_int8>");
    const Status loaded = decode_into(too_high.view(), tile);
    CHECK(code_of(loaded) == ErrorCode::out_of_range);
    CHECK(loaded.error().path().text() == "height");
    CHECK(tile == Tile());
}

class Lamp {
public:
    [[nodiscard]] const std::string& label() const { return label_; }
    void set_label(std::string label) {
        label_ = std::move(label);
        ++changes;
    }
    [[nodiscard]] int watts() const noexcept { return watts_; }
    Status set_watts(int watts) {
        if (watts < 0) return Error(ErrorCode::invalid, "is negative");
        watts_ = watts;
        return {};
    }

    int changes = 0;

private:
    std::string label_ = "hall";
    int watts_ = 40;
};

constexpr auto cairn_describe(Tag<Lamp> /*type*/) {
    return fields(field("label", &Lamp::label, &Lamp::set_label),
                  field("watts", &Lamp::watts, &Lamp::set_watts).formerly("power"))
        .retired("colour");
}

TEST_CASE("a getter and a setter make a field") {
    CHECK(stored(Lamp()) == "<string id='label'>hall</string><s_int32 id='watts'>40</s_int32>");
    Lamp lamp = read<Lamp>("<u_int8 id='power'>9</u_int8>").value();
    CHECK(lamp.watts() == 9);
    CHECK(lamp.changes == 0);
    CHECK(outcome(read<std::vector<Lamp>>("<array><list><s_int8 id='watts'>-1</s_int8></list></array>")) ==
          Mentions{"[0].watts: is negative"});
    for_each_field(lamp, [](std::string_view /*id*/, auto& value) { value = {}; });
    CHECK(lamp.watts() == 0);
    CHECK(lamp.label().empty());
}

struct Range {
    int least = 0;
    int most = 0;
};
CAIRN_ALL_FIELDS(Range, least, most);

class Dial {
public:
    [[nodiscard]] const Range& range() const& { return range_; }
    Dial& set_range(const Range& range) {
        range_ = range;
        return *this;
    }
    [[nodiscard]] int step() const { return step_; }
    bool set_step(std::uint8_t step) {
        step_ = step;
        return step != 0;
    }

private:
    Range range_{1, 7};
    int step_ = 1;
};

constexpr auto cairn_describe(Tag<Dial> /*type*/) {
    return fields(field("range", &Dial::range, &Dial::set_range), field("step", &Dial::step, &Dial::set_step));
}

TEST_CASE("a setter gets what fits its parameter, over the getter's value") {
    const std::string range = "<list id='range'><u_int8 id='least'>2</u_int8></list>";
    CHECK(read<Dial>(range).value().range().most == 7);
    CHECK(read<std::vector<Dial>>("<array>" + repeat("<list>" + range + "</list>", 2) + "</array>")
              .value()[1]
              .range()
              .most == 7);
    CHECK(code_of(read<Dial>("<s_int32 id='step'>300</s_int32>")) == ErrorCode::out_of_range);
    CHECK(code_of(read<Dial>("<s_int32 id='step'>0</s_int32>")) == ErrorCode::out_of_range);
}

TEST_CASE("unknown ids are notices or errors, with their lines") {
    const auto load_with = [&](const std::string& id, const LoadOptions& options) {
        const std::string xml = "<Data><array>\n<list><string id='label'/>\n<s_int32 id='" + id +
                                "'>1</s_int32>\n"
                                "<null id='smell'/>\n</list></array></Data>";
        MemorySource source(bytes_of(xml), "a.xml");
        return load<std::vector<Lamp>>(source, options);
    };
    CHECK(outcome(load_with("wats", {})) == Mentions{"a.xml:3: [0][0].wats: unknown id; did you mean \"watts\"?"});
    CHECK(outcome(load_with("wats", {.unknown_ids = UnknownIds::ignore})) == "ok");
    CHECK(outcome(load_with("watts", {.unknown_ids = UnknownIds::fail})) == Mentions{"a.xml:4: [0][0].smell: "});

    Notices notices;
    CHECK(outcome(load_with("watts", {.notices = notices.sink()})) == "ok");
    REQUIRE(notices.paths(NoticeCode::unknown_id) == "[0][0].smell ");
    CHECK(notices.seen[0].line == 4);
}

TEST_CASE("a column's unknown id is one notice, and is seen beside a variant's value too") {
    Notices notices;
    const std::string lamp = "<list><string id='label'/><null id='smell'/></list>";
    CHECK(read<std::vector<Lamp>>("<array>" + repeat(lamp, 30) + "</array>", {.notices = notices.sink()}));
    CHECK(notices.paths(NoticeCode::unknown_id) == "[0][0].smell ");

    const std::string element =
        "<list><string id='$type'>s_int32</string><s_int32 id='$value'>1</s_int32><null id='x'/></list>";
    const auto loaded = read<std::vector<std::variant<int, float>>>("<array>" + repeat(element, 30) + "</array>",
                                                                    {.unknown_ids = UnknownIds::fail});
    REQUIRE(code_of(loaded) == ErrorCode::unknown_name);
    CHECK(loaded.error().path().text() == "[0][0].x");
}

} // namespace
} // namespace test::reflect_members
