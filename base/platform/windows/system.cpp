#include "platform/system.hpp"

#include "core/text.hpp"
#include "platform/windows/win32.hpp"

#include <algorithm>
#include <bit>
#include <process.h>

namespace cairn::platform {
namespace {

class WindowsThread final : public Thread {
public:
    explicit WindowsThread(std::function<void()> work) : work_(std::move(work)) {}
    WindowsThread(const WindowsThread&) = delete;
    WindowsThread& operator=(const WindowsThread&) = delete;
    ~WindowsThread() override {
        if (handle_) WaitForSingleObject(handle_.get(), INFINITE);
    }

    bool start() {
        handle_.reset(std::bit_cast<HANDLE>(_beginthreadex(nullptr, 0, run, this, 0, nullptr)));
        return handle_ != nullptr;
    }

private:
    static unsigned __stdcall run(void* self) {
        static_cast<WindowsThread*>(self)->work_();
        return 0;
    }

    std::function<void()> work_;
    Handle handle_;
};

} // namespace

std::string_view separators() { return "/\\"; }

std::size_t root_length(std::string_view name) {
    const auto is_separator = [&](std::size_t at) { return at < name.size() && (name[at] == '/' || name[at] == '\\'); };
    const auto past_part = [&](std::size_t at) {
        return std::min(name.find_first_of(separators(), at), name.size() - 1) + 1;
    };
    // \\server\share\ and \\?\C:\ both have two parts.
    if (is_separator(0) && is_separator(1)) return past_part(past_part(2));
    if (name.size() >= 2 && core::is_letter(name[0]) && name[1] == ':') return is_separator(2) ? 3 : 2;
    return is_separator(0) ? 1 : 0;
}

std::uint64_t process_id() { return GetCurrentProcessId(); }

void sleep_for(std::chrono::nanoseconds duration) {
    constexpr DWORD high_resolution = 2; // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, from Windows 10 1803 on.
    const Handle timer = owned(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
    LARGE_INTEGER due{};
    due.QuadPart = -std::max<LONGLONG>(duration.count() / 100, 1);
    if (timer && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE) != 0) {
        WaitForSingleObject(timer.get(), INFINITE);
    } else {
        Sleep(static_cast<DWORD>(std::chrono::floor<std::chrono::milliseconds>(duration).count()));
    }
}

std::unique_ptr<Thread> start_thread(std::function<void()> work) {
    auto thread = std::make_unique<WindowsThread>(std::move(work));
    if (!thread->start()) return nullptr;
    return thread;
}

} // namespace cairn::platform
