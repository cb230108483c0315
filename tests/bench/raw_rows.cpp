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
};

[[gnu::noinline]] std::string_view encode_message(const Entity& entity, std::string& buffer) {
    RawOut out{buffer};
    transfer(out, entity);
    return {buffer.data(), out.next};
}

void add_tile_rows(const std::shared_ptr<std::string>& buffer) {
    const auto encode = [buffer](const Tiles& tiles) {
        RawOut out{*buffer};
        out.count(tiles.ground);
        out.bytes(tiles.ground.data(), tiles.ground.size() * sizeof(std::uint16_t));
        out.bytes(tiles.heights.data(), tiles.heights.size() * sizeof(float));
        return std::string_view(buffer->data(), out.next);
    };
    const auto tiles = lazy([] { return make_tiles(scaled(std::size_t{2048} * 2048)); });
    row("tiles/encode/memcpy", 15, [=](Run& run) {
        const Tiles& value = tiles();
        run.counters["bytes"] = static_cast<double>(run.time([&] { return encode(value); }).size());
    });
    row("tiles/decode/memcpy", 15, [=, into = lazy([=] { return tiles(); })](Run& run) {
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

} // namespace

void add_raw_rows() {
    const auto buffer = std::make_shared<std::string>();
    const auto encode = [buffer](const World& value) {
        RawOut out{*buffer};
        out.count(value.entities);
        for (const Entity& entity : value.entities) transfer(out, entity);
        return std::string_view(buffer->data(), out.next);
    };
    const auto decode = [](std::string_view bytes) {
        RawIn in{bytes};
        World value;
        in.count(value.entities);
        for (Entity& entity : value.entities) transfer(in, entity);
        return value;
    };
    round_trip("world/", "raw", 41, world, encode, decode);
    round_trip("world x10/", "raw", 5, lazy([] { return make_world(scaled(100'000) * 10); }), encode, decode);
    add_tile_rows(buffer);

    row("message/encode/raw", 9, [buffer](Run& run) {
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
