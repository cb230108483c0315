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

void copy(const World& from, proto::World& to) {
    to.mutable_entities()->Reserve(static_cast<int>(from.entities.size()));
    for (const Entity& entity : from.entities) copy(entity, *to.add_entities());
}

void copy(const Actors& from, proto::Actors& to) {
    for (const Actor& actor : from.actors) {
        proto::Actor& added = *to.add_actors();
        added.set_id(actor.id);
        added.set_mood(static_cast<std::uint32_t>(actor.mood));
        if (actor.home) copy(*actor.home, *added.mutable_home());
        if (const auto* walk = std::get_if<Walk>(&actor.task)) {
            copy(walk->to, *added.mutable_walk()->mutable_to());
            added.mutable_walk()->set_run(walk->run);
        } else if (const auto* attack = std::get_if<Attack>(&actor.task)) {
            added.mutable_attack()->set_victim(attack->victim);
            added.mutable_attack()->set_weapon(attack->weapon);
        } else {
            added.set_idle_seconds(std::get<Idle>(actor.task).seconds);
        }
    }
}

void copy(const Cells& from, proto::Cells& to) {
    for (const auto& [key, cell] : from.cells) {
        proto::Cells::Entry& added = *to.add_cells();
        added.set_key(key);
        added.mutable_value()->set_block(cell.block);
        added.mutable_value()->set_light(cell.light);
    }
}

Actors struct_of(const proto::Actors* parsed) {
    Actors value;
    value.actors.reserve(static_cast<std::size_t>(parsed->actors_size()));
    for (const proto::Actor& from : parsed->actors()) {
        Actor& actor = value.actors.emplace_back();
        actor.id = from.id();
        actor.mood = static_cast<Temper>(from.mood());
        if (from.has_home()) actor.home = vector_of(from.home());
        if (from.has_walk()) {
            actor.task = Walk{vector_of(from.walk().to()), from.walk().run()};
        } else if (from.has_attack()) {
            actor.task = Attack{from.attack().victim(), static_cast<std::uint8_t>(from.attack().weapon())};
        } else {
            actor.task = Idle{from.idle_seconds()};
        }
    }
    return value;
}

Cells struct_of(const proto::Cells* parsed) {
    Cells value;
    value.cells.reserve(static_cast<std::size_t>(parsed->cells_size()));
    for (const proto::Cells::Entry& entry : parsed->cells()) {
        value.cells[entry.key()] = {static_cast<std::uint16_t>(entry.value().block()),
                                    static_cast<std::uint8_t>(entry.value().light())};
    }
    return value;
}

World struct_of(const proto::World* parsed) {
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

template <class Message, class T>
Encoder<T> protobuf_encoder() {
    return [buffer = std::make_shared<std::string>()](const T& value) {
        Arena arena;
        auto* built = Arena::CreateMessage<Message>(&arena);
        copy(value, *built);
        require(built->SerializeToString(buffer.get()));
        return std::string_view(*buffer);
    };
}

template <class Message>
auto protobuf_decode(std::string_view bytes) {
    Arena arena;
    auto* parsed = Arena::CreateMessage<Message>(&arena);
    require(parsed->ParseFromArray(bytes.data(), static_cast<int>(bytes.size())));
    return struct_of(parsed);
}

} // namespace

void add_protobuf_rows() {
    const std::string peer = "Protocol Buffers";
    add_world_rows(peer, protobuf_encoder<proto::World, World>(), protobuf_decode<proto::World>);
    add_zlib_rows<Actors>("actors", peer, Inputs<1>::actors, protobuf_encoder<proto::Actors, Actors>(),
                          protobuf_decode<proto::Actors>);
    add_zlib_rows<Cells>("cells", peer, Inputs<1>::cells, protobuf_encoder<proto::Cells, Cells>(),
                         protobuf_decode<proto::Cells>);
}

} // namespace bench
