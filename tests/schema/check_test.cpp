#include "schema/every_kind.hpp"

#include <cairn/random.hpp>
#include <cairn/tree.hpp>

#include <random>
#include <set>

namespace test::schema_check {
namespace {

using namespace every_kind;

struct Weapon {
    std::string name;
    std::uint8_t damage = 1;
    float weight = 0;
    Element element = Element::fire;
    std::vector<Weapon> parts{};
};
void keep(Node& /*weapon*/) {}
constexpr auto cairn_describe(Tag<Weapon> /*type*/) {
    return fields(field("name", &Weapon::name).required(),
                  field("damage", &Weapon::damage).formerly("hit").range(1, 99).description("A <blow>."),
                  field("weight", &Weapon::weight).range(0, 0.1), field("element", &Weapon::element),
                  field("parts", &Weapon::parts).key("name"))
        .checked<Weapon>()
        .retired("rust");
}

struct Level {
    std::uint8_t width = 2;
    std::vector<std::uint8_t> tiles;
    std::vector<Weapon> weapons;
};
constexpr auto cairn_describe(Tag<Level> /*type*/) {
    return fields(field("width", &Level::width), field("tiles", &Level::tiles).grid("width").range(0, 3),
                  field("weapons", &Level::weapons).key("name"))
        .schema<2, keep>();
}

TEST_CASE("a schema holds all that is declared") {
    CHECK(brief(schema_of<std::optional<Weapon>>().value()) ==
          "<u_int32 id='cairn_schema'>1</u_int32><string id='root'>optional(Weapon)</string><list id='types'>"
          "<list id='Element'><string id='kind'>enum</string><list id='enumerators'>"
          "<list id='fire'><s_int64 id='number'>0</s_int64></list>"
          "<list id='frost'><s_int64 id='number'>1</s_int64><array id='formerly'><string>ice</string></array></list>"
          "</list></list>"
          "<list id='Weapon'><string id='kind'>struct</string><array id='retired'><string>rust</string></array>"
          "<list id='fields'><list id='name'><string id='type'>string</string><bool id='required'>1</bool></list>"
          "<list id='damage'><string id='type'>u_int8</string><array id='formerly'><string>hit</string></array>"
          "<u_int8 id='default'>1</u_int8><string id='description'>A &lt;blow&gt;.</string>"
          "<s_int64 id='minimum'>1</s_int64><s_int64 id='maximum'>99</s_int64></list>"
          "<list id='weight'><string id='type'>float</string><float id='default'>0</float>"
          "<s_int64 id='minimum'>0</s_int64><double id='maximum'>0.1</double></list>"
          "<list id='element'><string id='type'>Element</string><string id='default'>fire</string></list>"
          "<list id='parts'><string id='type'>sequence(Weapon)</string><string id='key'>name</string></list>"
          "</list></list></list>");
}

struct Forest : std::vector<Forest> {};
int next_serial = 0;
struct Numbered {
    int serial = ++next_serial;
    std::chrono::sys_seconds made{};
    int seed = 4;
};
constexpr auto cairn_describe(Tag<Numbered> /*type*/) {
    return fields(field("serial", &Numbered::serial), field("made", &Numbered::made),
                  field("seed", &Numbered::seed).varying_default());
}
struct BadKey {
    std::vector<Weapon> weapons;
};
constexpr auto cairn_describe(Tag<BadKey> /*type*/) { return fields(field("weapons", &BadKey::weapons).key("title")); }

TEST_CASE("a container may hold itself, a default that varies is left out, and a key must exist") {
    CHECK(brief(schema_of<Forest>().value()) == Mentions{">alias</string><string id='type'>sequence(Forest)<"});
    CHECK(brief(schema_of<Numbered>().value()).find("default") == std::string::npos);
    CHECK(brief(schema_of<std::pair<std::mt19937_64, std::weak_ptr<char>>>().value()) ==
          Mentions{">tuple(random_engine(313, 64), weak(char))<"});
    CHECK(outcome(schema_of<BadKey>()) == Mentions{"types.BadKey.fields.weapons: has the key \"title\""});
}

/// Each mistake's line, path and code.
using Found = std::vector<std::tuple<std::size_t, std::string, ErrorCode>>;

Found mistakes_in(const std::string& xml, const LoadOptions& options = {}) {
    MemorySource source(bytes_of(xml), "level.xml");
    Found found;
    for (const Error& mistake : check_file(schema_for<Level>(), source, options)) {
        CHECK(mistake.file() == "level.xml");
        found.emplace_back(mistake.line(), mistake.path().text(), mistake.code());
    }
    return found;
}

TEST_CASE("a check reports every mistake with its line") {
    Notices notices;
    const Found found = mistakes_in(R"(<Data>
        <array id="tiles" of="u_int8">0 1
                                      2 4
                                      300</array>
        <array id="weapons">
          <list><string id="name">axe</string><u_int8 id="damge">1</u_int8>
            <u_int16 id="damage">256</u_int16>
            <u_int8 id="hit">2</u_int8>
            <float id="weight">0.1</float><null id="rust"/>
            <string id="element">frots</string></list>
          <list><float id="weight">heavy</float>
            <u_int8 id="damage">0</u_int8>
            <string id="parts"/></list>
          <list>
            <string id="name">axe</string>
            <flaot id="weight"><b>1</b></flaot></list>
        </array></Data>)",
                                    {.notices = notices.sink()});
    using enum ErrorCode;
    CHECK(found == Found{{1, "", ambiguous},
                         {2, "tiles", out_of_range},
                         {3, "tiles[3]", out_of_range},
                         {4, "tiles[4]", out_of_range},
                         {6, "weapons[0].damge", unknown_name},
                         {7, "weapons[0].damage", out_of_range},
                         {8, "weapons[0].hit", ambiguous},
                         {10, "weapons[0].element", unknown_name},
                         {11, "weapons[1].weight", damaged},
                         {11, "weapons[1].name", incomplete},
                         {12, "weapons[1].damage", out_of_range},
                         {13, "weapons[1].parts", wrong_type},
                         {15, "weapons[2].name", already_exists},
                         {16, "weapons[2].weight", damaged}});
    REQUIRE(notices.seen.size() == 1);
    CHECK(notices.seen[0].line == 9);
}

TEST_CASE("a check knows which versions load, and says what it can't look at") {
    const auto at_version = [](int version) {
        return "<Data><u_int8 id='$version'>" + std::to_string(version) + "</u_int8><null id='x'/></Data>";
    };
    Notices notices;
    CHECK(mistakes_in(at_version(0)) == Found{{1, "", ErrorCode::invalid}});
    CHECK(mistakes_in(at_version(1), {.notices = notices.sink()}).empty());
    CHECK(notices.paths(NoticeCode::not_checked) == ". ");
    CHECK(mistakes_in(at_version(2)) == Found{{1, "x", ErrorCode::unknown_name}});
    CHECK(mistakes_in(at_version(3)) == Found{{1, "", ErrorCode::too_new}});
    CHECK(mistakes_in("<Data/>", {.missing_version = MissingVersion::current}).empty());
    CHECK(mistakes_in("<Data><bool>7</bool>\n<list></Data>").size() == 2);
}

TEST_CASE("a check stops at its limit") {
    const Block texts = encode(std::vector<std::string>(9)).value();
    const std::vector<Error> mistakes =
        schema_for<std::vector<int>>().find_mistakes(texts.view(), {.most_mistakes = 3});
    REQUIRE(mistakes.size() == 4);
    CHECK(mistakes.back().code() == ErrorCode::limit);
}

TEST_CASE("an unsound schema is refused") {
    const auto alias = [](const char* name, const char* type) {
        return "<list id='"s + name + "'><string id='kind'>alias</string><string id='type'>" + type +
               "</string></list>";
    };
    for (const char* root : {"", "Hero", "map(string)", "set(bool", "bool bool", "array(3, bool)",
                             "duration(s_int8, 0, 1)", "bit_field(u_int8, 9)", "string(99999999999999999999)"}) {
        CAPTURE(root);
        CHECK(code_of(typed_schema(root)) == ErrorCode::damaged);
    }
    CHECK(!typed_schema(repeat("sequence(", 64) + "bool" + repeat(")", 64)));
    CHECK(!typed_schema("A", alias("A", "B") + alias("B", "optional(A)")));
    CHECK(!typed_schema("A", definition("A", "struct", member("a", "bool") + member("a", "bool"))));
    CHECK(!typed_schema("A", definition("A", "struct", member("a", "bool", "<null id='requird'/>"))));
    CHECK(!typed_schema("A", definition("A", "struct", member("a", "string", "<u_int8 id='grid_width'>2</u_int8>"))));
    CHECK(code_of(Schema::from({})) == ErrorCode::wrong_type);
    const Block later = from_xml("<u_int32 id='cairn_schema'>2</u_int32>");
    CHECK(code_of(Schema::from(later.view())) == ErrorCode::too_new);
}

void collect(Node& node, std::vector<Node*>& all) {
    all.push_back(&node);
    for (Node& child : node.children) collect(child, all);
}

/// One slip that a person or a tool might make.
void mutate(Node& root, std::mt19937& random) {
    static const Block values = from_xml(
        "<null/><bool>1</bool><char>c</char><u_int8>0</u_int8><u_int32>1</u_int32><s_int8>-1</s_int8><u_int16>3</"
        "u_int16>"
        "<s_int64>1000000000</s_int64><double>2</double><double>0.5</double><double>1e300</double><string>ice</string>"
        "<string>left|right</string><string>s_int64</string><string>Spot</string><string>ab</string><string/>"
        "<blob>010203</blob><list/><array/>");
    static const Node samples = Node::from(values.view()).value();
    constexpr std::array ids{"", "a", "b", "x", "x1", "key", "value", "$type", "$value", "$version", "$ref", "$shared"};
    std::vector<Node*> all;
    collect(root, all);
    Node& parent = *all[random() % all.size()];
    if (parent.children.empty()) return;
    const auto child = parent.children.begin() + static_cast<std::ptrdiff_t>(random() % parent.children.size());
    const std::string id = child->id;
    switch (random() % 6) {
    case 0: parent.children.erase(child); return;
    case 1: parent.children.push_back(Node(*child)); return;
    case 2:
        if (parent.type() == Type::list) child->id = ids[random() % ids.size()];
        return;
    case 3: *child = Node(*all[random() % all.size()]); break;
    case 4: {
        Node other = child->type() == Type::array ? Node() : Node::array();
        other.children = child->children;
        for (Node& element : other.children) element.id.clear();
        *child = std::move(other);
        break;
    }
    default: *child = samples.children[random() % samples.children.size()];
    }
    child->id = id;
}

TEST_CASE("a check finds a mistake exactly where a load as content fails") {
    Registry<Spell> spells;
    CHECK(code_of(schema_of<World>()) == ErrorCode::invalid);
    spells.add<Bolt>("bolt").value();
    spells.formerly("bolt", "ab");
    const Schema schema = schema_for<World>(spells);
    const Block sound = encode(World(), {.context = spells}).value();
    const Node original = Node::from(sound.view()).value();

    std::mt19937 random(16);
    const int rounds = 6000 / STEP_STRIDE;
    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
        Node tree = original;
        for (int slips = round % 5; slips > 0; --slips) mutate(tree, random);
        const Block block = tree.to_block().value();
        const std::vector<Error> mistakes = schema.find_mistakes(block.view());
        // A Content would run the check first, so only the decoder's half of its work is done here.
        const auto take_any = [](const detail::StructInfo& /*info*/, View /*records*/) { return Status(); };
        const detail::CheckMigrated as_content(take_any);
        std::optional<World> world;
        const Status loaded = detail::decode_document(
            block.view(), {detail::is_own_list<World>, detail::new_root(world)},
            {.context = spells, .notices = ignore_notices, .unknown_ids = UnknownIds::fail}, &as_content);
        if (mistakes.empty() != loaded.has_value()) {
            FAIL_CHECK(brief(block), "\nload: ", outcome(loaded),
                       "\ncheck: ", mistakes.empty() ? "ok" : mistakes[0].message());
        }
        refused += loaded ? 0 : 1;
    }
    CHECK(refused > rounds / 4);
    CHECK(refused < 3 * rounds / 4);
}

} // namespace
} // namespace test::schema_check
