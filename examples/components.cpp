// An entity-component system saves its pools from ranges, and loads them through callbacks that give new ids.
#include <cairn/cairn.hpp>

#include <cstdio>
#include <map>
#include <ranges>

namespace {

enum class Entity : std::uint32_t {};
CAIRN_ENUM_NUMBERS(Entity);

/// Hands out entities. While a save is loaded, it gives each saved id a new one, wherever that id first occurs.
class Entities {
public:
    Entity create() { return Entity{count_++}; }

    Entity for_saved(std::uint32_t id) {
        if (!loaded_.contains(id)) loaded_[id] = create();
        return loaded_[id];
    }
    void finish_loading() { loaded_.clear(); }

private:
    std::uint32_t count_ = 0;
    std::map<std::uint32_t, Entity> loaded_;
};

} // namespace

/// This one adapter serves the pools' own ids and the references in components alike.
template <>
struct cairn::Adapter<Entity> {
    static std::uint32_t to_stored(Entity entity) { return static_cast<std::uint32_t>(entity); }
    static Entity from_stored(std::uint32_t id, Entities& entities) { return entities.for_saved(id); }
};

namespace {

struct Faction {
    std::string name;
};
CAIRN_ALL_FIELDS(Faction, name);

/// A tag, which has no data.
struct Sleeping {};
CAIRN_ALL_FIELDS(Sleeping);

struct Member {
    std::shared_ptr<Faction> faction;
};
CAIRN_ALL_FIELDS(Member, faction);

struct Grudge {
    Entity against{};
    std::shared_ptr<Faction> on_behalf_of;
};
CAIRN_ALL_FIELDS(Grudge, against, on_behalf_of);

/// Two dense arrays side by side, as such systems keep their components.
template <class Component>
struct Pool {
    std::vector<Entity> entities;
    std::vector<Component> components;

    void add(Entity entity, Component component) {
        entities.push_back(entity);
        components.push_back(std::move(component));
    }
};

template <class Component>
void save_pool(cairn::Writer& out, std::string_view id, const Pool<Component>& pool) {
    const auto row = [&](std::size_t i) {
        return std::pair<Entity, const Component&>(pool.entities[i], pool.components[i]);
    };
    out.array(id, std::views::iota(std::size_t{0}, pool.entities.size()) | std::views::transform(row));
}

template <class Component>
cairn::Status load_pool(cairn::DocumentReader& in, std::string_view id, Pool<Component>& pool) {
    using Row = std::pair<Entity, Component>;
    return in.for_each<Row>(id, [&](Row&& row) { pool.add(row.first, std::move(row.second)); });
}

struct World {
    Entities entities;
    Pool<Sleeping> sleepers;
    Pool<Member> members;
    Pool<Grudge> grudges;

    [[nodiscard]] cairn::Result<cairn::Block> save() const {
        cairn::Writer out;
        out.array("sleepers", sleepers.entities); // A tag's pool is just its entities.
        save_pool(out, "members", members);
        save_pool(out, "grudges", grudges);
        return out.finish(); // This adds the factions, each once.
    }

    /// Adds the saved entities to those that the world has.
    cairn::Status load(cairn::View save) {
        cairn::DocumentReader in(save, {.context = entities});
        cairn::Status loaded = in.for_each<Entity>("sleepers", [&](Entity entity) { sleepers.add(entity, {}); })
                                   .and_then([&] { return load_pool(in, "members", members); })
                                   .and_then([&] { return load_pool(in, "grudges", grudges); });
        entities.finish_loading();
        return loaded;
    }
};

} // namespace

int main() {
    World world;
    const Entity guard = world.entities.create();
    const Entity thief = world.entities.create();
    const auto watch = std::make_shared<Faction>(Faction{"the watch"});
    world.sleepers.add(thief, {});
    world.members.add(guard, {watch});
    world.grudges.add(guard, {thief, watch});

    const cairn::Status copied =
        world.save().and_then([&](const cairn::Block& save) { return world.load(save.view()); });
    if (!copied) {
        std::puts(copied.error().message().c_str());
        return 1;
    }
    const Grudge& grudge = world.grudges.components.back();
    std::printf("entity %u hunts entity %u for %s\n", static_cast<unsigned>(world.grudges.entities.back()),
                static_cast<unsigned>(grudge.against), grudge.on_behalf_of->name.c_str());
    const bool hunts_the_new_thief = grudge.against == world.sleepers.entities.back() && grudge.against != thief;
    const bool shares_the_faction = grudge.on_behalf_of == world.members.components.back().faction;
    return hunts_the_new_thief && shares_the_faction ? 0 : 1;
}
