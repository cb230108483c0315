#include "workloads.hpp"

#include <cairn/save.hpp>
#include <cairn/tree.hpp>

#include <filesystem>
#include <unistd.h>

// A load whose migration moves one number, beside a load that needs none.
namespace bench {
namespace {

template <class Rest>
struct OldGame {
    int gold = 0;
    Rest rest;
};

template <class Rest>
constexpr auto cairn_describe(cairn::Tag<OldGame<Rest>> /*type*/) {
    return cairn::fields(cairn::field("gold", &OldGame<Rest>::gold), cairn::field("rest", &OldGame<Rest>::rest));
}

struct Purse {
    int gold = 0;
};
CAIRN_FIELDS(Purse, gold);

template <class Rest>
struct NewGame {
    Purse purse;
    Rest rest;
};

cairn::Status into_purse(cairn::Node& game) {
    return game.set("purse", cairn::Node()).and_then([&] { return game.move("gold", "purse.gold"); });
}

template <class Rest>
constexpr auto cairn_describe(cairn::Tag<NewGame<Rest>> /*type*/) {
    return cairn::fields(cairn::field("purse", &NewGame<Rest>::purse), cairn::field("rest", &NewGame<Rest>::rest))
        .template schema<1, into_purse>();
}

template <class Stored, class Input>
void add_load_rows(const std::string& workload, const std::string& contender, const Input& input) {
    using Game = NewGame<decltype(Stored::rest)>;
    const auto with_file = [input](const auto& use) {
        const std::filesystem::path file =
            std::filesystem::temp_directory_path() / ("cairn-bench-" + std::to_string(getpid()));
        cairn::save(file, Stored{{7}, input()}).value();
        const Game loaded = use(file);
        require(loaded.purse.gold == 7 && loaded.rest == input());
        std::filesystem::remove(file);
    };
    row(workload + "/old save/" + contender, 21, [=](Run& run) {
        with_file([&](const auto& file) { return run.time([&] { return cairn::load<Game>(file).value(); }); });
    });
    row(workload + "/old save memory/" + contender, 1, [=](Run& run) {
        with_file([&](const auto& file) {
            Game loaded;
            run.counters["load"] = peak_memory([&] { loaded = cairn::load<Game>(file).value(); });
            return loaded;
        });
    });
}

template <class Rest, class Input>
void add_both(const std::string& workload, const Input& input) {
    add_load_rows<NewGame<Rest>>(workload, "without a migration", input);
    add_load_rows<OldGame<Rest>>(workload, "with a migration", input);
}

} // namespace

void add_migration_rows() {
    add_both<World>("world", []() -> const World& { return world(); });
    add_both<Tiles>("tiles", lazy([] { return make_tiles(scaled(std::size_t{2048} * 2048)); }));
}

} // namespace bench
