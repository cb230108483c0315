#include "reflect/values.hpp"

#include <set>
#include <unordered_set>

// Containers whose order depends on pointers.
namespace test {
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
} // namespace test

template <>
struct cairn::Adapter<test::Crest> {
    static int to_stored(test::Crest /*crest*/) { return 0; }
    static test::Crest from_stored(int /*number*/, test::Calls& calls) {
        ++calls.adapters;
        return {};
    }
};

namespace test {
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
    for (const auto& [person, rank] : loaded.ranks) CHECK((*person->pet == rank && person->friends.size() == count));
}

} // namespace
} // namespace test
