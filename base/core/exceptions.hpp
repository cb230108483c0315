#pragma once

#include <exception>
#include <new>

// For the places that an exception from the game's code must not pass: destructors, threads and C libraries.
namespace cairn::core {

/// Runs `work`, and returns what it threw, if anything.
template <class Work>
std::exception_ptr catching(Work&& work) noexcept {
#ifdef __cpp_exceptions
    try {
        work();
    } catch (...) {
        return std::current_exception();
    }
#else
    work();
#endif
    return nullptr;
}

/// Runs `work`, and says whether it ended in `std::bad_alloc`. Other exceptions pass.
template <class Work>
bool runs_out_of_memory(Work&& work) {
#ifdef __cpp_exceptions
    try {
        work();
    } catch (const std::bad_alloc&) {
        return true;
    }
#else
    work();
#endif
    return false;
}

} // namespace cairn::core
