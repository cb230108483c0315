#pragma once

#include <csignal>
#include <cstdlib>
#include <functional>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

// For POSIX systems only.
namespace test {

/// A process that repeats `work` until it is killed, which happens when this is destroyed.
class ChildProcess {
public:
    explicit ChildProcess(const std::function<void()>& work) {
        if (id_ < 0) std::abort();
        if (id_ != 0) return;
        while (getppid() == parent_) work();
        _exit(0);
    }
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

private:
    pid_t parent_ = getpid();
    pid_t id_ = fork();
};

/// Runs `work` on a thread with a 512 KiB stack, as job systems have.
inline void on_small_stack(std::function<void()> work) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{SMALL_STACK_KIB} << 10);
    pthread_t thread{};
    const auto run = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    if (pthread_create(&thread, &attributes, run, &work) != 0) std::abort();
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

} // namespace test
