#include "platform/system.hpp"

#include "platform/posix/flavour.hpp"

#include <cstdlib>
#include <ctime>
#include <pthread.h>
#include <pwd.h>
#include <unistd.h>

namespace cairn::platform {
namespace {

class PosixThread final : public Thread {
public:
    explicit PosixThread(std::function<void()> work) : work_(std::move(work)) {}
    PosixThread(const PosixThread&) = delete;
    PosixThread& operator=(const PosixThread&) = delete;
    ~PosixThread() override {
        if (is_running_) pthread_join(handle_, nullptr);
    }

    bool start() {
        const auto run = [](void* self) -> void* {
            static_cast<PosixThread*>(self)->work_();
            return nullptr;
        };
        is_running_ = pthread_create(&handle_, nullptr, run, this) == 0;
        return is_running_;
    }

private:
    std::function<void()> work_;
    pthread_t handle_{};
    bool is_running_ = false;
};

} // namespace

std::string_view separators() { return "/"; }
std::size_t root_length(std::string_view name) { return name.starts_with('/') ? 1 : 0; }
std::uint64_t process_id() { return static_cast<std::uint64_t>(getpid()); }

Result<FileName> home_folder() {
    if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/') return FileName(home);
    std::string storage(16384, '\0');
    passwd entry{};
    passwd* found = nullptr;
    getpwuid_r(getuid(), &entry, storage.data(), storage.size(), &found);
    // An Android app, like a service's account, is given a home that it can't write to.
    if (found != nullptr && found->pw_dir[0] == '/' && access(found->pw_dir, W_OK) == 0) return FileName(found->pw_dir);
    return Error(ErrorCode::not_found, "the user has no home folder; set HOME, or name the game's folders yourself");
}

void sleep_for(std::chrono::nanoseconds duration) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(duration);
    timespec time{};
    time.tv_sec = static_cast<std::time_t>(seconds.count());
    time.tv_nsec = static_cast<long>((duration - seconds).count());
    nanosleep(&time, nullptr);
}

std::unique_ptr<Thread> start_thread(std::function<void()> work) {
    auto thread = std::make_unique<PosixThread>(std::move(work));
    if (!thread->start()) return nullptr;
    return thread;
}

} // namespace cairn::platform
