#include "reflect/values.hpp"

#include <cairn/catalogue.hpp>

#include <forward_list>
#include <queue>
#include <unordered_map>

namespace test::reflect_raw_pointers {
namespace {

const LoadOptions skipping{.unknown_names = UnknownNames::skip, .notices = ignore_notices};

struct Unit {
    std::string name;
    Unit* leader = nullptr;
};
CAIRN_ALL_FIELDS(Unit, CAIRN_KEY(name), leader);

/// `Before` is read while no unit is known yet.
template <class Before>
struct Army {
    Before before{};
    std::vector<Unit> units{{"Kay"}, {"Bors"}};
    CAIRN_FRIEND_ALL_FIELDS(Army, before, units);
};
using Chief = Army<Unit*>;

std::string unit_xml(const std::string& name, const std::string& leader = "") {
    const std::string pointer = leader.empty() ? "<null id='leader'/>" : "<string id='leader'>" + leader + "</string>";
    return "<list><string id='name'>" + name + "</string>" + pointer + "</list>";
}
std::string units_xml(const std::string& units) { return "<array id='units'>" + units + "</array>"; }

TEST_CASE("a raw pointer is stored as the key of its object") {
    Chief army;
    army.before = &army.units[1];
    army.units[0].leader = &army.units[0];
    CHECK(stored(army) == "<string id='before'>Bors</string>" + units_xml(unit_xml("Kay", "Kay") + unit_xml("Bors")));
    const Chief loaded = reread<Chief>(army).value();
    CHECK(loaded.before == &loaded.units[1]);
    CHECK(loaded.units[0].leader == &loaded.units[0]);
}

TEST_CASE("a pointer that leads outside the document, or to a key that two have, fails to save at its field") {
    Chief army;
    Unit stranger{"Kay"};
    army.units[1].leader = &stranger;
    CHECK(outcome(encode(army)) == Mentions{"units[1].leader: points to no Unit that is saved"});

    army.units.push_back({"Kay"});
    army.units[1].leader = &army.units[1];
    CHECK(outcome(encode(army)) == "ok");
    army.before = &army.units[2];
    CHECK(outcome(encode(army)) == Mentions{"before: points to the Unit with the key \"Kay\", which another has too"});
    CHECK(code_of(encode(army)) == ErrorCode::ambiguous);
}

TEST_CASE("a key that no object has, or that two have, fails to load at its field") {
    const Result<Chief> typo =
        read<Chief>(units_xml(unit_xml("Kay", "Kay") + unit_xml("Bors", "Kai") + unit_xml("Tor")));
    CHECK(code_of(typo) == ErrorCode::unknown_name);
    CHECK(outcome(typo) ==
          Mentions{"units[1].leader: no Unit in the document has the key \"Kai\"; did you mean \"Kay\"?"});
    CHECK(code_of(read<Chief>(units_xml(unit_xml("Kay", "Kay") + unit_xml("Kay")))) == ErrorCode::ambiguous);
    CHECK(code_of(read<Chief>("<s_int32 id='before'>1</s_int32>")) == ErrorCode::wrong_type);
}

TEST_CASE("a raw pointer needs a whole document") {
    Chief army;
    army.before = army.units.data();
    Writer out;
    out.put("army", army);
    CHECK(outcome(out.view()) == Mentions{"army.before: a raw pointer needs a whole document"});
    const Block block = encode(army).value();
    CHECK(code_of(block.view().get<Unit*>("before")) == ErrorCode::invalid);
    CHECK(block.view().get<std::vector<Unit>>("units").value().size() == 2);
}

struct Lists {
    std::vector<Unit*> row;
    std::set<Unit*> group;
    std::map<Unit*, int> pay;
    Unit* lone = nullptr;
};
CAIRN_ALL_FIELDS(Lists, row, group, pay, lone);

TEST_CASE("a skipped pointer is null, and is left out as an element or a key") {
    const std::string names = "<string>Tor</string><string>Kay</string><null/>";
    const auto army =
        read<Army<Lists>>("<list id='before'><array id='row'>" + names + "</array><array id='group'>" + names +
                              "</array><list id='pay'><s_int32 id='Tor'>1</s_int32><s_int32 id='Kay'>2</s_int32></list>"
                              "<string id='lone'>Tor</string></list>" +
                              units_xml(unit_xml("Kay")),
                          skipping)
            .value();
    Unit* kay = const_cast<Unit*>(army.units.data());
    CHECK(army.before.row == std::vector<Unit*>{kay, nullptr});
    CHECK(army.before.group == std::set<Unit*>{kay, nullptr});
    CHECK(army.before.pay == std::map<Unit*, int>{{kay, 2}});
    CHECK(army.before.lone == nullptr);
}

/// Only its adapter can make one, and that follows the pointer.
struct Badge {
    explicit Badge(Unit* unit) : owner(unit), name(unit->name) {}
    Unit* owner;
    std::string name;
};
struct ByName {
    bool operator()(const Unit* a, const Unit* b) const { return a->name < b->name; }
    bool operator()(const Badge& a, const Badge& b) const { return a.name < b.name; }
    std::size_t operator()(const Unit* unit) const { return unit->name.size(); }
};

} // namespace
} // namespace test::reflect_raw_pointers

template <>
struct cairn::Adapter<test::reflect_raw_pointers::Badge> {
    static auto* to_stored(const test::reflect_raw_pointers::Badge& badge) { return badge.owner; }
    static auto from_stored(test::reflect_raw_pointers::Unit* unit) { return test::reflect_raw_pointers::Badge(unit); }
};

namespace test::reflect_raw_pointers {
namespace {

struct Lookers {
    std::vector<Badge> badges;
    std::map<Badge, Unit*, ByName> rivals;
    std::unordered_map<Unit*, int, ByName> hashed;
    std::priority_queue<Unit*, std::vector<Unit*>, ByName> queue;
    std::forward_list<Unit*> chain;
};
CAIRN_ALL_FIELDS(Lookers, badges, rivals, hashed, queue, chain);

TEST_CASE("adapters, comparators and hashers get pointers that are set, and the order of elements stays") {
    Army<Lookers> army;
    Unit* kay = &army.units[0];
    Unit* bors = &army.units[1];
    army.before = {{Badge(kay), Badge(bors)}, {{Badge(kay), bors}}, {{kay, 1}, {bors, 2}}, {}, {kay, nullptr, bors}};
    army.before.queue.push(bors);
    army.before.queue.push(kay);

    Army<Lookers> loaded = reread<Army<Lookers>>(army).value();
    kay = &loaded.units[0];
    bors = &loaded.units[1];
    REQUIRE(loaded.before.badges.size() == 2);
    CHECK(loaded.before.badges[0].owner == kay);
    CHECK(loaded.before.badges[1].name == "Bors");
    CHECK(loaded.before.rivals.at(Badge(kay)) == bors);
    CHECK(loaded.before.hashed.at(bors) == 2);
    CHECK(loaded.before.queue.top() == kay);
    CHECK(loaded.before.chain == std::forward_list<Unit*>{kay, nullptr, bors});
}

struct UnitOrder {
    bool operator()(const Unit& a, const Unit& b) const { return a.name < b.name; }
};
struct Homes {
    std::vector<const Unit*> all;
    std::set<Unit, UnitOrder> set;
    std::map<int, Unit> map;
    std::variant<int, Unit> variant;
    std::shared_ptr<Unit> shared;
};
CAIRN_ALL_FIELDS(Homes, all, set, map, variant, shared);

std::vector<const Unit*> units_in(const Homes& homes) {
    return {&*homes.set.begin(), &homes.map.at(1), &std::get<Unit>(homes.variant), homes.shared.get()};
}

TEST_CASE("a pointer leads to where its object ends up") {
    Homes homes{{}, {Unit{"a"}}, {{1, Unit{"b"}}}, Unit{"c"}, std::make_shared<Unit>(Unit{"d"})};
    homes.all = units_in(homes);
    const auto loaded = reread<std::unique_ptr<Homes>>(homes).value();
    CHECK(loaded->all == units_in(*loaded));
}

struct Hidden {
    Unit* chief = nullptr;
    Unit unit{"Kay"};
    std::weak_ptr<Unit> seen{};
};
constexpr auto cairn_describe(Tag<Hidden> /*type*/) {
    return fields(field("chief", &Hidden::chief), field("seen", &Hidden::seen),
                  field(
                      "unit", [](const Hidden& self) { return self.unit; },
                      [](Hidden& self, Unit unit) { self.unit = std::move(unit); }))
        .unsaved(&Hidden::unit);
}

TEST_CASE("no pointer leads to an object that is moved or freed after the load") {
    Hidden hidden;
    hidden.chief = &hidden.unit;
    CHECK(outcome(encode(hidden)) == Mentions{"chief: points to no Unit that is saved"});
    const std::string chief = "<string id='chief'>Kay</string>";
    CHECK(code_of(read<Hidden>(chief + "<list id='unit'><string id='name'>Kay</string></list>")) ==
          ErrorCode::unknown_name);
    const std::string only_weak =
        "<list id='seen'><u_int32 id='$ref'>0</u_int32></list><array id='$shared'>" + unit_xml("Kay") + "</array>";
    CHECK(outcome(read<Hidden>(chief + only_weak)) == Mentions{"chief: no loaded shared_ptr owns the Unit"});
}

enum class Slot : std::uint8_t { other, hand };
constexpr auto cairn_describe(Tag<Slot> /*type*/) {
    return enumerators(enumerator("other", Slot::other), enumerator("hand", Slot::hand)).fallback(Slot::other);
}
enum class Rank : std::uint8_t { squire };
CAIRN_ENUM(Rank, squire);

std::string entry_xml(const std::string& key, const std::string& value) { return "<list>" + key + value + "</list>"; }

TEST_CASE("no entry is dropped while a pointer may lead into it") {
    const auto worn = [](const std::string& slot, const std::string& name) {
        return entry_xml("<list id='key'><string>Kay</string><string>" + slot + "</string></list>",
                         "<list id='value'><string id='name'>" + name + "</string></list>");
    };
    const std::string both = "<array id='before'>" + worn("horn", "Tor") + worn("fin", "Lot") + "</array>";
    CHECK(outcome(read<Army<std::map<std::pair<Unit*, Slot>, Unit>>>(both + units_xml(unit_xml("Kay", "Lot")),
                                                                     skipping)) == Mentions{"before[1]"});

    const std::string ranked =
        "<array id='before'>" +
        entry_xml("<list id='key'><string id='name'>Tor</string></list>", "<string id='value'>king</string>") +
        "</array>";
    const auto army =
        read<Army<std::map<std::unique_ptr<Unit>, Rank>>>(ranked + units_xml(unit_xml("Kay", "Tor")), skipping).value();
    CHECK(army.before.empty());
    CHECK(army.units[0].leader == nullptr);
}

struct Lord {
    std::string name;
    std::set<Lord*> allies{};
    std::vector<Lord*> vassals{};
};
CAIRN_ALL_FIELDS(Lord, CAIRN_KEY(name), allies, vassals);
struct ByFollowing {
    bool operator()(const Lord* a, const Lord* b) const {
        return a->allies.size() + a->vassals.size() < b->allies.size() + b->vassals.size();
    }
};
struct Court {
    std::multiset<Lord*, ByFollowing> order;
    std::vector<Lord> lords;
};
CAIRN_ALL_FIELDS(Court, order, lords);

TEST_CASE("a comparator sees filled containers of pointers, and keys that it finds equal keep their order") {
    Court court{{}, {{"a"}, {"b"}, {"c"}, {"d"}}};
    court.lords[0].allies = {&court.lords[1], &court.lords[2]};
    court.lords[1].vassals = {&court.lords[2]};
    for (const std::size_t lord : {0U, 3U, 1U, 2U}) court.order.insert(&court.lords[lord]);
    const Block block = encode(court).value();
    const Court loaded = decode<Court>(block.view(), skipping).value();
    std::string names;
    for (const Lord* lord : loaded.order) names += lord->name;
    CHECK(names == "dcba");
}

struct Waypoint {
    AutoKey key{};
    Waypoint* next = nullptr;
    int height = 0;
};
CAIRN_ALL_FIELDS(Waypoint, key, next, height);
struct Routes {
    std::set<std::unique_ptr<Waypoint>> all;
    std::set<std::vector<Waypoint*>> paths;
    std::priority_queue<std::pair<int, Waypoint*>> open;
};
CAIRN_ALL_FIELDS(Routes, all, paths, open);

TEST_CASE("a save is the same wherever its objects lie") {
    const auto saved = [](bool is_low_first) {
        Routes routes;
        routes.all.insert(std::make_unique<Waypoint>());
        routes.all.insert(std::make_unique<Waypoint>());
        Waypoint* low = routes.all.begin()->get();
        Waypoint* high = routes.all.rbegin()->get();
        if (!is_low_first) std::swap(low, high);
        *low = {.next = high, .height = 1};
        *high = {.next = low, .height = 2};
        routes.paths = {{low}, {high}};
        routes.open.emplace(1, low);
        routes.open.emplace(1, high);
        return stored(routes);
    };
    CHECK(saved(true) == saved(false));
}

struct Marker {
    AutoKey key{};
    Marker* next = nullptr;
};
CAIRN_ALL_FIELDS(Marker, key, next);
struct Map {
    std::vector<Marker> markers;
    UnknownRecords rest;
};
CAIRN_ALL_FIELDS(Map, markers, rest);

TEST_CASE("a new object gets no number that an unknown record may point to") {
    Map map =
        read<Map>(
            "<array id='markers'><list><u_int32 id='key'>1</u_int32></list></array><u_int32 id='goal'>2</u_int32>",
            {.notices = ignore_notices})
            .value();
    map.markers.emplace_back();
    CHECK(outcome(encode(map)) == "ok");
    CHECK(map.markers[1].key.number() == 3);
}

TEST_CASE("an object keeps its number when a copy is put before it") {
    std::vector<Marker> markers(2);
    CHECK(outcome(encode(markers)) == "ok");
    markers.insert(markers.begin(), markers[1]);
    const std::vector<Marker> snapshot = markers;
    CHECK(encode(snapshot).value() == encode(markers).value());
    CHECK(markers[0].key.number() == 3);
    CHECK(markers[2].key.number() == 2);
}

struct Item {
    std::string title;
};
CAIRN_DEFINITION(Item);

struct Pack {
    const Item* hand = nullptr;
    std::vector<const Item*> belt{};
    std::map<const Item*, int> counts{};
};
CAIRN_ALL_FIELDS(Pack, hand, belt, counts);

struct Shop {
    Shop() {
        items.add("rifle", all[0]).value();
        items.add("clip", all[1]).value();
    }

    std::array<Item, 2> all{{{"Rifle"}, {"Clip"}}};
    const Item* rifle = all.data();
    const Item* clip = &all[1];
    Catalogue<Item> items;
};

TEST_CASE_FIXTURE(Shop, "a definition is stored as its key, and as an id where it is a map's key") {
    const Pack pack{rifle, {clip, nullptr}, {{rifle, 1}, {clip, 4}}};
    CHECK(stored(pack, items) ==
          "<string id='hand'>rifle</string><array id='belt'><string>clip</string><null/></array>"
          "<list id='counts'><s_int32 id='clip'>4</s_int32><s_int32 id='rifle'>1</s_int32></list>");
    CHECK(reread<Pack>(pack, {.context = items}).value().counts == pack.counts);

    CHECK(outcome(encode(pack)) == Mentions{"hand: needs an object of the type cairn::Catalogue<"});
    const Item copy = *rifle;
    CHECK(outcome(encode(Pack{clip, {&copy}}, {.context = items})) ==
          Mentions{"belt[0]: points to no Item in the catalogue"});
    CHECK(code_of(items.add("rifle", copy)) == ErrorCode::already_exists);
    CHECK(code_of(items.add("gun", *rifle)) == ErrorCode::already_exists);
}

TEST_CASE_FIXTURE(Shop, "a renamed definition is followed, and an unknown one fails, is skipped, or is kept") {
    items.formerly("rifle", "gun");
    items.formerly("gun", "musket");
    CHECK(read<Pack>("<string id='hand'>musket</string>", {.context = items}).value().hand == rifle);

    const std::string records =
        "<string id='hand'>laser</string><array id='belt'><string>laser</string><string>clip</string></array>"
        "<list id='counts'><s_int32 id='clip'>4</s_int32><s_int32 id='laser'>1</s_int32></list>";
    CHECK(code_of(read<Pack>(records, {.context = items})) == ErrorCode::unknown_name);

    Notices notices;
    const Pack skipped =
        read<Pack>(records, {.unknown_names = UnknownNames::skip, .context = items, .notices = notices.sink()}).value();
    CHECK(skipped.hand == nullptr);
    CHECK(skipped.belt == std::vector{clip});
    CHECK(skipped.counts.size() == 1);
    CHECK(notices.paths(NoticeCode::skipped) == "hand belt[0] counts.laser ");

    items.use_placeholders([](std::string_view key) { return Item{"lost " + std::string(key)}; });
    const Pack kept = read<Pack>(records, {.context = items, .notices = ignore_notices}).value();
    CHECK(kept.hand->title == "lost laser");
    CHECK(kept.belt[0] == kept.hand);
    CHECK(items.is_placeholder(*kept.hand));
    CHECK(brief(encode(kept, {.context = items}).value()) == brief(from_xml(records)));

    const Item laser{"Laser"};
    items.add("laser", laser).value();
    CHECK(reread<Pack>(kept, {.context = items}).value().hand == &laser);
    Pack both = kept;
    both.counts[&laser] = 1;
    CHECK(outcome(encode(both, {.context = items})) == Mentions{"counts: two of its keys"});
    CHECK(items.remove("laser"));
    CHECK(items.find("laser") == nullptr);
}

} // namespace
} // namespace test::reflect_raw_pointers
