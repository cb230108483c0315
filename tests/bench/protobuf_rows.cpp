#include "peers.hpp"

#include <world.pb.h>

namespace bench {
namespace {

using google::protobuf::Arena;

void copy(const Vector& from, proto::Vector& to) {
    to.set_x(from.x);
    to.set_y(from.y);
    to.set_z(from.z);
}

void copy(const Entity& from, proto::Entity& to) {
    to.set_id(from.id);
    to.set_name(from.name);
    copy(from.position, *to.mutable_position());
    copy(from.velocity, *to.mutable_velocity());
    to.set_heading(from.heading);
    to.set_health(from.health);
    to.set_mana(from.mana);
    to.set_level(from.level);
    to.set_hostile(from.hostile);
    to.set_faction(from.faction);
    for (const Item& item : from.inventory) {
        proto::Item& added = *to.add_inventory();
        added.set_kind(item.kind);
        added.set_count(item.count);
        added.set_wear(item.wear);
    }
}

Vector vector_of(const proto::Vector& from) { return {from.x(), from.y(), from.z()}; }

World decode(std::string_view bytes) {
    Arena arena;
    auto* parsed = Arena::CreateMessage<proto::World>(&arena);
    require(parsed->ParseFromArray(bytes.data(), static_cast<int>(bytes.size())));
    World value;
    value.entities.reserve(static_cast<std::size_t>(parsed->entities_size()));
    for (const proto::Entity& e : parsed->entities()) {
        value.entities.push_back({e.id(),
                                  e.name(),
                                  vector_of(e.position()),
                                  vector_of(e.velocity()),
                                  e.heading(),
                                  e.health(),
                                  e.mana(),
                                  static_cast<std::uint8_t>(e.level()),
                                  e.hostile(),
                                  static_cast<std::uint16_t>(e.faction()),
                                  {}});
        std::vector<Item>& inventory = value.entities.back().inventory;
        inventory.reserve(static_cast<std::size_t>(e.inventory_size()));
        for (const proto::Item& item : e.inventory())
            inventory.push_back({item.kind(), static_cast<std::uint16_t>(item.count()), item.wear()});
    }
    return value;
}

} // namespace

void add_protobuf_rows() {
    const auto encode = [buffer = std::make_shared<std::string>()](const World& value) {
        Arena arena;
        auto* built = Arena::CreateMessage<proto::World>(&arena);
        built->mutable_entities()->Reserve(static_cast<int>(value.entities.size()));
        for (const Entity& entity : value.entities) copy(entity, *built->add_entities());
        require(built->SerializeToString(buffer.get()));
        return std::string_view(*buffer);
    };
    add_world_rows("Protocol Buffers", encode, decode);
}

} // namespace bench
