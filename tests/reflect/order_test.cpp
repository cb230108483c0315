#include "reflect/values.hpp"

#include <set>
#include <unordered_set>

// Containers whose order depends on pointers.
namespace test::reflect_order {
namespace {

struct Town;
using Road = std::weak_ptr<Town>;

struct ByName {
    bool operator()(const Road& a, const Road& b) const;
};

struct Calls {
    int hooks = 0;
    int adapters = 0;
};

struct Crest {};

} // namespace
} // namespace test::reflect_order

template <>
struct cairn::Adapter<test::reflect_order::Crest> {
    static int to_stored(test::reflect_order::Crest /*crest*/) { return 0; }
    static test::reflect_order::Crest from_stored(int /*number*/, test::reflect_order::Calls& calls) {
        ++calls.adapters;
        return {};
    }
};

namespace test::reflect_order {
namespace {

struct Town {
    Crest crest;
    std::set<Road, ByName> roads;
    std::map<int, std::map<Road, int, ByName>> tolls;
    std::unique_ptr<int> name; ///< Last, and behind a pointer, so that comparing too early would crash.
    std::size_t roads_at_hook = 0;

    void count_roads(Calls& calls) {
        ++calls.hooks;
        roads_at_hook = roads.size();
    }
};
constexpr auto cairn_describe(Tag<Town> /*tag*/) {
    return fields(field("crest", &Town::crest), field("roads", &Town::roads), field("tolls", &Town::tolls),
                  field("name", &Town::name))
        .unsaved(&Town::roads_at_hook)
        .after_load(&Town::count_roads);
}

bool ByName::operator()(const Road& a, const Road& b) const { return *a.lock()->name < *b.lock()->name; }

TEST_CASE("a set that is ordered by its shared objects loads in order, in chains and in cycles") {
    constexpr int count = 70;
    for (const int back : {2, count - 1}) {
        std::vector<std::shared_ptr<Town>> towns;
        for (int index = 0; index < count; ++index) {
            towns.push_back(std::make_shared<Town>());
            towns.back()->name = std::make_unique<int>(index * 37 % count);
        }
        for (std::size_t index = 0; index < count; ++index) {
            for (const int step : {1, back}) {
                const Road road = towns[(index + static_cast<std::size_t>(step)) % count];
                towns[index]->roads.insert(road);
                towns[index]->tolls[0][road] = step;
            }
        }
        Calls calls;
        const auto loaded = reread<decltype(towns)>(towns, {.context = calls}).value();
        CHECK(encode(loaded).value() == encode(towns).value());
        for (const std::shared_ptr<Town>& town : loaded) {
            CHECK(town->roads_at_hook == 2);
            for (const Road& road : town->roads) CHECK((town->roads.contains(road) && town->tolls[0].contains(road)));
        }
        CHECK((calls.hooks == count && calls.adapters == count));
    }
}

struct Guild;

struct Member {
    std::weak_ptr<Guild> guild;
    int rank = 0;
};
CAIRN_FIELDS(Member, guild, rank);

struct ByRank {
    bool operator()(const std::shared_ptr<Member>& a, const std::shared_ptr<Member>& b) const {
        return a->rank < b->rank;
    }
};

struct Door;
using Doors = std::vector<const Door*>;

struct Door {
    int width = 0;
    void enrol(Doors& doors) const { doors.push_back(this); }
};
constexpr auto cairn_describe(Tag<Door> /*tag*/) {
    return fields(field("width", &Door::width)).after_load(&Door::enrol);
}

struct Hall {
    Door door;
    std::map<std::shared_ptr<Member>, Door, ByRank> lodgers;
};
CAIRN_FIELDS(Hall, door, lodgers);

struct Guild {
    std::vector<Hall> halls;
};
CAIRN_FIELDS(Guild, halls);

struct Realm {
    std::shared_ptr<Guild> guild;
    std::size_t doors_at_hook = 0;

    void count(Doors& doors) { doors_at_hook = doors.size(); }
};
constexpr auto cairn_describe(Tag<Realm> /*tag*/) {
    return fields(field("guild", &Realm::guild)).unsaved(&Realm::doors_at_hook).after_load(&Realm::count);
}

TEST_CASE("around keys that have to wait, each hook runs once, in place, and inner ones first") {
    const auto realm = std::make_shared<Realm>(Realm{std::make_shared<Guild>(Guild{std::vector<Hall>(2)})});
    for (const int rank : {2, 1})
        realm->guild->halls[1].lodgers[std::make_shared<Member>(Member{realm->guild, rank})] = {rank};
    Doors doors;
    const auto loaded = reread<std::shared_ptr<Realm>>(realm, {.context = doors}).value();
    const std::vector<Hall>& halls = loaded->guild->halls;
    CHECK(doors ==
          Doors{&halls[0].door, &halls[1].door, &halls[1].lodgers.begin()->second, &halls[1].lodgers.rbegin()->second});
    CHECK((loaded->doors_at_hook == 4 && doors[2]->width == 1));
}

struct Friend {
    int age = 0;
    std::shared_ptr<int> pet;
    std::set<std::weak_ptr<Friend>, std::owner_less<>> friends;
};
CAIRN_FIELDS(Friend, age, pet, friends);

struct Village {
    std::unordered_set<std::shared_ptr<Friend>> people;
    std::map<std::shared_ptr<Friend>, int> ranks;
    std::set<std::unique_ptr<int>> wells;
};
CAIRN_FIELDS(Village, people, ranks, wells);

TEST_CASE("containers of pointers give the same bytes whatever the addresses") {
    constexpr std::size_t count = 6;
    std::vector<Village> villages(count);
    for (std::size_t shift = 0; shift < count; ++shift) {
        std::array<std::shared_ptr<Friend>, count> people;
        for (std::size_t made = 0; made < count; ++made) {
            const std::size_t index = (made + shift) % count;
            const auto number = static_cast<int>(index);
            people[index] = std::make_shared<Friend>(Friend{number % 2, std::make_shared<int>(number), {}});
            villages[shift].people.insert(people[index]);
            villages[shift].ranks[people[index]] = number;
            villages[shift].wells.insert(std::make_unique<int>(number));
        }
        for (const std::shared_ptr<Friend>& person : people) person->friends.insert(people.begin(), people.end());
        CHECK(encode(villages[shift]).value() == encode(villages[0]).value());
    }
    const Village loaded = reread<Village>(villages[0]).value();
    CHECK(loaded.people.size() == count);
    CHECK(loaded.ranks.size() == count);
    for (const auto& [person, rank] : loaded.ranks) CHECK((*person->pet == rank && person->friends.size() == count));
}

TEST_CASE("a long map with number keys is written in their order") {
    std::unordered_map<std::int64_t, int> hashed;
    std::uint64_t state = 1;
    for (int value = 0; value < 3000; ++value) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        hashed[static_cast<std::int64_t>(state) >> (value % 64)] = value;
    }
    const std::map<std::int64_t, int> sorted(hashed.begin(), hashed.end());
    CHECK((stream_of(encode(hashed).value()) == stream_of(encode(sorted).value())));
}

} // namespace
} // namespace test::reflect_order
