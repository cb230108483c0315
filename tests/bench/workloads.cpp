#include "workloads.hpp"

#include "dice.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr std::array names{"Wolf",
                           "Goblin",
                           "Cave spider",
                           "Village guard",
                           "Wandering merchant",
                           "Skeleton archer",
                           "Ancient guardian of the pit",
                           "Bandit"};

template <class Part>
std::unique_ptr<Object> placed(Part part) {
    auto object = std::make_unique<Placed<Part>>();
    static_cast<Part&>(*object) = std::move(part);
    return object;
}

std::unique_ptr<Object> make_object(Dice& dice) {
    const bool has_option = dice.one_in(2);
    switch (dice.below(6)) {
    case 0: return placed(Door{has_option ? std::optional(dice.below(100)) : std::nullopt, dice.one_in(2)});
    case 1: {
        Chest chest;
        for (auto left = dice.below(4); left > 0; --left) chest.loot[dice.one_of(names)] = dice.below<int>(50);
        return placed(chest);
    }
    case 2:
        return placed(Guard{dice.below<Mood>(3),
                            has_option ? std::optional(Vector{dice.up_to(99), 0, dice.up_to(99)}) : std::nullopt});
    case 3:
        if (has_option) return placed(Trigger{dice.below<int>(99)});
        return placed(dice.one_in(2) ? Trigger{dice.up_to(1)} : Trigger{dice.one_of(names)});
    case 4:
        return placed(
            Sign{dice.one_of(names), has_option ? std::optional<std::string>(dice.one_of(names)) : std::nullopt});
    default: return placed(Lamp{dice.up_to(9), dice.below<Mood>(3)});
    }
}

} // namespace

World make_world(std::size_t entities) {
    Dice dice;
    World made{std::vector<Entity>(entities)};
    std::uint32_t id = 0;
    for (Entity& entity : made.entities) {
        entity.id = id++;
        entity.name = dice.one_of(names);
        entity.position = {dice.up_to(4096), dice.below<float>(64), dice.up_to(4096)};
        if (dice.one_in(5)) entity.velocity = {dice.up_to(2) - 1, dice.up_to(2) - 1, dice.up_to(2) - 1};
        entity.heading = dice.below<float>(8) * 45;
        entity.health = dice.one_in(5) ? dice.below<int>(100) : 100;
        entity.mana = dice.one_in(5) ? dice.below<int>(50) : 50;
        entity.level = dice.below<std::uint8_t>(60);
        entity.hostile = dice.one_in(3);
        entity.faction = dice.below<std::uint16_t>(12);
        entity.inventory.resize(dice.below(7));
        for (Item& item : entity.inventory) {
            item = {dice.below(400), dice.one_in(5) ? dice.below<std::uint16_t>(99) : std::uint16_t{1},
                    dice.one_in(2) ? 1 : dice.up_to(1)};
        }
    }
    return made;
}

const World& world() { return Inputs<1>::world(); }

const Entity& message() {
    return *std::ranges::find_if(world().entities, [](const Entity& entity) { return entity.inventory.size() == 3; });
}

Tiles make_tiles(std::size_t count) {
    Dice dice;
    Tiles tiles;
    while (tiles.ground.size() < count) {
        const std::size_t end = std::min(count, tiles.ground.size() + 1 + dice.below(40));
        tiles.ground.resize(end, dice.below<std::uint16_t>(300));
    }
    for (float height = 0; tiles.heights.size() < count; height += dice.up_to(2) - 1) tiles.heights.push_back(height);
    return tiles;
}

Ragged make_ragged(std::size_t objects) {
    Dice dice;
    Ragged ragged;
    for (std::uint32_t id = 0; id < objects; ++id) {
        ragged.objects.push_back(make_object(dice));
        ragged.objects.back()->id = id;
    }
    return ragged;
}

Actors make_actors(std::size_t count) {
    Dice dice;
    Actors made{std::vector<Actor>(count)};
    std::uint32_t id = 0;
    for (Actor& actor : made.actors) {
        actor.id = id++;
        actor.mood = dice.below<Temper>(4);
        if (dice.one_in(2)) actor.home = Vector{dice.below<float>(500), 0, dice.below<float>(500)};
        switch (dice.below(3)) {
        case 0: actor.task = Idle{dice.below<float>(50) / 10}; break;
        case 1: actor.task = Walk{{dice.up_to(500), 0, dice.up_to(500)}, dice.one_in(4)}; break;
        default: actor.task = Attack{dice.below(200'000), dice.below<std::uint8_t>(6)};
        }
    }
    return made;
}

Cells make_cells(std::size_t fills, std::size_t width) {
    Dice dice;
    Cells made;
    for (std::size_t left = fills; left > 0; --left) {
        const auto x = dice.below<std::uint64_t>(width);
        const auto z = dice.below<std::uint64_t>(700);
        made.cells[x << 32U | z] = {dice.below<std::uint16_t>(40), dice.below<std::uint8_t>(16)};
    }
    return made;
}

bool Ragged::operator==(const Ragged& other) const {
    return std::ranges::equal(objects, other.objects, [](const auto& a, const auto& b) {
        return a->cairn_type() == b->cairn_type() && a->equals(*b);
    });
}

} // namespace bench
