#include "cli/interruption.hpp"

#include <array>
#include <atomic>
#include <csignal>

namespace cairn::cli {
namespace {

#ifdef SIGHUP
constexpr std::array interruptions{SIGINT, SIGTERM, SIGHUP};
#else
constexpr std::array interruptions{SIGINT, SIGTERM, SIGBREAK};
#endif

std::atomic<int> held_back = 0;

extern "C" void hold_back(int number) {
    static_cast<void>(std::signal(number, SIG_DFL));
    held_back = number;
}

class Deferral {
public:
    Deferral() {
        for (std::size_t index = 0; index < interruptions.size(); ++index) {
            earlier_[index] = std::signal(interruptions[index], hold_back);
            if (earlier_[index] == SIG_IGN) static_cast<void>(std::signal(interruptions[index], SIG_IGN));
        }
    }
    Deferral(const Deferral&) = delete;
    Deferral& operator=(const Deferral&) = delete;
    ~Deferral() {
        for (std::size_t index = 0; index < interruptions.size(); ++index) {
            static_cast<void>(std::signal(interruptions[index], earlier_[index]));
        }
        if (const int number = held_back.exchange(0); number != 0) static_cast<void>(std::raise(number));
    }

private:
    std::array<void (*)(int), interruptions.size()> earlier_{};
};

} // namespace

Status with_interruption_deferred(const std::function<Status()>& work) {
    const Deferral deferral;
    return work();
}

Status InterruptibleSink::write(Bytes bytes) {
    if (held_back != 0) return Error(ErrorCode::io, "was interrupted");
    return sink_.write(bytes);
}

} // namespace cairn::cli
