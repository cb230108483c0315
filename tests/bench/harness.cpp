#include "harness.hpp"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <malloc.h>

namespace {

thread_local std::size_t allocations = 0;
bool is_tiny = false;

double status_bytes(const std::string& field) { return bench::process_counter("status", field) * 1024; }

double resident_bytes() {
    malloc_trim(0);
    return status_bytes("VmRSS:");
}

void* counted(void* memory) {
    if (memory == nullptr) std::abort();
    ++allocations;
    return memory;
}

} // namespace

void* operator new(std::size_t size) { return counted(std::malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(memalign(static_cast<std::size_t>(alignment), size));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

namespace bench {

void row(const std::string& name, int runs, const std::function<void(Run&)>& body) {
    const auto measure = [body, is_warm = std::make_shared<bool>(is_tiny)](benchmark::State& state) {
        Run run;
        if (!*is_warm) body(run);
        *is_warm = true;
        while (state.KeepRunning()) {
            body(run);
            state.SetIterationTime(run.seconds);
        }
        for (const auto& [counter, value] : run.counters) state.counters[counter] = value;
    };
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond)
        ->Iterations(1)
        ->Repetitions(is_tiny ? 1 : runs)
        ->DisplayAggregatesOnly();
}

void settle_heap() {
    // From now on no contender pays for fresh pages because of what ran before it. Rows that measure memory run in
    // processes of their own, as they need freed memory to go back to the system.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    void* large = std::malloc(std::size_t{1} << 20U);
    benchmark::DoNotOptimize(large);
    std::free(large);
}

void require(bool is_faithful) {
    if (is_faithful) return;
    std::cerr << "the next row's round trip differs from its input\n";
    std::abort();
}

std::size_t scaled(std::size_t full) { return is_tiny ? std::max<std::size_t>(full / 500, 2) : full; }
std::size_t allocations_so_far() { return allocations; }

double process_counter(const std::string& file, const std::string& field) {
    std::ifstream counters("/proc/self/" + file);
    double number = 0;
    for (std::string word; counters >> word;) {
        if (word == field) counters >> number;
    }
    return number;
}

double peak_memory(const std::function<void()>& work) {
    const double before = resident_bytes();
    std::ofstream("/proc/self/clear_refs") << "5"; // Resets the high-water mark.
    work();
    const double peak = status_bytes("VmHWM:");
    return peak - std::max(before, resident_bytes());
}

} // namespace bench

int main(int count, char** words) {
    benchmark::Initialize(&count, words);
    is_tiny = count > 1 && std::string_view(words[1]) == "--tiny";
    bench::add_raw_rows();
    bench::add_cairn_rows();
    bench::add_migration_rows();
    bench::add_cereal_rows();
    bench::add_protobuf_rows();
    bench::add_msgpack_rows();
    bench::add_boost_rows();
    bench::add_graph_rows();
    bench::add_service_rows();
    bench::add_slot_rows();
    bench::add_content_rows();
    bench::add_package_rows();
    bench::add_parser_rows();
    bench::add_save_rows();
    bench::add_delta_rows();
    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
