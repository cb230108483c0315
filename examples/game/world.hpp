#pragma once

#include <cairn/cairn.hpp>

struct Spot {
    int x = 1;
    int y = 1;

    bool operator==(const Spot&) const = default;
};
CAIRN_ALL_FIELDS(Spot, x, y);

struct Item {
    char sign = '?';
    std::string name;
    std::uint32_t worth = 0;
};

constexpr auto cairn_describe(cairn::Tag<Item> /*type*/) {
    return cairn::fields(cairn::field("sign", &Item::sign).required().description("What stands for it on a map."),
                         cairn::field("name", &Item::name), cairn::field("worth", &Item::worth).range(0, 10'000))
        .checked<Item>();
}

struct Catalogue {
    std::vector<Item> items;
};

constexpr auto cairn_describe(cairn::Tag<Catalogue> /*type*/) {
    return cairn::fields(cairn::field("items", &Catalogue::items).key("sign")).checked<Catalogue>();
}

struct Map {
    std::string title;
    std::vector<std::string> rows;
};
CAIRN_ALL_FIELDS(Map, title, rows);

struct State {
    Spot hero;
    Spot rat{9, 3};
    int rat_heading = -1;
    std::uint32_t gold = 0;
    std::vector<std::string> bag;
    std::uint64_t steps = 0;
};
CAIRN_ALL_FIELDS(State, hero, rat, rat_heading, gold, bag, steps);

inline constexpr const char* catalogue_file = "items.xml";

/// The rules of the game, and what of it is saved.
class World {
public:
    /// A saved game's map hides the game's own, so what was picked up stays gone.
    static cairn::Result<World> open(const cairn::Content& content, State state);
    void set_catalogue(Catalogue catalogue) { catalogue_ = std::move(catalogue); }

    /// These return something to tell the player, or nothing.
    std::string move(int right, int down);
    std::string step();

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] std::string picture() const;
    [[nodiscard]] cairn::SlotContents to_save() const;

private:
    /// A wall, outside the map.
    [[nodiscard]] char tile(Spot spot) const;

    Map map_;
    Catalogue catalogue_;
    State state_;
};
