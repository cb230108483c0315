// An entity-component system saves its pools from ranges, and loads them through callbacks that give new ids.
#include <cairn/cairn.hpp>

#include <cstdio>
#include <ranges>

namespace {

using Entity = std::uint32_t;

struct Position {
    float x = 0;
    float y = 0;
};
CAIRN_FIELDS(Position, x, y);

/// Two dense arrays side by side, as such systems keep their components.
template <class Component>
class Pool {
public:
    void add(Entity entity, Component component) {
        entities_.push_back(entity);
        components_.push_back(std::move(component));
    }

    [[nodiscard]] auto each() const {
        return std::views::iota(std::size_t{0}, entities_.size()) | std::views::transform([this](std::size_t i) {
                   return std::pair<Entity, const Component&>(entities_[i], components_[i]);
               });
    }

private:
    std::vector<Entity> entities_;
    std::vector<Component> components_;
};

struct World {
    Pool<Position> positions;
    Pool<std::string> names;
};

template <class Component>
cairn::Status load_pool(cairn::View save, std::string_view id, Entity first_free, Pool<Component>& pool) {
    return save.for_each<std::pair<Entity, Component>>(
        id, [&](std::pair<Entity, Component>&& row) { pool.add(first_free + row.first, std::move(row.second)); });
}

} // namespace

int main() {
    World world;
    world.positions.add(0, {1, 2});
    world.positions.add(1, {3, 4});
    world.names.add(1, "innkeeper");

    cairn::Writer out;
    out.array("positions", world.positions.each());
    out.array("names", world.names.each());
    const cairn::Block save = out.finish().value();

    // Loading into a world that is in use: the saved entities come after those that it has.
    load_pool(save.view(), "positions", 2, world.positions).value();
    load_pool(save.view(), "names", 2, world.names).value();
    for (const auto& [entity, name] : world.names.each()) std::printf("entity %u is the %s\n", entity, name.c_str());
    return world.names.each().back().first == 3 ? 0 : 1;
}
