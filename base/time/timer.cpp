#include <cairn/timer.hpp>

#include "platform/system.hpp"

#include <algorithm>
#include <cmath>

namespace cairn {
namespace {

using std::chrono::nanoseconds;

class SystemClock final : public Clock {
public:
    nanoseconds now() override { return std::chrono::steady_clock::now().time_since_epoch(); }

    /// Sleeping alone wakes too late.
    void wait_until(nanoseconds time) override {
        constexpr std::chrono::milliseconds spin{1};
        for (nanoseconds left = time - now(); left > nanoseconds(0); left = time - now()) {
            if (left > spin) platform::sleep_for(left - spin);
        }
    }
};

Clock& system_clock() {
    static SystemClock clock;
    return clock;
}

} // namespace

Clock::~Clock() = default;

Timer::Timer(double cycle_nanoseconds, const TimerOptions& options)
    : clock_(options.clock != nullptr ? options.clock : &system_clock()),
      cycle_(cycle_nanoseconds >= 1 ? cycle_nanoseconds : 1), most_missed_(options.most_missed) {
    resynchronise();
}

/// Counted from the start each time, so that rounding never adds up.
nanoseconds Timer::end_of(std::int64_t cycles) const {
    return start_ + nanoseconds(std::llround(static_cast<double>(cycles) * cycle_));
}

unsigned Timer::update() {
    clock_->wait_until(end_of(ended_ + 1));
    return std::max(poll(), 1U) - 1;
}

unsigned Timer::poll() {
    const nanoseconds now = clock_->now();
    unsigned count = 0;
    while (end_of(ended_ + 1) <= now) {
        if (count > most_missed_) {
            resynchronise();
            break;
        }
        ++ended_;
        ++count;
    }
    return count;
}

double Timer::fraction() const {
    return std::clamp(static_cast<double>((clock_->now() - end_of(ended_)).count()) / cycle_, 0.0, 1.0);
}

void Timer::resynchronise() {
    start_ = clock_->now();
    ended_ = 0;
}

} // namespace cairn
