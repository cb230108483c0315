#include "merge/outcomes.hpp"

#include <cairn/save.hpp>
#include <cairn/schema.hpp>
#include <cairn/schema_of.hpp>

#include "stream/columns/cells.hpp"

namespace test::merge_test {
namespace {

using namespace merging;

Result<MergedDocument> merge_blocks(const Block& base, const Block& ours, const Block& theirs,
                                    const MergeOptions& options) {
    return merge(document_from(base), document_from(ours), document_from(theirs), options);
}

struct Thing {
    std::string kind;
    int x = 0;
    int y = 0;
    int hp = 10;
    bool operator==(const Thing&) const = default;
};
CAIRN_FIELDS(Thing, kind, x, y, hp);
using Things = std::vector<Thing>;

TEST_CASE("without an identity, elements merge as wholes") {
    const Things base{{"goblin", 1, 1}, {"crate", 2, 2}};
    const Things healed{{"goblin", 1, 1}, {"crate", 2, 2, 917}};
    CHECK((merged(base, Things{{"goblin", 5, 1}, base[1]}, healed) == Things{{"goblin", 5, 1}, healed[1]}));
    CHECK((merged(base, Things{{"orc"}, base[0], {"imp"}, base[1]}, healed) ==
           Things{{"orc"}, base[0], {"imp"}, healed[1]}));
    CHECK((merged(base, Things{{"goblin", 5, 1}, healed[1]}, healed) == Things{{"goblin", 5, 1}, healed[1]}));
    CHECK(conflicts(base, Things{base[0], {"crate", 5, 2}}, healed) == "changed [0][1]");
    CHECK(conflicts(base, Things{base[0], base[1], {"imp", 1}}, Things{base[0], base[1], {"imp", 2}}) ==
          "added [0][2]");
}

TEST_CASE("an edit among equal elements is taken only if they stayed in place") {
    const Things twins(3, {"torch"});
    CHECK(conflicts(twins, Things(2, {"torch"}), Things{{"torch"}, {"torch", 0, 0, 5}, {"torch"}}) == "changed [0][0]");
    CHECK((merged(twins, Things{{"torch", 1}, {"torch"}, {"torch"}}, Things{{"torch"}, {"torch"}, {"torch", 2}}) ==
           Things{{"torch", 1}, {"torch"}, {"torch", 2}}));
}

TEST_CASE("an element is neither doubled nor brought back") {
    const Things base{{"goblin", 1, 1, 1}, {"crate", 2, 2, 2}, {"orc", 3, 3, 3}};
    const Thing imp{"imp", 4, 4, 4};
    CHECK(conflicts(base, Things{imp, base[0], base[1], base[2]}, Things{base[0], base[1], base[2], imp}) ==
          "repeated [0][0], repeated [0][3]");
    const Things without{base[1], base[2]};
    CHECK(conflicts(base, Things{base[1], base[2], {"goblin", 9, 9, 9}}, without) == "moved [0][2]");
    CHECK((merged(base, Things{base[1], base[2], imp}, without) == Things{base[1], base[2], imp}));
    CHECK(conflicts(base, Things{imp, base[1], base[2]}, Things{imp, {"goblin", 9}, base[1], base[2]}) ==
          "changed [0][0]");
    const Things edited{{"goblin", 7}, base[1], base[2]};
    CHECK(merged(base, Things{base[1], base[2], base[0]}, edited, {.winner = Side::theirs}) == edited);
}

TEST_CASE("interleaved records stay together") {
    const auto npcs = [](std::initializer_list<std::pair<const char*, int>> pairs) {
        return build([&](Writer& out) {
            for (const auto& [id, position] : pairs) {
                out.put("id", id);
                out.put("p3d", position);
            }
        });
    };
    const MergedDocument result =
        merge_blocks(npcs({{"Al", 5}}), npcs({{"Bob", 0}, {"Al", 5}}), npcs({{"Sue", 0}, {"Al", 6}}), {}).value();
    CHECK(result.conflicts.empty());
    CHECK(block_in(result.document) == npcs({{"Bob", 0}, {"Sue", 0}, {"Al", 6}}));
}

struct Object {
    int id = 0;
    std::string kind{};
    int hp = 10;
    std::vector<Object> children{};
    bool operator==(const Object&) const = default;
};
CAIRN_FIELDS(Object, id, kind, hp, children);
using Objects = std::vector<Object>;

TEST_CASE("an object with another id is another object") {
    const Objects base{{0, "goblin"}, {1, "crate"}};
    CHECK(conflicts(base, Objects{base[0], {3, "crate"}}, Objects{base[0], {1, "crate", 917}}) ==
          "moved [0][id=3], removed [0][id=1]");
    CHECK((merged(base, Objects{base[0], {3, "orc"}}, Objects{base[0]}) == Objects{base[0], {3, "orc"}}));
    CHECK(conflicts(Objects{{1, "orc"}}, Objects{{7, "orc"}}, Objects{{8, "orc"}}) ==
          "moved [0][id=7], moved [0][id=8]");
}

TEST_CASE("two new objects can't share an id that is unique in the file") {
    const Objects base{{1, "hall"}, {2, "attic"}};
    const Objects ours{{1, "hall", 10, {{3, "lamp"}}}, base[1]};
    const Objects theirs{base[0], {2, "attic", 10, {{3, "bat"}}}};
    CHECK(conflicts(base, ours, theirs) == "repeated [0][id=1].children[id=3], repeated [0][id=2].children[id=3]");
    CHECK(merged(base, ours, theirs, {.winner = Side::ours}) == ours);

    const auto counted = [](Objects hall, Objects attic) {
        return Objects{{8, "hall", 0, std::move(hall)}, {9, "attic", 0, std::move(attic)}};
    };
    CHECK(merged(counted({{1}}, {{1}}), counted({{1}, {2}}, {{1}}), counted({{1}}, {{1}, {2}})) ==
          counted({{1}, {2}}, {{1}, {2}}));
}

TEST_CASE("a keyed object is followed to another parent") {
    const auto house = [](Objects hall, Objects attic, Objects cellar) {
        return Objects{
            {1, "hall", 0, std::move(hall)}, {2, "attic", 0, std::move(attic)}, {3, "cellar", 0, std::move(cellar)}};
    };
    const Objects lamp{{9, "lamp"}};
    const Objects base = house(lamp, {}, {});
    CHECK(merged(base, house({}, {{9, "lamp", 10, {{8}}}}, {}), house({{9, "lamp", 5}}, {}, {})).value() ==
          house({}, {{9, "lamp", 5, {{8}}}}, {}));
    CHECK(merged(base, house({}, lamp, {}), house({}, lamp, {{8}})).value() == house({}, lamp, {{8}}));
    CHECK(merged(base, house({}, lamp, {}), house({}, {{9, "lamp", 5}}, {})) == house({}, {{9, "lamp", 5}}, {}));
    CHECK(conflicts(base, house({}, lamp, {}), house({}, {}, lamp)) ==
          "moved [0][id=2].children[id=9], moved [0][id=3].children[id=9]");
    CHECK(merged(base, house({}, lamp, {}), house({}, {}, lamp), {.winner = Side::theirs}).value() ==
          house({}, {}, lamp));
    CHECK(conflicts(base, house({}, lamp, {}), house({}, {}, {})) == "moved [0][id=2].children[id=9]");
    CHECK(merged(base, house({}, {{8, "box", 10, lamp}}, {}), house({{9, "lamp", 5}}, {}, {})) ==
          house({}, {{8, "box", 10, {{9, "lamp", 5}}}}, {}));

    SUBCASE("an object stays where it was if its new parent loses") {
        const Objects without_attic{base[0], base[2]};
        CHECK(merged(base, house({}, lamp, {}), without_attic, {.winner = Side::theirs}) == without_attic);
    }

    SUBCASE("two objects that are moved into one another don't vanish") {
        CHECK(!merged(Objects{{1}, {2}}, Objects{{2, "", 10, {{1}}}}, Objects{{1, "", 10, {{2}}}}));
    }
    SUBCASE("a key that repeats from parent to parent doesn't show a move") {
        CHECK(!merged(house({{7}, {9, "orc"}}, {{7}}, {}), house({{7}}, {{7}, {9, "chest"}}, {}),
                      house({{7}, {9, "orc", 99}}, {{7}}, {})));
    }
}

void gather_ids(const Objects& objects, std::multiset<int>& ids) {
    for (const Object& object : objects) {
        ids.insert(object.id);
        gather_ids(object.children, ids);
    }
}

/// The children of some object, or the top.
Objects& any_parent(Objects& objects, Dice& dice) {
    return objects.empty() || dice.one_in(3) ? objects : any_parent(objects[dice.below(objects.size())].children, dice);
}

void edit_tree(Objects& top, Dice& dice) {
    Objects& from = any_parent(top, dice);
    if (from.empty()) return;
    const auto chosen = from.begin() + static_cast<std::ptrdiff_t>(dice.below(from.size()));
    if (dice.one_in(3)) {
        chosen->hp = static_cast<int>(dice.below(100));
        return;
    }
    Object taken = std::move(*chosen);
    from.erase(chosen);
    if (!dice.one_in(4)) any_parent(top, dice).push_back(std::move(taken));
}

TEST_CASE("whoever wins, moves double no object, and lose none that both sides kept") {
    for (std::uint32_t seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Objects base;
        for (int id = 1; id < 8; ++id) any_parent(base, dice).push_back({id, std::to_string(id)});
        std::array sides{base, base};
        std::array<std::multiset<int>, 2> kept;
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t left = 1 + dice.below(3); left != 0; --left) edit_tree(sides[side], dice);
            gather_ids(sides[side], kept[side]);
        }
        for (const Side winner : {Side::ours, Side::theirs}) {
            std::multiset<int> ids;
            gather_ids(merged(base, sides[0], sides[1], {.winner = winner}).value(), ids);
            CHECK(ids.count(0) == 0);
            for (int id = 1; id < 8; ++id) {
                CHECK(ids.count(id) <= 1);
                CHECK(ids.count(id) >= kept[0].count(id) * kept[1].count(id));
            }
        }
    }
}

struct Pet {
    int hp = 0;
    int age = 0;
};
CAIRN_FIELDS(Pet, hp, age);
using Owners = std::map<std::string, std::shared_ptr<Pet>>;

std::shared_ptr<Pet> pet(int hp, int age = 0) { return std::make_shared<Pet>(Pet{hp, age}); }

TEST_CASE("shared objects merge through their references") {
    const Owners base{{"max", pet(1, 1)}, {"zoe", pet(2, 2)}};
    const std::shared_ptr<Pet> shared = pet(1, 1);
    const Owners ours{{"ann", pet(3, 3)}, {"max", pet(1, 1)}, {"zoe", pet(5, 2)}};
    const Owners theirs{{"bob", pet(4, 4)}, {"eve", shared}, {"max", shared}, {"zoe", pet(2, 9)}};
    const Owners result = merged(base, ours, theirs).value();
    CHECK(result.size() == 5);
    CHECK(result.at("ann")->hp == 3);
    CHECK(result.at("bob")->hp == 4);
    CHECK(result.at("eve") == result.at("max"));
    CHECK(result.at("zoe")->hp == 5);
    CHECK(result.at("zoe")->age == 9);

    // Ours gave the first pet away, so their pointer must not end up on the new one.
    CHECK(!merged(Owners{{"max", pet(1, 1)}}, Owners{{"max", pet(7, 7)}, {"zoe", pet(1, 1)}},
                  Owners{{"eve", pet(1, 1)}}));
}

TEST_CASE("a new pointer to an object that the other side removed is a conflict, and never dangles") {
    const std::shared_ptr<Pet> rex = pet(7, 7);
    const Owners base{{"max", rex}, {"zoe", pet(1)}};
    const Owners removed{{"zoe", pet(1)}};
    const Owners adopted{{"ann", rex}, {"max", rex}, {"zoe", pet(1)}};
    CHECK(conflicts(base, removed, adopted) == "dangling $shared[0]");
    const Owners settled = merged(base, removed, adopted, {.winner = Side::ours}).value();
    CHECK(settled.at("ann")->hp == 7);
    CHECK(settled.at("zoe")->hp == 1);
}

struct Layer {
    int width = 0;
    std::vector<int> tiles;
    bool operator==(const Layer&) const = default;
};
constexpr auto cairn_describe(Tag<Layer> /*tag*/) {
    return fields(field("width", &Layer::width), field("tiles", &Layer::tiles).grid("width"));
}

TEST_CASE("the cells of a grid merge by position, unless it was resized") {
    const MergeOptions grid{.rules = rules_of(nullptr, "tiles=width")};
    const Layer base{2, {1, 0, 0, 0}};
    const Layer painted{2, {1, 0, 7, 0}};
    const Layer shifted{2, {0, 0, 0, 1}};
    CHECK((merged(base, shifted, painted, grid) == Layer{2, {0, 0, 7, 1}}));
    const BlockConflict undeclared = merge_values(base, shifted, painted).conflicts.at(0);
    CHECK(undeclared.remedy.grids.at(0).sequence == "tiles");
    CHECK(undeclared.remedy.grids.at(0).width_field == "width");
    CHECK(conflicts(base, Layer{2, {1, 0, 5, 5}}, Layer{2, {1, 0, 6, 6}}, grid) == "changed tiles[x=0..1, y=1]");

    for (const Layer& resized : {Layer{3, {1, 0, 0, 0, 0, 0}}, Layer{2, {1, 0, 0, 0, 0, 0}}, Layer{4, base.tiles}}) {
        CHECK(conflicts(base, resized, painted, grid) == "resized .");
        CHECK(merged(base, resized, painted, {.winner = Side::theirs, .rules = grid.rules}) == painted);
    }
}

TEST_CASE("a conflict names the key that would have settled it, and no other") {
    const Things base{{"orc"}, {"imp"}};
    const Things ours{{"orc", 1}, {"imp"}};
    const Rules remedy = merge_values(base, ours, Things{{"orc", 0, 2}, {"imp"}}).conflicts.at(0).remedy;
    CHECK(remedy.keys.at(0).field == "kind");
    CHECK((merged(base, ours, Things{{"orc", 0, 2}, {"imp"}}, {.rules = remedy}) == Things{{"orc", 1, 2}, {"imp"}}));
    CHECK(merge_values(base, ours, Things{{"orc", 2}, {"imp"}}).conflicts.at(0).remedy.keys.empty());
}

struct Party {
    std::set<int> flags{};
    std::map<int, int> gold{};
    std::array<std::string, 3> order{};
    bool operator==(const Party&) const = default;
};
CAIRN_FIELDS(Party, flags, gold, order);

TEST_CASE("a schema's sets and maps merge by their members") {
    const Block schema = schema_of<Party>().value();
    const MergeOptions typed{.rules = Schema::from(schema.view()).value().rules()};
    CHECK((merged(Party{{10, 20, 30}, {{1, 1}}}, Party{{10, 25, 30}, {{1, 1}, {2, 2}}},
                  Party{{10, 20, 25, 40}, {{1, 5}, {3, 3}}}, typed) == Party{{10, 25, 40}, {{1, 5}, {2, 2}, {3, 3}}}));
}

TEST_CASE("a mistake that neither side had is a conflict, and each side of it is sound") {
    const Block schema = schema_of<Party>().value();
    const Schema types = Schema::from(schema.view()).value();
    const auto party = [](const std::vector<std::string>& order, int flag) {
        Node root = root_of(Party{{flag}});
        root.set("order", order).value();
        return Document{root};
    };
    const std::array versions{party({"1", "2", "3"}, 0), party({"9", "1", "2"}, 0), party({"1", "2", "8"}, 5)};
    CHECK(places_of(merge(versions[0], versions[1], versions[2]).value().conflicts) == "removed order[2]");
    const MergedDocument settled =
        merge(versions[0], versions[1], versions[2], {.winner = Side::theirs, .rules = types.rules()}).value();
    CHECK(places_of(settled.conflicts) == "invalid order");
    CHECK(settled.document.root.has_same_data(versions[2].root));

    SUBCASE("but one that a side had is not") {
        CHECK(merge(versions[0], party({"1", "2", "3", "4"}, 0), party({"1", "2", "3"}, 5), {.rules = types.rules()})
                  .value()
                  .conflicts.empty());
    }
}

struct Named {
    Thing info;
    bool operator==(const Named&) const = default;
};
CAIRN_FIELDS(Named, info);

struct Level {
    std::map<std::string, std::optional<Layer>> layers{};
    std::vector<Named> things{};
};
constexpr auto cairn_describe(Tag<Level> /*tag*/) {
    return fields(field("layers", &Level::layers), field("things", &Level::things).key("info.kind"));
}

std::string changes(const Block& before, const Block& after, const Rules& rules = {}) {
    const Result<std::vector<Change>> found = diff(before.view(), after.view(), rules);
    if (!found) return found.error().message();
    std::string text;
    for (const auto& [kind, was, now, count] : *found) {
        text += "+-~>=#"[static_cast<int>(kind)] + (now ? now : was)->name;
        text += (count > 1 ? '*' + std::to_string(count) : "") + ' ';
    }
    return text;
}

TEST_CASE("a schema gives diffs their keys and areas, and XML its rows") {
    const Block schema = schema_of<Level>().value();
    const Rules rules = Schema::from(schema.view()).value().rules();
    const Level before{{{"ground", Layer{3, {0, 0, 0, 0, 0, 0}}}}, {{{"orc"}}, {{"a b"}}, {{"imp", 4}}}};
    const Level after{{{"ground", Layer{3, {0, 7, 7, 0, 7, 0}}}}, {{{"a b", 1}}, {{"elf", 4}}}};
    CHECK(
        changes(encode(before).value(), encode(after).value(), rules) ==
        R"(~layers.ground.tiles[x=1..2, y=0..1]*3 -things[info.kind=orc] ~things[info.kind="a b"].info.x =things[info.kind=elf] )");
    MemorySink file;
    save(file, after, {.form = Form::xml, .rules = &rules}).value();
    CHECK(std::string(text_of(file.bytes)) == Mentions{"\n        0 7 7\n        0 7 0\n"});
}

TEST_CASE("a key or a grid that matches nothing is an error, unless its sequence is empty") {
    const Block level = encode(Level{{{"ground", Layer{1, {0}}}}, {{{"orc"}}}}).value();
    const Block empty = encode(Level()).value();
    CHECK(changes(level, level, rules_of("things=info.kind", "layers[].tiles=width")).empty());
    CHECK(changes(empty, empty, rules_of("things=info.kind", "layers[].tiles=width")).empty());
    CHECK(changes(level, empty, rules_of("thigns=info.kind")) == Mentions{"matches nothing"});
    CHECK(changes(level, empty, rules_of("things=kind")) == Mentions{"matches nothing"});
    CHECK(changes(level, empty, rules_of(nullptr, "tiles=w")) == Mentions{"matches nothing"});
    CHECK(code_of(merge_blocks(level, empty, level, {.rules = rules_of("things=id")})) == ErrorCode::not_found);
}

TEST_CASE("the same data in another layout has no changes") {
    std::vector<std::optional<std::string>> words(5000, "a");
    for (std::size_t index = 0; index < words.size(); index += 3) words[index] = std::nullopt;
    const Block before = encode(words).value();
    CHECK(changes(before, in_format_1(before)).empty());
    words[0] = "b";
    words[4001] = "b";
    CHECK(changes(before, encode(words).value()) == "~[0][0] ~[0][4001] ");
}

/// Two texts that give an anonymous element the same hash: the third word of each makes up for the second.
std::pair<std::string, std::string> keys_with_one_hash() {
    const std::uint32_t size = 17;
    std::string start{'\0', 't', static_cast<char>(Type::string)};
    start += text_of(std::as_bytes(std::span(&size, 1)));
    start += 'k';
    const std::uint64_t hash = stream::mix(0, load_little<std::uint64_t>(bytes_of(start).data()));
    const auto key = [&](std::uint64_t word) {
        std::array<std::byte, 16> words{};
        store_little(words.data(), word);
        store_little(words.data() + 8, std::uint64_t{0} - std::rotl(stream::mix(hash, word), 27));
        return 'k' + std::string(text_of(words));
    };
    return {key(1), key(2)};
}

TEST_CASE("keys with the same hash are different keys") {
    const auto [first, second] = keys_with_one_hash();
    const MergeOptions by_kind{.rules = rules_of("[]=kind")};
    CHECK(merged(Things{{first}, {second}}, Things{{first, 1}, {second}}, Things{{second, 0, 2}, {first}}, by_kind)
              .value() == Things{{second, 0, 2}, {first, 1}});
    CHECK(merge_values(Things{{first}}, Things{{first, 1}}, Things{{second, 0, 2, 3}}, by_kind).conflicts.at(0).kind ==
          ConflictKind::removed);
    const Block repeated = encode(Things{{first}, {second}, {second}}).value();
    CHECK(by_kind.rules.find_mistakes(repeated.view()).size() == 1);
}

TEST_CASE("keys are equal if their values are, in any type") {
    const auto are_equal = [](const std::string& first, const std::string& second) {
        const Block both = from_xml("<array id='all'><list>" + first + "</list><list>" + second + "</list></array>");
        return !rules_of("all=k").find_mistakes(both.view()).empty();
    };
    CHECK(are_equal("<u_int8 id='k'>7</u_int8>", "<double id='k'>7</double>"));
    CHECK(are_equal("<float id='k'>1.5</float>", "<double id='k'>1.5</double>"));
    CHECK(
        are_equal("<list id='k'><u_int8 id='x'>1</u_int8></list>", "<list id='k'><s_int64 id='x'>1</s_int64></list>"));
    CHECK(!are_equal("<list id='k'><u_int8 id='x'>1</u_int8></list>", "<list id='k'><u_int8 id='y'>1</u_int8></list>"));
    CHECK(!are_equal("<u_int8 id='k'>7</u_int8>", "<string id='k'>7</string>"));
    CHECK(!are_equal("<s_int64 id='k'>-1</s_int64>", "<u_int64 id='k'>18446744073709551615</u_int64>"));
    CHECK(!are_equal("<s_int64 id='k'>9007199254740993</s_int64>", "<double id='k'>9007199254740992</double>"));
}

struct Shelf {
    Things all;
};
constexpr auto cairn_describe(Tag<Shelf> /*tag*/) { return fields(field("all", &Shelf::all).key("kind")); }
struct Rack {
    Things all;
};
constexpr auto cairn_describe(Tag<Rack> /*tag*/) { return fields(field("all", &Rack::all).key("hp")); }
struct Storeroom {
    std::shared_ptr<Shelf> shelf;
    std::shared_ptr<Rack> rack;
};
CAIRN_FIELDS(Storeroom, shelf, rack);

TEST_CASE("a shared object has the keys of its own type") {
    const Block schema = schema_of<Storeroom>().value();
    const auto stored = [](int x) {
        const Things all{{"axe", x}};
        return encode(Storeroom{std::make_shared<Shelf>(Shelf{all}), std::make_shared<Rack>(Rack{all})}).value();
    };
    CHECK(changes(stored(1), stored(2), Schema::from(schema.view()).value().rules()) ==
          "~$shared[0].all[kind=axe].x ~$shared[1].all[hp=10].x ");
}

} // namespace
} // namespace test::merge_test
