#include "reflect/values.hpp"

#include <cairn/schema.hpp>
#include <cairn/schema_of.hpp>

#include <cstring>
#include <list>

namespace test::reflect_classes {
namespace {

/// It is stored as its name, and ordered by its address.
struct Colour {
    const std::string* name = nullptr;
    auto operator<=>(const Colour&) const = default;
};
struct Palette {
    std::vector<std::string> names;
    std::vector<const Colour*> filled{};
};

struct Brush {
    virtual ~Brush() = default;
    Brush() = default;
    Brush(const Brush&) = default;
    [[nodiscard]] virtual std::string_view cairn_type() const { return "brush"; }
};
CAIRN_FIELDS(Brush);
struct Hand {
    const Brush* brush = nullptr;
};

} // namespace
} // namespace test::reflect_classes

template <>
struct cairn::Adapter<test::reflect_classes::Hand> {
    static const auto& to_stored(const test::reflect_classes::Hand& hand) { return *hand.brush; }
    static test::reflect_classes::Hand from_stored(const test::reflect_classes::Brush& /*brush*/) { return {}; }
};

template <>
struct cairn::Adapter<test::reflect_classes::Colour> {
    using Colour = test::reflect_classes::Colour;

    static std::string to_stored(const Colour& colour) { return *colour.name; }
    static Status from_stored(const std::string& name, Colour& colour, test::reflect_classes::Palette& palette) {
        const auto found = std::ranges::find(palette.names, name);
        if (found == palette.names.end()) return Error(ErrorCode::unknown_name, "no colour is called " + name);
        colour.name = &*found;
        palette.filled.push_back(&colour);
        return {};
    }
};

namespace test::reflect_classes {
namespace {

TEST_CASE("adapted keys are saved in the order of what is stored, and are read from ids too") {
    Palette palette{{"red", "blue"}};
    const std::map<Colour, int> counts{{{&palette.names[0]}, 1}, {{&palette.names[1]}, 2}};
    const std::string xml = brief(encode(counts).value());
    CHECK(xml.find("blue") < xml.find("red"));

    const std::map<std::string, int> named{{"blue", 2}, {"green", 3}, {"red", 1}};
    CHECK(code_of(reread<std::map<Colour, int>>(named, {.context = palette})) == ErrorCode::unknown_name);
    const LoadOptions skipping{.unknown_names = UnknownNames::skip, .context = palette, .notices = ignore_notices};
    CHECK(reread<std::map<Colour, int>>(named, skipping).value() == counts);
    CHECK(reread<std::vector<Colour>>(std::vector{"green"s, "red"s}, skipping).value().size() == 1);
}

TEST_CASE("two keys that are stored alike fail to save") {
    const Palette palette{{"red", "red"}};
    CHECK(code_of(encode(std::set<Colour>{{&palette.names[0]}, {&palette.names[1]}})) == ErrorCode::ambiguous);
    const std::set<std::weak_ptr<int>, std::owner_less<>> expired{std::make_shared<int>(), std::make_shared<int>()};
    CHECK(code_of(encode(expired)) == ErrorCode::ambiguous);
}

TEST_CASE("an adapter doesn't cut a subclass down to its base") {
    struct Roller : Brush {
        [[nodiscard]] std::string_view cairn_type() const override { return "roller"; }
    };
    const Brush brush;
    const Roller roller;
    CHECK(outcome(encode(std::vector<Hand>{{&brush}, {&roller}})) == Mentions{"[1]: is of a subclass"});
}

TEST_CASE("an adapter fills a map's value where that stays") {
    Palette palette{{"red"}};
    const auto loaded =
        reread<std::map<int, Colour>>(std::map<int, std::string>{{4, "red"}}, {.context = palette}).value();
    CHECK(palette.filled == std::vector{&loaded.at(4)});
}

struct Player {
    char name[8];
    char titles[2][4];
    std::array<char, 2> flags;
};
CAIRN_ALL_FIELDS(Player, CAIRN_FORMERLY(CAIRN_TEXT(name), "nick"), CAIRN_TEXT(titles), CAIRN_BYTES(flags));

TEST_CASE("an array of char is stored as its text or as its bytes") {
    Player player{"secret!", {"Sir", "Dr"}, {'\0', 'x'}};
    std::memcpy(player.name, "Al", 3);
    CHECK(stored(player) ==
          Mentions{"<string id='name'>Al</string><array id='titles'><string>Sir</string><string>Dr</string></array>"});
    CHECK(reread<std::vector<Player>>(std::vector{player}).value()[0].flags == player.flags);

    const Block whole = build([&](Writer& out) { out.array("nick", std::span(player.name)); });
    CHECK(std::string_view(decode<Player>(whole.view()).value().name, 8) == "Al\0\0\0\0\0\0"sv);
    CHECK(code_of(encode(player.name)) == ErrorCode::ambiguous);

    std::memcpy(player.titles[1], "Lord", 4);
    CHECK(outcome(encode(player)) == Mentions{"titles: the text fills its array"});
    CHECK(code_of(read<Player>("<string id='name'>12345678</string>")) == ErrorCode::out_of_range);
}

struct Arena {
    int size = 0;
};
class Wall {
public:
    explicit Wall(const Arena& own_arena) : arena(&own_arena) {}
    Wall(const Wall&) = delete;
    Wall& operator=(const Wall&) = delete;
    ~Wall() = default;

    const Arena* arena;
    int height = 0;
};
CAIRN_FIELDS(Wall, height, CAIRN_FACTORY([](const Arena& arena) { return Wall(arena); }));

struct Castle {
    std::list<Wall> list;
    std::map<int, Wall> map;
    std::vector<std::unique_ptr<Wall>> owned;
    std::shared_ptr<Wall> shared;
    std::optional<Wall> optional;
};
CAIRN_ALL_FIELDS(Castle, list, map, owned, shared, optional);

TEST_CASE("a factory makes a class wherever it lies, even one that can't be moved") {
    const Arena old_arena;
    Castle castle;
    castle.list.emplace_back(old_arena).height = 1;
    castle.map.try_emplace(7, old_arena).first->second.height = 2;
    castle.owned.emplace_back(std::make_unique<Wall>(old_arena))->height = 3;
    castle.shared = std::make_shared<Wall>(old_arena);
    castle.shared->height = 4;
    castle.optional.emplace(old_arena).height = 5;

    const Arena arena;
    const Result<Castle> loaded = reread<Castle>(castle, {.context = arena});
    int height = 0;
    for (const Wall* wall :
         std::initializer_list<const Wall*>{&loaded->list.front(), &loaded->map.at(7), loaded->owned[0].get(),
                                            loaded->shared.get(), &*loaded->optional}) {
        CHECK(wall->arena == &arena);
        CHECK(wall->height == ++height);
    }
    CHECK(outcome(reread<Castle>(castle)) == Mentions{"list[0]: needs an object of the type"});
}

Status double_amount(Node& item) {
    return item.get<int>("amount").and_then([&](int amount) { return item.set("amount", 2 * amount); });
}
Status rename_count(Node& gem) { return gem.move("count", "amount"); }

struct Item {
    virtual ~Item() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const { return "item"; }
    int amount = 1;
    int texture = 0;
};
CAIRN_FIELDS(Item, amount, CAIRN_SCHEMA(1, double_amount));

struct Gem : Item, std::enable_shared_from_this<Gem> {
    [[nodiscard]] std::string_view cairn_type() const override { return "gem"; }
    int carats = 0;
};
CAIRN_FIELDS(Gem, CAIRN_BASE(Item), carats, CAIRN_SCHEMA(1, rename_count));

struct Ruby final : Gem {
    [[nodiscard]] std::string_view cairn_type() const override { return "ruby"; }
};
CAIRN_FIELDS(Ruby, CAIRN_BASE(Gem));

struct Lost : Item, UnknownObject {
    [[nodiscard]] std::string_view cairn_type() const override { return "lost"; }
};

struct Treasury {
    Treasury() {
        items.add<Item>("item").value();
        items.add<Gem>("gem").value();
        items.add<Ruby>("ruby").value();
    }
    Registry<Item> items;
};

std::string number(const std::string& id, int value, const std::string& type = "s_int32") {
    return '<' + type + " id='" + id + "'>" + std::to_string(value) + "</" + type + '>';
}
std::string version(const std::string& id, int value) { return number(id, value, "u_int32"); }

TEST_CASE("a base has its own version, whose steps run after those of the subclass") {
    const std::string current =
        version("$version:Gem", 1) + version("$version:Item", 1) + number("amount", 1) + number("carats", 0);
    CHECK(stored(Ruby()) == current);
    CHECK(brief(encode(std::vector<Ruby>(1)).value()) == "<array><list>" + current + "</list></array>");

    const Block described = schema_of<Gem>().value();
    const Schema schema = Schema::from(described.view()).value();
    const auto amount_in = [&](const std::string& records) {
        const Block block = from_xml(records);
        const Result<Gem> gem = decode<Gem>(block.view());
        CHECK(schema.find_mistakes(block.view(), {.notices = ignore_notices}).empty() == gem.has_value());
        return gem ? std::to_string(gem->amount) : outcome(gem);
    };
    CHECK(amount_in(version("$version", 0) + version("$version:Item", 0) + number("count", 3)) == "6");
    CHECK(amount_in(version("$version", 0) + version("$version:Item", 1) + number("count", 3)) == "3");
    CHECK(amount_in(version("$version", 1) + version("$version:Item", 0) + number("amount", 3)) == "6");
    CHECK(amount_in(version("$version", 1) + number("amount", 3)) == Mentions{"has no $version:Item"});
    CHECK(amount_in(version("$version", 1) + version("$version:Item", 2)) == Mentions{"newer version"});
    CHECK(amount_in(version("$version", 1) + "<null id='$version:'/>") == Mentions{"lost in a salvage"});
    CHECK(amount_in(version("$version", 1) + version("$version:Item", 1) + version("$version:Thing", 1)) ==
          Mentions{"no base of this name"});
}

struct Counted {
    int id = 0;
    /// Each hook adds a digit.
    int hooks = 0;
    void note(int digit) { hooks = 10 * hooks + digit; }
    void count() { note(1); }
};
CAIRN_FIELDS(Counted, id, CAIRN_UNSAVED(hooks), CAIRN_AFTER_LOAD(&Counted::count), CAIRN_SCHEMA(1));
struct Left : virtual Counted {
    int left = 0;
};
CAIRN_FIELDS(Left, CAIRN_BASE(Counted), left, CAIRN_AFTER_LOAD([](Left& self) { self.note(3); }));
struct Right : virtual Counted {
    int amount = 0;
};
CAIRN_FIELDS(Right, CAIRN_BASE(Counted), amount, CAIRN_AFTER_LOAD([](Right& self) { self.note(2); }),
             CAIRN_SCHEMA(1, double_amount));
struct Both : Left, Right {};
CAIRN_FIELDS(Both, CAIRN_BASE(Left), CAIRN_BASE(Right));

TEST_CASE("a virtual base that two bases share has its field, its version and its hook once") {
    CHECK(stored(Both()) == version("$version:Right", 1) + version("$version:Counted", 1) + number("amount", 0) +
                                number("id", 0) + number("left", 0));
    const Both both = read<Both>(version("$version:Right", 0) + version("$version:Counted", 1) + number("amount", 2) +
                                 number("id", 3) + number("left", 5))
                          .value();
    CHECK(std::tuple(both.amount, both.id, both.left) == std::tuple(4, 3, 5));
    CHECK(both.hooks == 123);
}

struct Plain : Item {
    [[nodiscard]] std::string_view cairn_type() const override { return "plain"; }
};
CAIRN_FIELDS(Plain, CAIRN_UNSAVED_BASE(Item));

struct ByHand : Item {};
CAIRN_FIELDS(ByHand, CAIRN_UNSAVED_BASE(Item), amount);

TEST_CASE("the version of a base is passed over only if none of its fields is read") {
    CHECK(outcome(read<ByHand>(version("$version:Item", 0))) == Mentions{"no base of this name"});
    CHECK(outcome(read<Plain>(version("$version:Item", 1))) == "ok");
}

struct Vault {
    std::weak_ptr<Item> admired;
    std::shared_ptr<Ruby> ruby;
    std::shared_ptr<Gem> gem;
    std::unique_ptr<Gem> spare;
};
CAIRN_ALL_FIELDS(Vault, admired, ruby, gem, spare);

TEST_CASE_FIXTURE(Treasury, "one registry serves a hierarchy, and one object may be shared through any of its bases") {
    const auto ruby = std::make_shared<Ruby>();
    const Block described = schema_of<Vault>({.context = items}).value();
    // The first pointer to the object decides how it is made.
    for (const std::shared_ptr<Ruby>& admired : {ruby, {}}) {
        const Block block = encode(Vault{admired, ruby, ruby, std::make_unique<Ruby>()}, {.context = items}).value();
        CHECK(Schema::from(described.view()).value().find_mistakes(block.view()).empty());
        const Vault loaded = decode<Vault>(block.view(), {.context = items}).value();
        CHECK(loaded.gem == loaded.ruby);
        CHECK(loaded.gem->shared_from_this() == loaded.gem);
        CHECK(loaded.admired.lock() == (admired ? loaded.ruby : nullptr));
        CHECK(loaded.spare->cairn_type() == "ruby");
    }
    const std::string item = "<string id='$type'>item</string>" + version("$version", 1);
    CHECK(code_of(read<Vault>("<list id='spare'>" + item + "</list>", {.context = items})) == ErrorCode::wrong_type);
    const std::string shared = "<u_int32 id='$ref'>0</u_int32></list>";
    const std::string objects = "<array id='$shared'><list>" + item + "</list></array>";
    const std::string twice = "<list id='admired'>" + shared + "<list id='gem'>" + shared;
    for (const std::string& pointers : {twice, "<list id='ruby'>" + shared})
        CHECK(code_of(read<Vault>(pointers + objects, {.context = items})) == ErrorCode::wrong_type);
}

TEST_CASE_FIXTURE(Treasury, "a subclass is never cut down to its base") {
    Gem gem;
    Item& item = gem;
    CHECK(outcome(encode(item)) == Mentions{"would be cut down"});
    const Block plain = encode(Item()).value();
    CHECK(outcome(decode_into(plain.view(), item)) == Mentions{"would be cut down"});
#if defined(__cpp_rtti)
    struct Nameless : Gem {};
    std::vector<std::unique_ptr<Item>> all;
    all.push_back(std::make_unique<Gem>());
    all.push_back(std::make_unique<Nameless>());
    CHECK(outcome(encode(all, {.context = items})) == Mentions{"[1]: calls itself \"gem\", but is not"});
    CHECK(outcome(encode(all[1], {.context = items})) == Mentions{"calls itself \"gem\", but is not"});
#endif
}

TEST_CASE_FIXTURE(Treasury, "a placeholder has its base's fields, up to date, and changes to them are saved") {
    items.add_placeholder<Lost>("lost").value();
    const auto opal = [](int item_version, int amount) {
        return "<string id='$type'>opal</string>" + version("$version", 7) + version("$version:Item", item_version) +
               number("shine", 5) + number("amount", amount);
    };
    const auto item = read<std::unique_ptr<Item>>(opal(0, 20), {.context = items, .notices = ignore_notices}).value();
    CHECK(item->amount == 40);
    item->amount = 39;
    CHECK(brief(encode(item, {.context = items}).value()) == opal(1, 39));
}

struct Shelf {
    std::unique_ptr<Item> same = std::make_unique<Gem>();
    std::unique_ptr<Item> other = std::make_unique<Gem>();
    std::unique_ptr<Ruby> owned = std::make_unique<Ruby>();
    std::optional<Ruby> optional = Ruby();
    std::variant<int, Ruby> variant = Ruby();
};
CAIRN_ALL_FIELDS(Shelf, same, other, owned, optional, variant);

TEST_CASE_FIXTURE(Treasury, "loading in place keeps the unsaved members of an object that stays of its class") {
    Shelf shelf;
    const Block block = encode(shelf, {.context = items}).value();
    shelf.other = std::make_unique<Ruby>();
    shelf.same->texture = shelf.other->texture = shelf.owned->texture = shelf.optional->texture = 7;
    std::get<Ruby>(shelf.variant).texture = 7;
    decode_into(block.view(), shelf, {.context = items}).value();
    CHECK(shelf.same->texture + shelf.owned->texture + shelf.optional->texture == 21);
    CHECK(std::get<Ruby>(shelf.variant).texture == 7);
    CHECK(shelf.other->cairn_type() == "gem");
    CHECK(shelf.other->texture == 0);
}

struct Room {
    std::shared_ptr<Room> next{};
    int rooms_behind = 0;
};
constexpr auto cairn_describe(Tag<Room> /*type*/) {
    const auto set_next = [](Room& room, std::shared_ptr<Room> next) {
        room.rooms_behind = next ? next->rooms_behind + 1 : 0;
        room.next = std::move(next);
    };
    return fields(field(
                      "next", [](const Room& room) { return room.next; }, set_next))
        .unsaved(&Room::next, &Room::rooms_behind);
}

TEST_CASE("a setter gets a filled object, however long the chain") {
    std::shared_ptr<Room> first;
    for (int count = 0; count < 200; ++count) first = std::make_shared<Room>(Room{first});
    CHECK(reread<std::shared_ptr<Room>>(first).value()->rooms_behind == 199);
}

} // namespace
} // namespace test::reflect_classes
