#pragma once

#include <cairn/result.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

// What each of posix/ and windows/ implements, beside the native file system.
namespace cairn::platform {

/// The characters that separate the parts of a file name.
std::string_view separators();
/// How much of `name` is a root, such as `/` or `C:\`. 0 for a relative name.
std::size_t root_length(std::string_view name);

std::uint64_t process_id();

/// Sleeps about as precisely as the system can. It may return early.
void sleep_for(std::chrono::nanoseconds duration);

/// A running thread, which is joined when this is destroyed.
class Thread {
public:
    virtual ~Thread() = default;
};

/// Unlike `std::thread`, tells of failure without an exception: the pointer is then null. `work` must not throw.
std::unique_ptr<Thread> start_thread(std::function<void()> work);

} // namespace cairn::platform
