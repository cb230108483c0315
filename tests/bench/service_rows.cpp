#include "harness.hpp"

#include <cairn/cairn.hpp>

#include <algorithm>
#include <benchmark/benchmark.h>
#include <thread>

// Options and the timer.
namespace bench {
namespace {

using Clock = std::chrono::steady_clock;

/// `read(index)` for each of `count` options, 2000 times over.
template <class Read>
void time_reads(Run& run, std::size_t count, Read read) {
    const std::size_t before = allocations_so_far();
    std::size_t sum = 0;
    run.time([&] {
        for (std::size_t round = scaled(2000); round > 0; --round) {
            for (std::size_t index = 0; index < count; ++index) sum += static_cast<std::size_t>(read(index));
            benchmark::ClobberMemory();
        }
    });
    run.counters["allocations"] = static_cast<double>(allocations_so_far() - before);
    require(sum == scaled(2000) * count * (count - 1) / 2);
}

void add_option_rows(const std::string& workload, std::size_t count) {
    struct Options {
        cairn::Config config = cairn::Config::open({});
        std::vector<std::string> names;
        std::vector<cairn::Option<int>> handles;
        std::vector<std::unique_ptr<int>> variables;
    };
    const auto options = lazy([count] {
        Options made;
        for (int index = 0; made.names.size() < count; ++index) {
            made.handles.push_back(
                made.config.option("Section", made.names.emplace_back("SomeOption" + std::to_string(index)), index));
            made.variables.push_back(std::make_unique<int>(index));
        }
        return made;
    });
    row(workload + "/read/a variable, by pointer", 15,
        [=](Run& run) { time_reads(run, count, [&all = options()](std::size_t i) { return *all.variables[i]; }); });
    row(workload + "/read/Cairn, by handle", 15,
        [=](Run& run) { time_reads(run, count, [&all = options()](std::size_t i) { return *all.handles[i]; }); });
    row(workload + "/read/Cairn, by name", 3, [=](Run& run) {
        time_reads(run, count,
                   [&all = options()](std::size_t i) { return all.config.get("Section", all.names[i], 0); });
    });
}

/// How far each of a second's cycles is from its right length.
void time_cycles(Run& run, int hertz, const std::function<void()>& wait) {
    std::vector<double> errors;
    wait();
    for (Clock::time_point last = Clock::now(); errors.size() < scaled(static_cast<std::size_t>(hertz));) {
        wait();
        const Clock::time_point now = Clock::now();
        errors.push_back(std::abs(std::chrono::duration<double>(now - last).count() - 1.0 / hertz));
        last = now;
    }
    std::ranges::sort(errors);
    run.seconds = errors[errors.size() / 2];
    run.counters["worst"] = errors.back();
}

} // namespace

void add_service_rows() {
    add_option_rows("options", 500);
    add_option_rows("options x10", 5000);

    for (const int hertz : {60, 240}) {
        const std::string task = std::to_string(hertz) + " Hz/error per cycle/";
        const std::chrono::duration<double> cycle(1.0 / hertz);
        row(task + "Cairn", 3, [=](Run& run) {
            cairn::Timer timer(cycle);
            time_cycles(run, hertz, [&] { timer.update(); });
        });
        row(task + "sleep_until", 3, [=](Run& run) {
            Clock::time_point next = Clock::now();
            time_cycles(run, hertz, [&] {
                next += std::chrono::round<Clock::duration>(cycle);
                std::this_thread::sleep_until(next);
            });
        });
    }
}

} // namespace bench
