#include "reflect/add_on.hpp"
#include "reflect/values.hpp"

namespace test::reflect_pointers {
namespace {

struct Rat : Monster {
    [[nodiscard]] std::string_view cairn_type() const override { return "rat"; }
    [[nodiscard]] int danger() const override { return teeth; }

    int teeth = 2;
};
CAIRN_FIELDS(Rat, teeth);

struct Cave {
    std::vector<std::unique_ptr<Monster>> monsters;
};
CAIRN_FIELDS(Cave, monsters);

TEST_CASE("a base pointer's type may live in another library, or be gone") {
    const std::string records =
        "<array id='monsters'><list><string id='$type'>dragon</string><array id='heads'><string>a</string>"
        "</array></list><null/><list><string id='$type'>rat</string><s_int32 id='teeth'>9</s_int32></list></array>";
    Registry<Monster> registry;
    registry.add<Rat>("rat").value();
    CHECK(outcome(registry.add<Rat>("rat")) == Mentions{"already has"});
    register_add_on(registry);
    Difficulty difficulty{100};
    const Context context{registry, difficulty};

    const Cave cave = read<Cave>(records, {.context = context}).value();
    CHECK(cave.monsters.at(0)->danger() == 101);
    CHECK(cave.monsters.at(2)->danger() == 9);
    CHECK(stored(cave, context) == records);
    CHECK(outcome(read<Cave>(records, {.context = registry})) == Mentions{"Difficulty"});
    CHECK(outcome(encode(cave)) == Mentions{"monsters[0]: needs an object"});

    CHECK(registry.remove("dragon"));
    CHECK(stored(cave, context) == "monsters[0]: the type \"dragon\" is not in the registry");
    CHECK(outcome(read<Cave>(records, {.context = context})) ==
          Mentions{"input: monsters[0]: unknown type \"dragon\"; check"});
    Notices notices;
    CHECK(read<Cave>(records, {.unknown_names = UnknownNames::skip, .context = context, .notices = notices.sink()})
              .value()
              .monsters.size() == 2);
    CHECK(notices.all() == "input: monsters[0]: unknown type \"dragon\" was skipped\n");

    registry.formerly("rat", "dragon");
    CHECK(read<Cave>(records, {.context = context}).value().monsters.at(0)->danger() == 2);
}

TEST_CASE("a type registered under another's name is caught") {
    Registry<Monster> registry;
    registry.add<Rat>("mouse").value();
    CHECK(outcome(read<std::unique_ptr<Monster>>("<string id='$type'>mouse</string>", {.context = registry})) ==
          Mentions{"calls itself \"rat\""});
}

struct Link {
    int number = 0;
    std::shared_ptr<Link> left{};
    std::shared_ptr<Link> right{};
    std::weak_ptr<Link> back{};
};
CAIRN_FIELDS(Link, number, left, right, back);

/// Frees a chain without recursion, and gives its length.
int unwind(std::shared_ptr<Link> chain) {
    int length = 0;
    for (; chain; chain = std::shared_ptr<Link>(chain->left)) ++length;
    return length;
}

TEST_CASE("diamonds and cycles through weak pointers keep their identity") {
    const auto bottom = std::make_shared<Link>(Link{7});
    const auto top = std::make_shared<Link>(
        Link{0, std::make_shared<Link>(Link{1, bottom}), std::make_shared<Link>(Link{2, bottom})});
    bottom->back = top;
    const std::shared_ptr<Link> loaded = reread<std::shared_ptr<Link>>(top).value();
    CHECK((loaded->left->left == loaded->right->left));
    CHECK(loaded->left->left->number == 7);
    CHECK((loaded->left->left->back.lock() == loaded));
    CHECK(loaded.use_count() == 1);
}

TEST_CASE("a chain of 100,000 shared pointers needs no stack, even when it fails at its end" *
          doctest::test_suite("large")) {
    std::shared_ptr<Link> chain;
    for (int i = 0; i < 100'000; ++i) chain = std::make_shared<Link>(Link{i, chain});
    const Block block = encode(chain).value();
    CHECK(unwind(std::move(chain)) == 100'000);
    CHECK(unwind(decode<std::shared_ptr<Link>>(block.view()).value()) == 100'000);

    std::string damaged(text_of(block.view().bytes()));
    damaged.replace(damaged.rfind(u32(99'998) + u32(99'999)), 8, u32(99'998) + u32(100'000));
    CHECK(outcome(decode<std::shared_ptr<Link>>(View::from_bytes(bytes_of(damaged)).value())) ==
          "$shared[99998].left: points to shared object 100000, but there are only 100000");
}

struct Owner {
    std::unique_ptr<Owner> next;
};
CAIRN_FIELDS(Owner, next);

TEST_CASE("what would lose its identity is refused") {
    const auto link = std::make_shared<Link>();
    CHECK(outcome(encode(Link{.back = link})) == Mentions{"no saved shared_ptr owns"});
    CHECK(outcome(encode(std::pair(link, std::shared_ptr<int>(link, &link->number)))) ==
          Mentions{"[1]: one object is shared both as"});
    const auto pair = std::make_shared<std::pair<int, int>>();
    CHECK(outcome(encode(std::pair(pair, std::shared_ptr<int>(pair, &pair->second)))) ==
          Mentions{"would load as a copy"});
    CHECK(outcome(reread<std::pair<std::shared_ptr<Link>, std::shared_ptr<int>>>(std::pair(link, link))) ==
          Mentions{"was read as"});
    Writer out;
    out.put("link", link);
    CHECK(outcome(out.view()) == Mentions{"needs a whole document"});

    Owner first;
    for (int i = 0; i < 200; ++i) first = Owner{std::make_unique<Owner>(std::move(first))};
    CHECK(outcome(encode(first)) == Mentions{"limit of 128"});
}

struct Lair {
    int depth = 1;
    std::unique_ptr<Monster> boss;
};
constexpr auto cairn_describe(Tag<Lair> /*tag*/) {
    return fields(field("depth", &Lair::depth), field("boss", &Lair::boss).required());
}

TEST_CASE("a type may be renamed twice, and an unknown one leaves its struct untouched") {
    Registry<Monster> registry;
    registry.add<Rat>("rat").value();
    registry.formerly("mouse", "vole");
    registry.formerly("rat", "mouse");
    const auto lair = [](const std::string& type) {
        return "<list><u_int8 id='depth'>9</u_int8><list id='boss'><string id='$type'>" + type +
               "</string></list></list>";
    };
    const auto lairs = read<std::array<Lair, 2>>("<array>" + lair("vole") + lair("imp") + "</array>",
                                                 {.unknown_names = UnknownNames::skip, .context = registry})
                           .value();
    CHECK((lairs[0].depth == 9 && lairs[0].boss->cairn_type() == "rat"));
    CHECK((lairs[1].depth == 1 && lairs[1].boss == nullptr));
}

} // namespace
} // namespace test::reflect_pointers
