#pragma once

#include <exception>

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

} // namespace cairn::core
