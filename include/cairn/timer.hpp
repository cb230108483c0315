#pragma once

#include <cairn/detail/attributes.hpp>

#include <chrono>
#include <cstdint>

namespace cairn {

/// Time that never goes back, counted from any start. Replace it in tests.
class CAIRN_API Clock {
public:
    virtual ~Clock();
    virtual std::chrono::nanoseconds now() = 0;
    virtual void wait_until(std::chrono::nanoseconds time) = 0;
};

struct TimerOptions {
    /// After a longer stall, such as the machine's sleep, the rest is dropped.
    unsigned most_missed = 5;
    /// Borrowed. The default sleeps, and spins for the last millisecond.
    Clock* clock = nullptr;
};

/// Keeps a loop to a fixed cycle without drift. It belongs to one thread.
class CAIRN_API Timer {
public:
    /// Any unit is exact, such as `std::chrono::duration<int, std::ratio<1, 60>>`. The first cycle starts now.
    template <class Count, class Period>
    explicit Timer(std::chrono::duration<Count, Period> cycle, const TimerOptions& options = {})
        : Timer(std::chrono::duration<double, std::nano>(cycle).count(), options) {}

    /// Waits for the end of this cycle, and returns how many further whole cycles were missed. Run that many more
    /// steps before drawing, to keep the game's speed.
    unsigned update();
    /// For a loop that draws as often as it can: returns, without waiting, how many cycles ended since the last call.
    unsigned poll();
    /// How much of the current cycle has passed, from 0 to 1.
    [[nodiscard]] double fraction() const;
    /// Starts a new cycle now, so that a load or a pause doesn't count as missed.
    void resynchronise();

private:
    Timer(double cycle_nanoseconds, const TimerOptions& options);
    [[nodiscard]] std::chrono::nanoseconds end_of(std::int64_t cycles) const;

    Clock* clock_;
    double cycle_;
    unsigned most_missed_;
    std::chrono::nanoseconds start_{};
    std::int64_t ended_ = 0;
};

} // namespace cairn
