#include "harness.hpp"
#include "workloads.hpp"

#include <benchmark/benchmark.h>
#include <cstring>

// A plain, untagged, bounds-checked memcpy serializer. It stands for the fastest libraries.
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

struct RawOut {
    std::string& buffer;
    char* next = buffer.data();
    char* end = next + buffer.size();

    [[gnu::always_inline]] void bytes(const void* from, std::size_t size) {
        if (size > static_cast<std::size_t>(end - next)) [[unlikely]] {
            const auto used = next - buffer.data();
            buffer.resize(buffer.size() * 2 + size);
            next = buffer.data() + used;
            end = buffer.data() + buffer.size();
        }
        std::memcpy(next, from, size);
        next += size;
    }
    template <class... Ts>
    [[gnu::always_inline]] void operator()(const Ts&... values) {
        (bytes(&values, sizeof values), ...);
    }
    [[gnu::always_inline]] void count(const auto& sequence) { (*this)(static_cast<std::uint32_t>(sequence.size())); }
    [[gnu::always_inline]] void text(const std::string& value) {
        count(value);
        bytes(value.data(), value.size());
    }
    [[gnu::always_inline]] bool presence(const auto& optional) {
        (*this)(optional.has_value());
        return optional.has_value();
    }
    [[gnu::always_inline]] std::size_t index(const auto& variant) {
        (*this)(static_cast<std::uint8_t>(variant.index()));
        return variant.index();
    }
    template <class T>
    [[gnu::always_inline]] static const T& alternative(const auto& variant) {
        return std::get<T>(variant);
    }
};

struct RawIn {
    std::string_view rest;

    [[gnu::always_inline]] const char* take(std::size_t size) {
        if (size > rest.size()) std::abort();
        const char* start = rest.data();
        rest.remove_prefix(size);
        return start;
    }
    template <class... Ts>
    [[gnu::always_inline]] void operator()(Ts&... values) {
        (std::memcpy(&values, take(sizeof values), sizeof values), ...);
    }
    [[gnu::always_inline]] std::size_t length() {
        std::uint32_t value = 0;
        (*this)(value);
        if (value > rest.size()) std::abort();
        return value;
    }
    [[gnu::always_inline]] void count(auto& sequence) { sequence.resize(length()); }
    [[gnu::always_inline]] void text(std::string& value) {
        const std::size_t size = length();
        value.assign(take(size), size);
    }
    [[gnu::always_inline]] bool presence(auto& optional) {
        if (*take(1) == 0) return false;
        optional.emplace();
        return true;
    }
    [[gnu::always_inline]] std::size_t index(const auto& /*variant*/) { return static_cast<std::uint8_t>(*take(1)); }
    template <class T>
    [[gnu::always_inline]] static T& alternative(auto& variant) {
        return variant.template emplace<T>();
    }
};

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
