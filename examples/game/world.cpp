#include "world.hpp"

#include <algorithm>

namespace {

constexpr const char* map_file = "maps/cellar.xml";

} // namespace

cairn::Result<World> World::open(const cairn::Content& content, State state) {
    cairn::Result<Map> map = content.load<Map>(map_file);
    if (!map) return map.error();
    cairn::Result<Catalogue> catalogue = content.load<Catalogue>(catalogue_file);
    if (!catalogue) return catalogue.error();

    World world;
    world.map_ = std::move(*map);
    world.catalogue_ = std::move(*catalogue);
    world.state_ = std::move(state);
    // A save may come from anyone.
    if (world.tile(world.state_.hero) == '#' || world.tile(world.state_.rat) == '#') {
        return cairn::Error(cairn::ErrorCode::damaged, "the hero or the rat is inside a wall").with_file(map_file);
    }
    return world;
}

char World::tile(Spot spot) const {
    const auto x = static_cast<std::size_t>(spot.x);
    const auto y = static_cast<std::size_t>(spot.y);
    return y < map_.rows.size() && x < map_.rows[y].size() ? map_.rows[y][x] : '#';
}

std::string World::move(int right, int down) {
    const Spot next{state_.hero.x + right, state_.hero.y + down};
    if (tile(next) == '#') return {};
    state_.hero = next;
    const auto item = std::ranges::find(catalogue_.items, tile(next), &Item::sign);
    if (item == catalogue_.items.end()) return {};
    map_.rows[static_cast<std::size_t>(next.y)][static_cast<std::size_t>(next.x)] = '.';
    state_.gold += item->worth;
    state_.bag.push_back(item->name);
    return "You found a " + item->name + '.';
}

std::string World::step() {
    constexpr int steps_a_scurry = 8;
    ++state_.steps;
    if (state_.steps % steps_a_scurry != 0) return {};
    const Spot next{state_.rat.x + (state_.rat_heading < 0 ? -1 : 1), state_.rat.y};
    if (tile(next) == '#') {
        state_.rat_heading = state_.rat_heading < 0 ? 1 : -1;
        return {};
    }
    state_.rat = next;
    if (state_.rat != state_.hero || state_.gold == 0) return {};
    --state_.gold;
    return "The rat stole a coin!";
}

std::string World::picture() const {
    std::string text = cairn::printable(map_.title) + "   gold: " + std::to_string(state_.gold) + '\n';
    int y = 0;
    for (std::string row : map_.rows) {
        if (y == state_.rat.y) row[static_cast<std::size_t>(state_.rat.x)] = 'r';
        if (y == state_.hero.y) row[static_cast<std::size_t>(state_.hero.x)] = '@';
        text += cairn::printable(row) + '\n';
        ++y;
    }
    return text;
}

cairn::SlotContents World::to_save() const {
    cairn::SlotContents contents;
    contents.add("state.data", state_);
    contents.add(map_file, map_);
    return contents;
}
