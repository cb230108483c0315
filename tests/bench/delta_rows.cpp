#include "dice.hpp"
#include "raw.hpp"
#include "saves.hpp"

#include <cairn/delta.hpp>
#include <cairn/encode.hpp>

#include <zstd.h>

// Deltas between two states of *battles*. Each contender starts from both states in its own encoding.
namespace bench {
namespace {

Battles with_one_value_changed() {
    Battles state = battles();
    state.battles[state.battles.size() / 2].units[7].damage += 5;
    return state;
}

Battles with_units_changed() {
    Battles state = battles();
    Dice dice;
    for (Battle& battle : state.battles) {
        for (Unit& unit : battle.units) {
            if (!dice.one_in(100)) continue;
            unit.x += dice.up_to(20) - 10;
            unit.y += dice.up_to(20) - 10;
            unit.heading = dice.below<std::uint16_t>(65536);
            if (dice.one_in(3)) unit.damage += 5;
        }
    }
    return state;
}

/// Without the first battle, the codes of the optionals may be numbered anew.
Battles with_battles_exchanged() {
    Battles state = with_units_changed();
    Battle added = state.battles.front();
    Dice dice;
    for (Unit& unit : added.units) {
        unit.id = dice.below(1U << 24U);
        unit.x = dice.up_to(1000);
        unit.y = dice.up_to(1000);
    }
    state.battles.erase(state.battles.begin());
    state.battles.insert(state.battles.begin() + std::ssize(state.battles) * 2 / 3, added);
    return state;
}

constexpr int delta_runs = 41;

void add_cairn_delta(const std::string& workload, Battles (*later)()) {
    const auto before = lazy([] { return cairn::encode(battles()).value(); });
    const auto after = lazy([=] { return cairn::encode(later()).value(); });
    const auto make = [=] { return cairn::make_delta(before().view(), after().view()).value(); };
    const auto delta = lazy(make);
    row(workload + "/make a delta/Cairn", delta_runs, [=](Run& run) {
        const std::vector<std::byte>& expected = delta();
        require(run.time(make) == expected);
        run.counters["bytes"] = static_cast<double>(expected.size());
    });
    row(workload + "/apply it/Cairn", delta_runs, [=](Run& run) {
        const cairn::Bytes bytes = delta();
        require(run.time([&] { return cairn::apply_delta(before().view(), bytes).value(); }) == after());
    });
}

std::string raw_bytes(const Battles& state) {
    std::string buffer;
    return std::string(raw_encode(state, buffer));
}

void add_zstandard_delta(const std::string& workload, Battles (*later)()) {
    const auto before = lazy([] { return raw_bytes(battles()); });
    const auto after = lazy([=] { return raw_bytes(later()); });
    const auto room = lazy([=] { return std::string(ZSTD_compressBound(after().size()), '\0'); });
    const auto make = [=, context = std::shared_ptr<ZSTD_CCtx>(ZSTD_createCCtx(), ZSTD_freeCCtx)] {
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 3);
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
        ZSTD_CCtx_refPrefix(context.get(), before().data(), before().size());
        const std::size_t size =
            ZSTD_compress2(context.get(), room().data(), room().size(), after().data(), after().size());
        return std::string_view(room().data(), size);
    };
    const auto delta = lazy([=] { return std::string(make()); });
    row(workload + "/make a delta/raw, Zstandard 3 with a prefix", delta_runs, [=](Run& run) {
        const std::string& expected = delta();
        require(run.time(make) == expected);
        run.counters["bytes"] = static_cast<double>(expected.size());
    });
    row(workload + "/apply it/raw, Zstandard 3 with a prefix", delta_runs,
        [=, context = std::shared_ptr<ZSTD_DCtx>(ZSTD_createDCtx(), ZSTD_freeDCtx)](Run& run) {
            const std::string& bytes = delta();
            const std::size_t size = after().size();
            const auto again = run.time([&] {
                auto plain = std::make_unique_for_overwrite<char[]>(size);
                ZSTD_DCtx_refPrefix(context.get(), before().data(), before().size());
                require(ZSTD_decompressDCtx(context.get(), plain.get(), size, bytes.data(), bytes.size()) == size);
                return plain;
            });
            require(std::string_view(again.get(), size) == after());
        });
}

} // namespace

void add_delta_rows() {
    for (const auto& [workload, later] : {std::pair{"snapshots, one value", &with_one_value_changed},
                                          {"snapshots, 1% of the units", &with_units_changed},
                                          {"snapshots, and a battle comes and goes", &with_battles_exchanged}}) {
        add_cairn_delta(workload, later);
        add_zstandard_delta(workload, later);
    }
}

} // namespace bench
