#include "support/random_document.hpp"

#include <cairn/document.hpp>
#include <cairn/merge.hpp>
#include <cairn/save.hpp>
#include <cairn/schema.hpp>
#include <cairn/schema_of.hpp>

#include "stream/columns/cells.hpp"

namespace test::merge_test {
namespace {

using Side = MergeOptions::Side;

Rules rules_of(const char* key, const char* grid = nullptr) {
    Rules rules;
    if (key != nullptr) rules.add_key(key).value();
    if (grid != nullptr) rules.add_grid(grid).value();
    return rules;
}

Result<MergedDocument> merge_blocks(const Block& base, const Block& ours, const Block& theirs,
                                    const MergeOptions& options) {
    return merge(document_from(base), document_from(ours), document_from(theirs), options);
}

/// The merged value, or the first conflict as an error. It also checks that it doesn't matter which side is ours.
template <class T>
Result<T> merged(const T& base, const T& ours, const T& theirs, const MergeOptions& options = {}) {
    const std::array blocks{encode(base).value(), encode(ours).value(), encode(theirs).value()};
    const Result<MergedDocument> result = merge_blocks(blocks[0], blocks[1], blocks[2], options);
    if (!result) return result.error();
    CHECK(merge_blocks(blocks[0], blocks[2], blocks[1], options).value().conflicts.empty() ==
          result->conflicts.empty());
    const Block records = block_in(result->document);
    if (result->conflicts.empty() || options.winner != Side::neither) return decode<T>(records.view());
    const BlockConflict& first = result->conflicts[0];
    return Error(ErrorCode::invalid, (first.ours ? first.ours : first.theirs)->name + ": " + first.reason);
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

TEST_CASE("without a key, an edit is carried only where the match is beyond doubt") {
    const Things base{{"goblin", 1, 1}, {"crate", 2, 2}};
    const Things healed{{"goblin", 1, 1}, {"crate", 2, 2, 917}};
    CHECK((merged(base, Things{{"goblin", 1, 1}, {"crate", 5, 2}}, healed).value() ==
           Things{{"goblin", 1, 1}, {"crate", 5, 2, 917}}));
    CHECK((merged(base, Things{{"orc"}, {"crate", 2, 2}, {"goblin", 1, 1}}, healed).value()[1] == healed[1]));

    const Things moved{{"goblin", 1, 1}, {"crate", 5, 6}};
    CHECK(outcome(merged(base, moved, healed)) == Mentions{"unclear which element is which"});

    // Either of the two crates may be the old one.
    CHECK(!merged(base, Things{{"goblin", 1, 1}, {"crate", 5, 2}, {"crate", 2, 2}}, healed));

    const Things twins(3, {"torch"});
    CHECK(!merged(twins, Things(2, {"torch"}), Things{{"torch"}, {"torch", 0, 0, 5}, {"torch"}}));
    CHECK(merged(twins, Things{{"torch", 1}, {"torch"}, {"torch"}}, Things{{"torch"}, {"torch"}, {"torch", 2}}));
}

TEST_CASE("equal additions are folded only if they are whole and the same") {
    const Things base{{"goblin"}};
    const Things one{{"goblin"}, {"orc", 5}};
    CHECK((merged(base, Things{{"goblin", 1}, {"orc", 5}}, one).value() == Things{{"goblin", 1}, {"orc", 5}}));
    CHECK(outcome(merged(base, one, Things{{"goblin"}, {"orc", 5}, {"crate"}})) == Mentions{"added the same value"});
    CHECK(outcome(merged(base, one, Things{{"orc", 5}, {"goblin"}})) == Mentions{"added the same value"});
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

TEST_CASE("an id is a key, unless the objects were renumbered") {
    const Objects base{{0, "goblin"}, {1, "crate"}, {2, "orc"}};
    const Objects edited{{0, "goblin"}, {1, "crate", 917}, {2, "orc"}};
    CHECK(outcome(merged(base, Objects{{0, "goblin"}, {3, "crate"}, {2, "orc"}}, edited)) ==
          "[0][id=3]: we renamed it, and they changed it");
    CHECK(outcome(merged(base, Objects{{0, "crate"}, {1, "orc"}}, edited)) == Mentions{"renumbered"});
    CHECK(outcome(merged(Objects{{1, "orc"}}, Objects{{7, "orc"}}, Objects{{8, "orc"}})) == Mentions{"renamed"});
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
    CHECK(outcome(merged(base, house({}, lamp, {}), house({}, {}, lamp))) == Mentions{"different parents"});
    CHECK(merged(base, house({}, lamp, {}), house({}, {}, lamp), {.winner = Side::theirs}).value() ==
          house({}, {}, lamp));
    CHECK(outcome(merged(base, house({}, lamp, {}), house({}, {}, {}))) == Mentions{"they removed it"});

    SUBCASE("two objects that are moved into one another don't vanish") {
        CHECK(!merged(Objects{{1}, {2}}, Objects{{2, "", 10, {{1}}}}, Objects{{1, "", 10, {{2}}}}));
    }
    SUBCASE("a key that repeats from parent to parent doesn't show a move") {
        CHECK(!merged(house({{7}, {9, "orc"}}, {{7}}, {}), house({{7}}, {{7}, {9, "chest"}}, {}),
                      house({{7}, {9, "orc", 99}}, {{7}}, {})));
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
    CHECK(outcome(merged(base, removed, adopted)) == Mentions{"we removed it, and they pointed to it"});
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

TEST_CASE("a declared grid settles a resize against an edit") {
    const Layer base{2, {1, 0, 0, 0}};
    const Layer painted{2, {1, 0, 0, 7}};
    const Layer wider{3, {1, 0, 0, 0, 0, 0}};
    const MergeOptions grid{.rules = rules_of(nullptr, "tiles=width")};
    CHECK(outcome(merged(base, wider, painted)) == Mentions{"which number is which"});
    CHECK((merged(base, wider, painted, grid).value() == Layer{3, {1, 0, 0, 0, 7, 0}}));
    CHECK((merged(base, Layer{3, {5, 1, 0, 5, 0, 0}}, painted, grid).value() == Layer{3, {5, 1, 0, 5, 0, 7}}));
    CHECK((merged(Layer{2, {0, 0, 0, 0, 0, 0}}, Layer{3, {0, 0, 0, 0, 0, 0}}, Layer{2, {0, 0, 7, 0, 0, 0}}, grid)
               .value() == Layer{3, {0, 0, 0, 7, 0, 0}}));
    CHECK(outcome(merged(Layer{2, {1, 2, 0, 0, 0, 0}}, Layer{3, {1, 0, 2, 0, 0, 0, 0, 0, 0}},
                         Layer{2, {1, 2, 0, 7, 0, 0}}, grid)) == Mentions{"unclear where the cells went"});

    const Layer cropped{1, {1, 0}};
    CHECK(outcome(merged(base, cropped, painted, grid)) == Mentions{"cut off"});
    CHECK(merged(base, cropped, painted, {.winner = Side::theirs, .rules = grid.rules}).value() == painted);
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
    CHECK(outcome(merged(Things{{first}}, Things{{first, 1}}, Things{{second, 0, 2, 3}}, by_kind)) ==
          Mentions{"removed it"});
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
