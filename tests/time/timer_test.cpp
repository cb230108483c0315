#include "support/check.hpp"

#include <cairn/timer.hpp>

namespace test::time_timer {
namespace {

struct FakeClock : Clock {
    std::chrono::nanoseconds time{};
    std::chrono::nanoseconds oversleep{};

    std::chrono::nanoseconds now() override { return time; }
    void wait_until(std::chrono::nanoseconds until) override { time = time < until ? until + oversleep : time; }
};

TEST_CASE_FIXTURE(FakeClock, "an hour at 60 Hz is exactly 216,000 steps") {
    oversleep = 300us;
    Timer timer(std::chrono::duration<int, std::ratio<1, 60>>(1), {.clock = this});
    unsigned steps = 0;
    while (time < 1h) {
        time += steps % 1000 == 500 ? 40ms : 3ms;
        steps += 1 + timer.update();
    }
    CHECK(steps == 216'000);
    CHECK((time == 1h + oversleep));
}

TEST_CASE_FIXTURE(FakeClock, "after an hour's sleep come a few steps, and then normal frames") {
    Timer timer(25ms, {.most_missed = 4, .clock = this});
    time += 1h;
    CHECK(timer.update() == 4);
    CHECK(timer.update() == 0);
    CHECK((time == 1h + 25ms));
}

TEST_CASE_FIXTURE(FakeClock, "a timer gives the fraction of a cycle, and forgets a pause") {
    Timer timer(20ms, {.clock = this});
    time += 45ms;
    CHECK(timer.poll() == 2);
    CHECK(timer.poll() == 0);
    CHECK(timer.fraction() == 0.25);
    time += 70ms;
    timer.resynchronise();
    CHECK(timer.update() == 0);
    CHECK((time == 135ms));
}

} // namespace
} // namespace test::time_timer
