#include <cairn/detail/reflect/state/decoder.hpp>

#include "reflect/path_tree.hpp"

#include <algorithm>

namespace cairn::detail {

struct PlacedTask {
    Postponed::Task run;
    PathTree::Path path;
};

namespace {

/// What a task holds beside itself, roughly.
constexpr std::size_t captured_bytes = 128;

void reverse_groups_in(std::vector<PlacedTask>& tasks, std::span<const Postponed::Mark> starts,
                       std::size_t Postponed::Mark::* count) {
    const auto at = [&](std::size_t group) {
        return group < starts.size() ? tasks.begin() + static_cast<std::ptrdiff_t>(starts[group].*count) : tasks.end();
    };
    for (std::size_t group = 0; group < starts.size(); ++group) std::reverse(at(group), at(group + 1));
    std::reverse(at(0), tasks.end());
}

Outcome enqueue(Decoder& decoder, std::vector<PlacedTask>& queue, const Location& location, Postponed::Task task) {
    PathTree& paths = decoder.postponed.paths();
    queue.push_back({std::move(task), paths.add(location)});
    const std::size_t bytes = sizeof(PlacedTask) + captured_bytes + paths.take_new_bytes();
    return decoder.reserve_memory(location, 1, bytes) ? Outcome::done : Outcome::failed;
}

} // namespace

struct Postponed::Queues {
    std::vector<PlacedTask> first_moves;
    std::vector<PlacedTask> moves;
    std::vector<PlacedTask> hooks;
    PathTree paths;
};

Postponed::Postponed(Decoder& decoder) : decoder_(decoder) {}
Postponed::~Postponed() = default;

Postponed::Queues& Postponed::queues() {
    if (!queues_) queues_ = std::make_unique<Queues>();
    return *queues_;
}

PathTree& Postponed::paths() { return queues().paths; }

Outcome Postponed::add(const Location& location, Task move, Turn turn) {
    note_wait();
    return enqueue(decoder_, turn == Turn::first ? queues().first_moves : queues().moves, location, std::move(move));
}

Outcome Postponed::add_hook(const Location& location, Task run) {
    if (now_.stay != Stay::in_place) return add(location, std::move(run));
    return enqueue(decoder_, queues().hooks, location, std::move(run));
}

Postponed::Mark Postponed::mark() const {
    return queues_ ? Mark{queues_->moves.size(), queues_->hooks.size()} : Mark();
}

void Postponed::reverse_groups(std::span<const Mark> starts) {
    if (!queues_ || starts.size() < 2) return;
    reverse_groups_in(queues_->moves, starts, &Mark::moves);
    reverse_groups_in(queues_->hooks, starts, &Mark::hooks);
}

Outcome Postponed::run() {
    waits_ = 0;
    if (!queues_) return Outcome::done;
    // A task may own what a later one works on, so all are kept to the end.
    const std::array all{std::exchange(queues_->first_moves, {}), std::exchange(queues_->moves, {}),
                         std::exchange(queues_->hooks, {})};
    for (const std::vector<PlacedTask>& queue : all) {
        for (const PlacedTask& task : queue) {
            const Outcome outcome = queues_->paths.with_location(task.path, {}, [&](const Location& location) {
                const Outcome own = task.run(location);
                return own == Outcome::skipped ? decoder_.report.cannot_skip(location) : own;
            });
            if (outcome == Outcome::failed) return outcome;
        }
    }
    return Outcome::done;
}

} // namespace cairn::detail
