#pragma once

#include "workloads.hpp"

#include <cairn/encode.hpp>

#include <algorithm>

namespace bench {

/// A component pool that is no standard container: one block of memory that only grows at its end.
template <class Component>
class Pool {
public:
    explicit Pool(std::size_t capacity) : capacity_(capacity), first_(std::allocator<Component>().allocate(capacity)) {}
    Pool(Pool&& other) noexcept
        : capacity_(other.capacity_), size_(std::exchange(other.size_, 0)),
          first_(std::exchange(other.first_, nullptr)) {}
    ~Pool() {
        std::destroy_n(first_, size_);
        if (first_ != nullptr) std::allocator<Component>().deallocate(first_, capacity_);
    }

    void add(Component&& component) {
        if (size_ == capacity_) std::abort();
        std::construct_at(first_ + size_++, std::move(component));
    }
    [[nodiscard]] const Component* begin() const { return first_; }
    [[nodiscard]] const Component* end() const { return first_ + size_; }
    bool operator==(const Pool& other) const { return std::ranges::equal(*this, other); }

private:
    std::size_t capacity_;
    std::size_t size_ = 0;
    Component* first_;
};

struct Identity {
    std::uint32_t id = 0;
    std::string name;
    bool operator==(const Identity&) const = default;
};
CAIRN_FIELDS(Identity, id, name);

struct Motion {
    Vector position;
    Vector velocity;
    float heading = 0;
    bool operator==(const Motion&) const = default;
};
CAIRN_FIELDS(Motion, position, velocity, heading);

struct Vitals {
    std::int32_t health = 0;
    std::int32_t mana = 0;
    std::uint8_t level = 0;
    bool hostile = false;
    std::uint16_t faction = 0;
    bool operator==(const Vitals&) const = default;
};
CAIRN_FIELDS(Vitals, health, mana, level, hostile, faction);

/// *world* as an entity-component system holds it.
struct Pools {
    explicit Pools(std::size_t capacity)
        : identities(capacity), motions(capacity), vitals(capacity), inventories(capacity) {}
    explicit Pools(const World& from) : Pools(from.entities.size()) {
        for (const Entity& e : from.entities) {
            identities.add({e.id, e.name});
            motions.add({e.position, e.velocity, e.heading});
            vitals.add({e.health, e.mana, e.level, e.hostile, e.faction});
            inventories.add(std::vector(e.inventory));
        }
    }

    void write(cairn::Writer& out) const {
        out.array("identities", identities);
        out.array("motions", motions);
        out.array("vitals", vitals);
        out.array("inventories", inventories);
    }

    static Pools read(cairn::View view) {
        Pools pools(view.get<cairn::Array>("identities").value().size());
        const auto fill = [&]<class Component>(std::string_view id, Pool<Component>& pool) {
            view.for_each<Component>(id, [&](Component&& component) { pool.add(std::move(component)); }).value();
        };
        fill("identities", pools.identities);
        fill("motions", pools.motions);
        fill("vitals", pools.vitals);
        fill("inventories", pools.inventories);
        return pools;
    }

    bool operator==(const Pools&) const = default;

    Pool<Identity> identities;
    Pool<Motion> motions;
    Pool<Vitals> vitals;
    Pool<std::vector<Item>> inventories;
};

} // namespace bench
