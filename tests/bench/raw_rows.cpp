#include "raw.hpp"
#include "workloads.hpp"

#include <benchmark/benchmark.h>

namespace bench {
namespace {

template <class Archive, class AnyEntity>
[[gnu::always_inline]] inline void transfer(Archive& archive, AnyEntity& e) {
    archive(e.id);
    archive.text(e.name);
    archive(e.position.x, e.position.y, e.position.z, e.velocity.x, e.velocity.y, e.velocity.z);
    archive(e.heading, e.health, e.mana, e.level, e.hostile, e.faction);
    archive.count(e.inventory);
    for (auto& item : e.inventory) archive(item.kind, item.count, item.wear);
}

template <class Archive, class AnyActor>
[[gnu::always_inline]] inline void transfer_actor(Archive& archive, AnyActor& actor) {
    archive(actor.id, actor.mood);
    if (archive.presence(actor.home)) archive(actor.home->x, actor.home->y, actor.home->z);
    switch (archive.index(actor.task)) {
    case 0: archive(archive.template alternative<Idle>(actor.task).seconds); break;
    case 1: {
        auto& walk = archive.template alternative<Walk>(actor.task);
        archive(walk.to.x, walk.to.y, walk.to.z, walk.run);
        break;
    }
    case 2: {
        auto& attack = archive.template alternative<Attack>(actor.task);
        archive(attack.victim, attack.weapon);
        break;
    }
    default: std::abort();
    }
}

[[gnu::noinline]] std::string_view encode_message(const Entity& entity, std::string& buffer) {
    RawOut out{buffer};
    transfer(out, entity);
    return {buffer.data(), out.next};
}

void write(RawOut& out, const World& value) {
    out.count(value.entities);
    for (const Entity& entity : value.entities) transfer(out, entity);
}
void read(RawIn& in, World& value) {
    in.count(value.entities);
    for (Entity& entity : value.entities) transfer(in, entity);
}

void write(RawOut& out, const Actors& value) {
    out.count(value.actors);
    for (const Actor& actor : value.actors) transfer_actor(out, actor);
}
void read(RawIn& in, Actors& value) {
    in.count(value.actors);
    for (Actor& actor : value.actors) transfer_actor(in, actor);
}

/// In the map's own order, which differs from run to run.
void write(RawOut& out, const Cells& value) {
    out.count(value.cells);
    for (const auto& [key, cell] : value.cells) out(key, cell.block, cell.light);
}
void read(RawIn& in, Cells& value) {
    const std::size_t count = in.length();
    value.cells.reserve(count);
    for (std::size_t left = count; left > 0; --left) {
        std::pair<std::uint64_t, Cell> entry;
        in(entry.first, entry.second.block, entry.second.light);
        value.cells.insert(entry);
    }
}

/// The archives are locals of flattened functions, so that they stay in registers.
template <class T>
[[gnu::flatten]] std::string_view encode_whole(const T& value, std::string& buffer) {
    RawOut out{buffer};
    write(out, value);
    return {buffer.data(), out.next};
}

template <class T>
[[gnu::flatten]] T decode_whole(std::string_view bytes) {
    RawIn in{bytes};
    T value;
    read(in, value);
    return value;
}

template <class T>
void add_rows(const std::string& workload, int runs, const T& (*input)()) {
    const auto encode = [buffer = std::make_shared<std::string>()](const T& value) {
        return encode_whole(value, *buffer);
    };
    round_trip(workload + '/', "raw", runs, input, encode, decode_whole<T>);
}

void add_tile_rows(const std::string& workload, int runs, const Tiles& (*tiles)()) {
    const auto encode = [buffer = std::make_shared<std::string>()](const Tiles& value) {
        RawOut out{*buffer};
        out.count(value.ground);
        out.bytes(value.ground.data(), value.ground.size() * sizeof(std::uint16_t));
        out.bytes(value.heights.data(), value.heights.size() * sizeof(float));
        return std::string_view(buffer->data(), out.next);
    };
    row(workload + "/encode/raw", runs, [=](Run& run) {
        const Tiles& value = tiles();
        run.counters["bytes"] = static_cast<double>(run.time([&] { return encode(value); }).size());
    });
    row(workload + "/decode/raw", runs, [=, into = lazy([=] { return tiles(); })](Run& run) {
        RawIn in{encode(tiles())};
        Tiles& value = into();
        value.ground[0] = 999;
        run.time([&] {
            const std::size_t count = in.length();
            std::memcpy(value.ground.data(), in.take(count * sizeof(std::uint16_t)), count * sizeof(std::uint16_t));
            std::memcpy(value.heights.data(), in.take(count * sizeof(float)), count * sizeof(float));
        });
        require(value == tiles());
    });
}

template <std::size_t Factor>
void add_raw_workloads(const std::string& suffix, int runs) {
    add_rows("world" + suffix, runs, Inputs<Factor>::world);
    add_rows("actors" + suffix, runs, Inputs<Factor>::actors);
    add_rows("cells" + suffix, runs, Inputs<Factor>::cells);
    add_tile_rows("tiles" + suffix, runs, Inputs<Factor>::tiles);
}

} // namespace

void add_raw_rows() {
    add_raw_workloads<1>("", 41);
    add_raw_workloads<10>(" x10", 9);

    const auto buffer = std::make_shared<std::string>();
    row("message/encode/raw", 41, [buffer](Run& run) {
        const Entity& entity = message();
        run.time([&] {
            for (std::size_t left = scaled(1'000'000); left > 0; --left)
                benchmark::DoNotOptimize(encode_message(entity, *buffer));
        });
        RawIn in{encode_message(entity, *buffer)};
        Entity again;
        transfer(in, again);
        require(again == entity);
    });
}

} // namespace bench
