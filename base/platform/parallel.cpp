#include "platform/parallel.hpp"

#include "platform/system.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace cairn::platform {

std::size_t worker_count(unsigned threads, std::size_t jobs) {
    constexpr unsigned most_by_default = 8;
    if (jobs <= 1) return 1;
    if (threads == 0) threads = std::clamp(std::thread::hardware_concurrency(), 1U, most_by_default);
    return std::min<std::size_t>(threads, jobs);
}

void run_in_parallel(std::size_t workers, std::size_t jobs, const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next_job = 0;
    const auto take_jobs = [&](std::size_t worker) {
        for (std::size_t job = next_job++; job < jobs; job = next_job++) work(job, worker);
    };
    std::vector<std::unique_ptr<Thread>> helpers;
    for (std::size_t worker = 1; worker < std::min(workers, jobs); ++worker) {
        helpers.push_back(start_thread([&take_jobs, worker] { take_jobs(worker); }));
    }
    take_jobs(0);
}

} // namespace cairn::platform
