#include "reflect/values.hpp"

#include <cairn/document_reader.hpp>
#include <cairn/tree.hpp>

// Documents that aren't known whole: those with a removed mod's objects, and those written and read pool by pool.
namespace test::reflect_pieces {
namespace {

struct Faction {
    int gold = 0;
    std::shared_ptr<Faction> ally{};
};
CAIRN_ALL_FIELDS(Faction, gold, ally);

struct Unit {
    virtual ~Unit() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;
};
struct Soldier final : Unit {
    [[nodiscard]] std::string_view cairn_type() const override { return "soldier"; }
    std::shared_ptr<Faction> faction;
};
CAIRN_FIELDS(Soldier, faction);
struct Dragon final : Unit {
    [[nodiscard]] std::string_view cairn_type() const override { return "dragon"; }
    std::shared_ptr<Faction> faction;
    std::shared_ptr<Faction> hoard;
    std::weak_ptr<Unit> mate;
};
CAIRN_FIELDS(Dragon, faction, hoard, mate);
struct Missing final : Unit, UnknownObject {
    [[nodiscard]] std::string_view cairn_type() const override { return "missing"; }
};

Registry<Unit> units(bool has_mod) {
    Registry<Unit> registry;
    registry.add<Soldier>("soldier").value();
    registry.add_placeholder<Missing>("missing").value();
    if (has_mod) registry.add<Dragon>("dragon").value();
    return registry;
}

template <class Pointer>
std::vector<Pointer> army(std::size_t pairs) {
    const auto faction = std::make_shared<Faction>(Faction{1});
    std::vector<Pointer> all;
    while (all.size() < 2 * pairs) {
        auto dragon = std::make_unique<Dragon>();
        dragon->hoard = std::make_shared<Faction>(Faction{500, faction});
        dragon->faction = faction;
        all.push_back(std::move(dragon));
        auto soldier = std::make_unique<Soldier>();
        soldier->faction = faction;
        all.push_back(std::move(soldier));
    }
    return all;
}

template <class Pointer>
void check_removed_mod(std::size_t pairs) {
    using Army = std::vector<Pointer>;
    const Registry<Unit> with_mod = units(true);
    const Registry<Unit> without_mod = units(false);
    Notices notices;
    Army played = reread<Army>(army<Pointer>(pairs), {.context = with_mod}).value();
    const Block original = encode(played, {.context = with_mod}).value();
    played = decode<Army>(original.view(), {.context = without_mod, .notices = notices.sink()}).value();
    REQUIRE(notices.seen.size() == 1);
    CHECK(notices.seen[0].code == NoticeCode::placeholder_used);
    CHECK(static_cast<Missing&>(*played[0]).stored_type() == "dragon");

    static_cast<Soldier&>(*played[1]).faction->gold = 2;
    played.insert(played.begin(), std::make_unique<Soldier>());
    // The mod may be back before the placeholders are saved.
    for (const Registry<Unit>* registry : {&without_mod, &with_mod}) {
        const Block saved = encode(played, {.context = *registry}).value();
        CHECK(survives(saved));
        const Army again = decode<Army>(saved.view(), {.context = with_mod}).value();
        REQUIRE(again[1]->cairn_type() == "dragon");
        const auto& dragon = static_cast<const Dragon&>(*again[1]);
        CHECK(dragon.faction == static_cast<const Soldier&>(*again[2]).faction);
        CHECK(dragon.faction->gold == 2);
        CHECK(dragon.hoard->gold == 500);
        CHECK(dragon.hoard->ally == dragon.faction);
    }
}

TEST_CASE("a removed mod's objects come back with it, with what they point to") {
    for (const std::size_t pairs : {1U, 20U}) {
        check_removed_mod<std::unique_ptr<Unit>>(pairs);
        check_removed_mod<std::shared_ptr<Unit>>(pairs);
    }
}

TEST_CASE("a placeholder may be the root, or point to itself, but must have been loaded") {
    const Registry<Unit> with_mod = units(true);
    Registry<Unit> without_mod = units(false);
    const Block root = encode(army<std::unique_ptr<Unit>>(1)[0], {.context = with_mod}).value();
    const auto kept = decode<std::unique_ptr<Unit>>(root.view(), {.context = without_mod}).value();
    CHECK(encode(kept, {.context = without_mod}).value() == root);

    const auto dragon = std::make_shared<Dragon>();
    dragon->mate = dragon;
    const Block cycle = encode(std::shared_ptr<Unit>(dragon), {.context = with_mod}).value();
    const auto shared = decode<std::shared_ptr<Unit>>(cycle.view(), {.context = without_mod}).value();
    CHECK(encode(shared, {.context = without_mod}).value() == cycle);

    const std::unique_ptr<Unit> empty = std::make_unique<Missing>();
    CHECK(code_of(encode(empty, {.context = without_mod})) == ErrorCode::invalid);
    without_mod.remove("missing");
    CHECK(code_of(decode<std::unique_ptr<Unit>>(root.view(), {.context = without_mod})) == ErrorCode::unknown_name);
}

using Factions = std::vector<std::shared_ptr<Faction>>;

TEST_CASE("a writer's calls share their objects, and so do a document reader's") {
    const auto king = std::make_shared<Faction>(Faction{1, std::make_shared<Faction>(Faction{2})});
    Writer out;
    out.put("watched", std::weak_ptr(king));
    out.block("pools", [&] { out.array("many", Factions(20, king)); });
    out.put("ally", king->ally);
    Writer moved = std::move(out);
    const Block block = moved.finish().value();
    CHECK(survives(block));

    DocumentReader in(block.view());
    const auto ally = in.get<std::shared_ptr<Faction>>("ally").value();
    const auto watched = in.get<std::weak_ptr<Faction>>("watched").value();
    Factions many;
    const Record pool = block.view().get<View>("pools").value().at("many").value();
    in.for_each<std::shared_ptr<Faction>>(pool, [&](const auto& each) { many.push_back(each); }).value();
    CHECK(many == Factions(20, watched.lock()));
    CHECK(many[0]->ally == ally);

    CHECK(code_of(in.get<int>("absent")) == ErrorCode::not_found);
    const Result<std::vector<int>> wrong = in.get<std::vector<int>>(pool);
    CHECK(wrong.error().path().text() == "pools.many[0]");
    CHECK(outcome(in.get<std::shared_ptr<Faction>>("ally")) == outcome(wrong));
}

TEST_CASE("a writer refuses shared objects that would load differently, and forgets them when it is cleared") {
    const auto faction = std::make_shared<Faction>();
    Writer out;
    out.put("watched", std::weak_ptr(faction));
    CHECK(outcome(out.finish()) == Mentions{"no saved shared_ptr owns"});
    out.array("$shared", std::vector<int>());
    out.put("owned", faction);
    CHECK(code_of(out.finish()) == ErrorCode::invalid);
    out.put("owned", faction);
    out.clear();
    CHECK(out.finish().value() == Block());
    CHECK(code_of(Node::of(faction)) == ErrorCode::invalid);
    out.put("owned", faction, {.classic = true});
    CHECK(code_of(out.finish()) == ErrorCode::invalid);
}

TEST_CASE("a document inside another is not read with the outer one's objects") {
    Writer out;
    out.put("number", std::make_shared<int>(1));
    const Block inner = out.finish().value();
    out.put("number", std::make_shared<int>(2));
    out.put("inner", inner);
    const Block outer = out.finish().value();
    const View nested = outer.view().get<View>("inner").value();
    CHECK(code_of(DocumentReader(outer.view()).get<std::shared_ptr<int>>(*nested.begin())) == ErrorCode::invalid);
    CHECK(*DocumentReader(nested).get<std::shared_ptr<int>>("number").value() == 1);
}

struct Palette {
    std::vector<std::string> names{"red", "blue"};
};
struct Colour {
    std::size_t index = 0;
};

} // namespace
} // namespace test::reflect_pieces

template <>
struct cairn::Adapter<test::reflect_pieces::Colour> {
    static std::string to_stored(test::reflect_pieces::Colour colour, const test::reflect_pieces::Palette& palette) {
        return palette.names[colour.index];
    }
    static test::reflect_pieces::Colour from_stored(const std::string& name,
                                                    const test::reflect_pieces::Palette& palette) {
        return {name == palette.names[0] ? 0U : 1U};
    }
};

namespace test::reflect_pieces {
namespace {

struct Banner {
    Colour back{};
};

Status take_other_colour(Node& banner, const Context& context) {
    return banner.get<Colour>("front", {.context = context}).and_then([&](Colour front) {
        return banner.set("back", Colour{1 - front.index}, {.context = context});
    });
}

constexpr auto cairn_describe(Tag<Banner> /*type*/) {
    return fields(field("back", &Banner::back)).checked<Banner>().schema<1, take_other_colour>();
}

TEST_CASE("a migration can use the context's adapters") {
    const Palette palette;
    CHECK(read<Banner>("<u_int32 id='$version'>0</u_int32><string id='front'>red</string>", {.context = palette})
              .value()
              .back.index == 1);
}

} // namespace
} // namespace test::reflect_pieces
