// Keeps the last minute of a game, or as much of it as fits a budget of memory, and plays it backwards.
#include <cairn/cairn.hpp>

#include <cstdio>
#include <deque>

namespace {

constexpr std::size_t ticks_a_minute = 3600;

struct Arrow {
    std::uint32_t id = 0;
    float distance = 0;
};
CAIRN_ALL_FIELDS(Arrow, id, distance);

struct Game {
    std::uint32_t tick = 0;
    std::vector<std::uint16_t> tiles = std::vector<std::uint16_t>(128 * std::size_t{128});
    std::vector<Arrow> arrows;

    void step() {
        ++tick;
        ++tiles[tick * std::size_t{7919} % tiles.size()];
        for (Arrow& arrow : arrows) arrow.distance += 0.5F;
        std::erase_if(arrows, [](const Arrow& arrow) { return arrow.distance > 40; });
        if (tick % 10 == 0) arrows.push_back({tick});
    }
};
CAIRN_ALL_FIELDS(Game, tick, tiles, arrows);

/// Holds the latest state whole. Each delta leads back from a state to the one before it, so the oldest can be dropped
/// without touching the others.
class History {
public:
    History(cairn::Block first, std::size_t budget) : latest_(std::move(first)), budget_(budget) {}

    cairn::Status record(cairn::Block state) {
        cairn::Result<std::vector<std::byte>> way_back = cairn::make_delta(state.view(), latest_.view());
        if (!way_back) return way_back.error();
        delta_bytes_ += way_back->size();
        deltas_.push_back(std::move(*way_back));
        latest_ = std::move(state);
        while (!deltas_.empty() && (deltas_.size() > ticks_a_minute || bytes() > budget_)) {
            delta_bytes_ -= deltas_.front().size();
            deltas_.pop_front();
        }
        return {};
    }

    /// Call it only while there are `steps`.
    cairn::Status step_back() {
        cairn::Result<cairn::Block> earlier = cairn::apply_delta(latest_.view(), deltas_.back());
        if (!earlier) return earlier.error();
        latest_ = std::move(*earlier);
        delta_bytes_ -= deltas_.back().size();
        deltas_.pop_back();
        return {};
    }

    [[nodiscard]] cairn::View latest() const { return latest_.view(); }
    [[nodiscard]] std::size_t steps() const { return deltas_.size(); }
    [[nodiscard]] std::size_t bytes() const { return latest().bytes().size() + delta_bytes_; }

private:
    cairn::Block latest_;
    std::size_t budget_;
    std::deque<std::vector<std::byte>> deltas_;
    std::size_t delta_bytes_ = 0;
};

} // namespace

int main() {
    Game game;
    History history(cairn::encode(game).value(), 300 << 10U);
    while (game.tick < ticks_a_minute + 400) {
        game.step();
        history.record(cairn::encode(game).value()).value();
    }
    std::printf("%zu states of %zu bytes each take %zu bytes\n", history.steps() + 1, history.latest().bytes().size(),
                history.bytes());

    while (history.steps() > 0) history.step_back().value();
    game = cairn::decode<Game>(history.latest()).value();
    std::printf("rewound to tick %u\n", game.tick);

    Game replayed;
    while (replayed.tick < game.tick) replayed.step();
    const cairn::Block expected = cairn::encode(replayed).value();
    return expected.view() == history.latest() ? 0 : 1;
}
