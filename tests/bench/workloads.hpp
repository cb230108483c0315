#pragma once

#include "harness.hpp"

#include <cairn/enums.hpp>

#include <map>
#include <unordered_map>
#include <variant>

namespace bench {

struct Vector {
    float x = 0;
    float y = 0;
    float z = 0;
    bool operator==(const Vector&) const = default;
};
CAIRN_FIELDS(Vector, x, y, z);

struct Item {
    std::uint32_t kind = 0;
    std::uint16_t count = 0;
    float wear = 0;
    bool operator==(const Item&) const = default;
};
CAIRN_FIELDS(Item, kind, count, wear);

struct Entity {
    std::uint32_t id = 0;
    std::string name;
    Vector position;
    Vector velocity;
    float heading = 0;
    std::int32_t health = 0;
    std::int32_t mana = 0;
    std::uint8_t level = 0;
    bool hostile = false;
    std::uint16_t faction = 0;
    std::vector<Item> inventory;
    bool operator==(const Entity&) const = default;
};
CAIRN_FIELDS(Entity, id, name, position, velocity, heading, health, mana, level, hostile, faction, inventory);

struct World {
    std::vector<Entity> entities;
    bool operator==(const World&) const = default;
};
CAIRN_FIELDS(World, entities);

World make_world(std::size_t entities);
/// The one of 100,000 entities that all contenders share.
const World& world();
/// An entity with an inventory of the average length.
const Entity& message();

struct Tiles {
    std::vector<std::uint16_t> ground;
    std::vector<float> heights;
    bool operator==(const Tiles&) const = default;
};
CAIRN_FIELDS(Tiles, ground, heights);

Tiles make_tiles(std::size_t count);

enum class Mood { calm, wary, angry };
CAIRN_ENUM(Mood, calm, wary, angry);

struct Door {
    std::optional<std::uint32_t> key;
    bool is_open = false;
    bool operator==(const Door&) const = default;
};
CAIRN_FIELDS(Door, key, is_open);

struct Chest {
    std::map<std::string, std::int32_t> loot;
    bool operator==(const Chest&) const = default;
};
CAIRN_FIELDS(Chest, loot);

struct Guard {
    Mood mood{};
    std::optional<Vector> post;
    bool operator==(const Guard&) const = default;
};
CAIRN_FIELDS(Guard, mood, post);

struct Trigger {
    std::variant<std::int32_t, float, std::string> payload;
    bool operator==(const Trigger&) const = default;
};
CAIRN_FIELDS(Trigger, payload);

struct Sign {
    std::string text;
    std::optional<std::string> author;
    bool operator==(const Sign&) const = default;
};
CAIRN_FIELDS(Sign, text, author);

struct Lamp {
    float radius = 0;
    Mood tint{};
    bool operator==(const Lamp&) const = default;
};
CAIRN_FIELDS(Lamp, radius, tint);

struct Object {
    virtual ~Object() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;
    /// `other` has the same type.
    [[nodiscard]] virtual bool equals(const Object& other) const = 0;

    std::uint32_t id = 0;
};

/// One of the six classes behind the base pointer.
template <class Part>
struct Placed final : Object, Part {
    static constexpr std::string_view name = cairn_describe(cairn::Tag<Part>()).names.current;

    [[nodiscard]] std::string_view cairn_type() const override { return name; }
    [[nodiscard]] bool equals(const Object& other) const override {
        return id == other.id && static_cast<const Part&>(*this) == static_cast<const Placed&>(other);
    }
};

template <class Part>
constexpr auto cairn_describe(cairn::Tag<Placed<Part>> /*tag*/) {
    return cairn::fields(cairn::field("id", &Object::id)).template inherits<Part>();
}

struct Ragged {
    std::vector<std::unique_ptr<Object>> objects;
    bool operator==(const Ragged& other) const;
};
CAIRN_FIELDS(Ragged, objects);

Ragged make_ragged(std::size_t objects);

enum class Temper : std::uint8_t { calm, curious, afraid, furious };
CAIRN_ENUM(Temper, calm, curious, afraid, furious);

struct Idle {
    float seconds = 0;
    bool operator==(const Idle&) const = default;
};
CAIRN_FIELDS(Idle, seconds);

struct Walk {
    Vector to;
    bool run = false;
    bool operator==(const Walk&) const = default;
};
CAIRN_FIELDS(Walk, to, run);

struct Attack {
    std::uint32_t victim = 0;
    std::uint8_t weapon = 0;
    bool operator==(const Attack&) const = default;
};
CAIRN_FIELDS(Attack, victim, weapon);

struct Actor {
    std::uint32_t id = 0;
    Temper mood{};
    std::optional<Vector> home;
    std::variant<Idle, Walk, Attack> task;
    bool operator==(const Actor&) const = default;
};
CAIRN_FIELDS(Actor, id, mood, home, task);

/// For peers that don't know `std::variant`.
inline decltype(Actor::task) task_number(std::size_t index) {
    if (index == 0) return Idle();
    if (index == 1) return Walk();
    return Attack();
}

struct Actors {
    std::vector<Actor> actors;
    bool operator==(const Actors&) const = default;
};
CAIRN_FIELDS(Actors, actors);

Actors make_actors(std::size_t count);

struct Cell {
    std::uint16_t block = 0;
    std::uint8_t light = 0;
    bool operator==(const Cell&) const = default;
};
CAIRN_FIELDS(Cell, block, light);

struct Cells {
    std::unordered_map<std::uint64_t, Cell> cells;
    bool operator==(const Cells&) const = default;
};
CAIRN_FIELDS(Cells, cells);

/// Some coordinates come up twice, so there are fewer cells than `fills`.
Cells make_cells(std::size_t fills, std::size_t width);

/// The inputs that all contenders share, at `Factor` times the usual size.
template <std::size_t Factor>
struct Inputs {
    static const World& world() {
        static const World made = make_world(scaled(100'000) * Factor);
        return made;
    }
    static const Ragged& ragged() {
        static const Ragged made = make_ragged(scaled(100'000) * Factor);
        return made;
    }
    static const Tiles& tiles() {
        static const Tiles made = make_tiles(scaled(std::size_t{2048} * 2048) * Factor);
        return made;
    }
    static const Actors& actors() {
        static const Actors made = make_actors(scaled(200'000) * Factor);
        return made;
    }
    static const Cells& cells() {
        static const Cells made = make_cells(scaled(200'000) * Factor, 700 * Factor);
        return made;
    }
};

} // namespace bench
