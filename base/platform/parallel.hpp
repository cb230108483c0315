#pragma once

#include <cstddef>
#include <functional>

namespace cairn::platform {

/// How many threads to use for `jobs` jobs, where 0 asks for the default. At least 1.
std::size_t worker_count(unsigned threads, std::size_t jobs);

/// Calls `work(job, worker)` once for each job. The caller is worker 0, and does the share of any thread that can't be
/// started. `work` must not throw.
void run_in_parallel(std::size_t workers, std::size_t jobs, const std::function<void(std::size_t, std::size_t)>& work);

} // namespace cairn::platform
