#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace bench {

/// Makes `malloc` merge the small blocks that were freed before, which it otherwise leaves to the next large request,
/// and keep freed memory from then on.
void settle_heap();

/// One run of a row. Only what `time` is given counts, so setting up, checking and freeing don't.
class Run {
public:
    template <class Work>
    auto time(Work&& work) {
        settle_heap();
        struct Stopwatch {
            double& seconds;
            std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
            ~Stopwatch() { seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(); }
        } stopwatch{seconds};
        return work();
    }

    double seconds = 0;
    std::map<std::string, double> counters;
};

/// `name` is `workload/task/contender`. The first run only warms up.
void row(const std::string& name, int runs, const std::function<void(Run&)>& body);
/// Ends the program where a round trip isn't faithful.
void require(bool is_faithful);

/// A workload's full size, or a tiny part of it under `--tiny`.
std::size_t scaled(std::size_t full);
std::size_t allocations_so_far();
/// The number after `field` in the file `/proc/self/FILE`.
double process_counter(const std::string& file, const std::string& field);
/// The most resident memory during `work`, in bytes, less the larger of that before and after it.
double peak_memory(const std::function<void()>& work);

/// Made when it is first used.
template <class Make>
auto lazy(Make maker) {
    return [make = std::move(maker), made = std::make_shared<std::optional<std::invoke_result_t<Make>>>()]() -> auto& {
        if (!*made) made->emplace(make());
        return **made;
    };
}

/// The two rows of a contender. `encode(value)` returns a `std::string_view` of a buffer that it may reuse.
template <class Input, class Encode, class Decode>
void round_trip(const std::string& prefix, const std::string& contender, int runs, Input source, Encode encode,
                Decode decode) {
    const Input input = std::move(source);
    row(prefix + "encode/" + contender, runs, [=](Run& run) {
        const auto& value = input();
        run.counters["bytes"] = static_cast<double>(run.time([&] { return encode(value); }).size());
    });
    const auto encoded = lazy([=] { return std::string(encode(input())); });
    row(prefix + "decode/" + contender, runs, [=](Run& run) {
        const std::string_view bytes = encoded();
        require(run.time([&] { return decode(bytes); }) == input());
    });
}

/// These add the rows of one file each.
void add_cairn_rows();
void add_migration_rows();
void add_raw_rows();
void add_cereal_rows();
void add_protobuf_rows();
void add_msgpack_rows();
void add_boost_rows();
void add_graph_rows();
void add_service_rows();
void add_slot_rows();
void add_content_rows();
void add_package_rows();
void add_parser_rows();
void add_save_rows();
void add_delta_rows();

} // namespace bench
