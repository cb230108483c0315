#include "reflect/values.hpp"

#include <cairn/random.hpp>

#include <queue>
#include <stack>

namespace test::reflect_standard_types {
namespace {

using namespace std::chrono;

struct Event {
    int turn = 0;
    int id = 0;

    bool operator<(const Event& other) const { return turn < other.turn; }
};
CAIRN_ALL_FIELDS(Event, turn, id);

TEST_CASE("queues and stacks are stored as their containers") {
    CHECK(stored(std::queue<int>({1, 2})) == "<array of='s_int32'>1 2</array>");
    CHECK(reread<std::stack<int>>(std::vector{1, 2}).value().top() == 2);
    CHECK(reread<std::priority_queue<int>>(std::vector{2, 9, 4}).value().top() == 9);

    std::priority_queue<Event> events;
    for (int id = 0; id < 30; ++id) events.push({id % 3, id});
    auto again = reread<std::priority_queue<Event>>(events).value();
    REQUIRE(again.size() == 30);
    while (!events.empty()) {
        CHECK(again.top().id == events.top().id);
        events.pop();
        again.pop();
    }
}

struct Task;
struct ByCost {
    bool operator()(const std::weak_ptr<Task>& a, const std::weak_ptr<Task>& b) const;
};
struct Task {
    std::priority_queue<std::weak_ptr<Task>, std::vector<std::weak_ptr<Task>>, ByCost> next;
    int cost = 0;
};
CAIRN_ALL_FIELDS(Task, next, cost);

bool ByCost::operator()(const std::weak_ptr<Task>& a, const std::weak_ptr<Task>& b) const {
    return a.lock()->cost < b.lock()->cost;
}

TEST_CASE("a priority queue is put in order once its shared objects are filled") {
    const std::vector tasks{std::make_shared<Task>(Task{{}, 9}), std::make_shared<Task>(Task{{}, 5})};
    for (const auto& task : tasks) tasks[0]->next.push(task);
    const auto again = reread<std::vector<std::shared_ptr<Task>>>(tasks).value();
    CHECK(again[0]->next.top().lock() == again[0]);
}

TEST_CASE("an atomic is stored as its value") {
    CHECK(stored(std::atomic<std::uint8_t>(4)) == "<u_int8>4</u_int8>");
    const auto flags = reread<std::array<std::atomic<bool>, 2>>(std::vector{true, false});
    REQUIRE(outcome(flags) == "ok");
    CHECK((*flags)[0].load());
    CHECK(!(*flags)[1].load());
}

template <class Engine>
void check_engine(std::uint64_t ten_thousandth) {
    for (const unsigned used : {0U, 1U, 23U, 312U, 624U, 1000U}) {
        Engine engine;
        engine.discard(used);
        Engine again = reread<Engine>(engine).value();
        CHECK((again == engine));
        again.discard(9999 - used);
        CHECK(again() == ten_thousandth);
    }
}

TEST_CASE("a random engine goes on to the standard's ten thousandth number") {
    check_engine<std::minstd_rand>(399268537);
    check_engine<std::mt19937>(4123659995);
    check_engine<std::mt19937_64>(9981545732273789042U);
    check_engine<std::ranlux48>(249142670248501);
    check_engine<std::knuth_b>(1112339016);
}

TEST_CASE("a twister is stored as the standard describes it, whatever the library's position") {
    std::mt19937 engine;
    engine.discard(2);
    std::vector<std::uint64_t> numbers = reread<std::vector<std::uint64_t>>(engine).value();
    REQUIRE(numbers.size() == 625);
    // The seed 5489 is followed by 1301868182 and 2938499221, and the first new number is 2601187879.
    CHECK(numbers[0] == 2938499221);
    CHECK(numbers[622] == 2601187879);
    const auto next = engine();
    for (const std::uint64_t position : {0U, 100U, 624U}) {
        numbers.back() = position;
        CHECK(reread<std::mt19937>(numbers).value()() == next);
    }
    numbers.back() = 625;
    CHECK(code_of(reread<std::mt19937>(numbers)) == ErrorCode::out_of_range);
    CHECK(code_of(reread<std::mt19937>(std::vector<std::uint64_t>(625))) == ErrorCode::out_of_range);
    CHECK(code_of(reread<std::mt19937>(std::mt19937_64())) == ErrorCode::out_of_range);
    CHECK(code_of(reread<std::knuth_b>(std::vector<std::uint64_t>(258, 1U << 31U))) == ErrorCode::out_of_range);
}

TEST_CASE("a time that nanoseconds can't hold is stored in its own ticks") {
    CHECK(stored(sys_days(1444y / 11 / 11)) ==
          "<s_int64 id='ticks'>-191803</s_int64><s_int64 id='numerator'>86400</s_int64>"
          "<s_int64 id='denominator'>1</s_int64>");
    CHECK(stored(seconds::min()) == Mentions{"-9223372036854775808"});
    CHECK(stored(duration<std::uint64_t>::max()) == Mentions{"<u_int64 id='ticks'>18446744073709551615"});
    CHECK(stored(duration<int, std::pico>(1)) == Mentions{"'denominator'>1000000000000<"});
    CHECK(reread<sys_seconds>(sys_days(2300y / 1 / 1)).value() == sys_days(2300y / 1 / 1));
    CHECK(reread<duration<double>>(hours(1 << 30)).value() == hours(1 << 30));
    CHECK(code_of(reread<milliseconds>(seconds::max())) == ErrorCode::out_of_range);
    CHECK(code_of(reread<minutes>(seconds::max())) == ErrorCode::out_of_range);
    CHECK(code_of(read<seconds>("<u_int8 id='ticks'>1</u_int8><u_int8 id='numerator'>1</u_int8>"
                                "<u_int8 id='denominator'>0</u_int8>")) == ErrorCode::wrong_type);
}

TEST_CASE("a column holds near and far times alike") {
    for (const std::size_t count : {3U, 40U}) {
        for (const std::size_t step : {1U, 2U, 50U}) {
            std::vector<std::pair<int, std::optional<seconds>>> times(count, {1, 5s});
            times[1].second.reset();
            for (std::size_t index = 2; index < count; index += step) times[index].second = seconds::max();
            CHECK(stored(times) == Mentions{"ticks"});
        }
    }
}

/// Like `entt::dense_map`: its entries move, its iterators give pairs of references, and it takes no hints.
class DenseMap {
public:
    using key_type = std::string;
    using mapped_type = int;
    using value_type = std::pair<const std::string, int>;
    struct Iterator {
        const std::pair<std::string, int>* entry;

        std::pair<const std::string&, const int&> operator*() const { return {entry->first, entry->second}; }
        void operator++() { ++entry; }
        bool operator==(const Iterator&) const = default;
    };
    using local_iterator = Iterator;

    [[nodiscard]] Iterator begin() const { return {entries_.data()}; }
    [[nodiscard]] Iterator end() const { return {entries_.data() + entries_.size()}; }
    void clear() { entries_.clear(); }
    std::pair<Iterator, bool> emplace(std::string key, int value) {
        return {{&entries_.emplace_back(std::move(key), value)}, true};
    }

private:
    std::vector<std::pair<std::string, int>> entries_;
};

TEST_CASE("a map's iterators may give proxies") {
    DenseMap map;
    map.emplace("b", 2);
    map.emplace("a", 1);
    CHECK(stored(map) == "<s_int32 id='a'>1</s_int32><s_int32 id='b'>2</s_int32>");
    map.emplace("", 3);
    CHECK(stored(map) == Mentions{"<array><list><string id='key'"});
    CHECK(!detail::KeepsAddresses<DenseMap>);
}

} // namespace
} // namespace test::reflect_standard_types
