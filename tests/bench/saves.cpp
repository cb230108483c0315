#include "saves.hpp"

#include "dice.hpp"
#include "raw.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr std::array goods{"rope",  "torch",     "iron_sword", "bread",    "arrow",   "oak_plank",
                           "flint", "fur_cloak", "lantern",    "antidote", "pickaxe", "silver_ring"};
constexpr std::array crafts{"archery", "smithing", "cooking", "stealth", "riding", "herb_lore", "haggling", "fishing"};
constexpr std::array breeds{"pony", "wolfhound", "raven", "boar", "lynx", "mule"};
constexpr std::array people{"Mirel", "Talan", "Oswin", "Brida", "Hadrek", "Yselle", "Corvin", "Pell", "Anwen", "Dorn"};
constexpr std::array places{"the old mill",   "Redwater crossing", "the king's road",   "Fenmarket",
                            "the salt mines", "Harrow keep",       "the eastern marsh", "Gull harbour"};
constexpr std::array verbs{"Found", "Sold", "Bought", "Lost", "Mended", "Was given"};
constexpr std::array manners{"after a long search", "in the rain", "on the way home"};

/// Between `fewest` and `most` elements.
template <class Make>
auto some(Dice& dice, std::size_t fewest, std::size_t most, Make make) {
    std::vector<decltype(make())> made(fewest + dice.below(most - fewest + 1));
    std::generate(made.begin(), made.end(), make);
    return made;
}

Triple make_triple(Dice& dice, double bound) {
    const auto coordinate = [&] { return (dice.up_to(1) + dice.up_to(0x1p-24F) * 1.0) * bound; };
    return {coordinate(), coordinate(), coordinate()};
}

std::optional<Beast> maybe_beast(Dice& dice) {
    if (dice.one_in(2)) return std::nullopt;
    return Beast{dice.one_of(breeds),
                 dice.one_of(people),
                 make_triple(dice, 4096),
                 make_triple(dice, 2),
                 {dice.up_to(360), dice.up_to(90)},
                 dice.up_to(5),
                 dice.below<std::uint16_t>(200),
                 dice.below<std::uint16_t>(300),
                 dice.below<std::int32_t>(1000),
                 dice.below<std::uint64_t>(UINT32_MAX) << 32U,
                 dice.one_in(2),
                 dice.one_in(2),
                 dice.one_in(3),
                 dice.one_in(9),
                 dice.one_in(9)};
}

Roster make_roster(Dice& dice, std::uint32_t id) {
    const auto stack = [&] { return Stack{dice.one_of(goods), dice.below(40), dice.below<std::int8_t>(64)}; };
    const auto skill = [&] {
        return Skill{dice.one_of(crafts), dice.below<std::uint8_t>(10), dice.below<std::uint16_t>(1000)};
    };
    const auto recipe = [&] { return std::string(dice.one_of(goods)); };
    return {.id = id,
            .name = dice.one_of(people) + std::to_string(id),
            .realm = dice.one_of(places),
            .temper = dice.below<Temper>(4),
            .score = dice.below(1'000'000),
            .position = make_triple(dice, 4096),
            .gaze = {dice.up_to(360), dice.up_to(90)},
            .camp = {dice.below<int>(4096), dice.below<int>(64), dice.below<int>(4096)},
            .selected_slot = dice.below(40),
            .sleep = dice.below<std::uint16_t>(100),
            .hunger = dice.up_to(20),
            .fatigue = dice.up_to(4),
            .progress = dice.up_to(1),
            .level = dice.below(60),
            .experience = dice.below<int>(100'000),
            .seed = dice.below<int>(INT32_MAX),
            .walk_speed = dice.up_to(2),
            .swim_speed = dice.up_to(1),
            .may_fly = dice.one_in(9),
            .may_build = dice.one_in(2),
            .has_won = dice.one_in(9),
            .bag = some(dice, 0, 40, stack),
            .vault = some(dice, 0, 30, stack),
            .skills = some(dice, 2, 8, skill),
            .recipes = some(dice, 0, 60, recipe),
            .hints = some(dice, 0, 20, recipe),
            .mount = maybe_beast(dice),
            .pet = maybe_beast(dice),
            .familiar = maybe_beast(dice),
            .portal = dice.one_in(4) ? std::optional(make_triple(dice, 4096)) : std::nullopt};
}

Unit make_unit(Dice& dice) {
    const bool is_armed = dice.one_in(2);
    return {.id = dice.below(1U << 24U),
            .kind = dice.one_in(10) ? std::nullopt : std::optional(dice.below<std::uint8_t>(12)),
            .owner = dice.one_in(4) ? std::nullopt : std::optional(dice.below<std::uint16_t>(200)),
            .damage = dice.one_in(3) ? dice.below<std::uint8_t>(200) : std::uint8_t{0},
            .altitude = dice.one_in(5) ? dice.below<std::int8_t>(100) : std::int8_t{0},
            .heading = dice.below<std::uint16_t>(65536),
            .x = dice.up_to(2000) - 1000,
            .y = dice.up_to(2000) - 1000,
            .speed = dice.below<std::int16_t>(1000),
            .loaded = some(dice, 0, is_armed ? 12 : 0, [&] { return !dice.one_in(4); }),
            .turrets = some(dice, 0, is_armed ? 4 : 0, [&] { return dice.below<std::uint16_t>(65536); })};
}

JournalEntry make_entry(Dice& dice) {
    const auto two_digits = [&](std::size_t bound) { return std::to_string(100 + dice.below(bound)).substr(1); };
    JournalEntry entry;
    entry.when = "Day " + std::to_string(1 + dice.below(360));
    entry.when += " of " + std::to_string(400 + dice.below(50));
    entry.when += ", " + two_digits(24);
    entry.when += ':' + two_digits(60);
    entry.author = dice.one_of(people);
    entry.place = dice.one_of(places);
    entry.deed = dice.one_of(verbs);
    entry.deed += std::string(" some ") + dice.one_of(goods);
    entry.deed += std::string(" ") + dice.one_of(manners);
    entry.mark = dice.one_in(8) ? "important" : "-";
    entry.quest = dice.below<std::uint16_t>(60);
    entry.reward = dice.below(100'000);
    return entry;
}

/// `make(dice, index)` for each of a workload's `count` elements.
template <class Make>
auto all(std::size_t count, Make make) {
    Dice dice;
    std::vector<decltype(make(dice, 0))> made;
    made.reserve(scaled(count));
    for (std::uint32_t index = 0; index < scaled(count); ++index) made.push_back(make(dice, index));
    return made;
}

} // namespace

const Rosters& rosters() {
    static const Rosters made{all(350, make_roster)};
    return made;
}

const Roster& one_roster() {
    static const Roster made = [] {
        std::vector<Roster> by_size = rosters().rosters;
        std::ranges::stable_sort(by_size, {}, [](const Roster& roster) {
            std::string buffer;
            return raw_encode(roster, buffer).size();
        });
        return by_size[by_size.size() / 2];
    }();
    return made;
}

const Battles& battles() {
    static const Battles made{all(1000, [](Dice& dice, std::uint32_t /*index*/) {
        return Battle{dice.below(10'000), dice.up_to(1000), some(dice, 20, 40, [&] { return make_unit(dice); })};
    })};
    return made;
}

const Journal& journal() {
    static const Journal made{all(10'000, [](Dice& dice, std::uint32_t /*index*/) { return make_entry(dice); })};
    return made;
}

const Mesh& mesh() {
    static const Mesh made{all(125'000, [](Dice& dice, std::uint32_t /*index*/) {
        const auto point = [&] { return Vector{dice.up_to(1), dice.up_to(1), dice.up_to(1)}; };
        return Triangle{point(), point(), point(), point()};
    })};
    return made;
}

} // namespace bench
