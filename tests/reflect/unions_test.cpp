#include "reflect/values.hpp"
#include "support/counting_memory.hpp"
#include "support/random_document.hpp"

#include <cairn/usage.hpp>

namespace test::reflect_unions {
namespace {

enum class Mood { calm = 3, angry = -1, sad = 9 };
CAIRN_ENUM(Mood, calm, angry, sad);

struct Rest {};
CAIRN_FIELDS(Rest);

struct Walk {
    float x = 0;
    std::optional<std::string> road;
};
CAIRN_FIELDS(Walk, x, road);

using Task = std::variant<Rest, Walk, int, Mood, std::vector<std::optional<int>>>;

struct Thing {
    virtual ~Thing() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;
};

/// One class under any number of names.
struct Named final : Thing {
    explicit Named(std::string stored) : name(std::move(stored)) {}
    [[nodiscard]] std::string_view cairn_type() const override { return name; }
    std::string name;
};
CAIRN_FIELDS(Named);

struct Box final : Thing {
    [[nodiscard]] std::string_view cairn_type() const override { return "box"; }
    std::unique_ptr<Thing> inside;
};
CAIRN_FIELDS(Box, inside);

struct Careful final : Thing {
    [[nodiscard]] std::string_view cairn_type() const override { return "careful"; }
    int known = 0;
    UnknownRecords rest;
};
CAIRN_FIELDS(Careful, known, rest);

constexpr std::size_t most_names = 300;

const Registry<Thing>& things() {
    static const Registry<Thing> all = [] {
        Registry<Thing> registry;
        registry.add<Box>("box").value();
        registry.add<Careful>("careful").value();
        for (std::size_t number = 0; number < most_names; ++number) {
            const auto make = [number] { return std::make_unique<Named>(std::to_string(number)); };
            registry.add<Named>(std::to_string(number), make).value();
        }
        return registry;
    }();
    return all;
}

struct Actor {
    Mood mood = Mood::calm;
    std::string name;
    std::optional<Task> task;
    std::unique_ptr<Walk> last_walk;
    std::unique_ptr<Thing> thing;
    std::shared_ptr<int> purse;
};
CAIRN_FIELDS(Actor, mood, name, task, last_walk, thing, purse);

/// Makes random actors, and writes the same data by hand. A `variety` of 1 makes them all alike.
struct Cast {
    Dice dice;
    std::size_t variety;
    Writer out{};
    std::vector<std::shared_ptr<int>> purses{};

    std::size_t pick(std::size_t choices) { return dice.below(variety) % choices; }

    Mood mood(std::string_view id) {
        const Enumerator<Mood>& chosen = enumerators_of<Mood>()[pick(3)];
        out.put(id, chosen.name());
        return chosen.value;
    }

    template <class T>
    std::optional<T> maybe(std::string_view id, const T& value) {
        if (pick(2) == 0) {
            out.put(id, value);
            return value;
        }
        out.put(id, nullptr);
        return std::nullopt;
    }

    Walk walk() {
        const auto x = static_cast<float>(dice.below(9));
        out.put("x", x);
        return {x, maybe("road", std::to_string(pick(400)))};
    }

    Task task() {
        const std::size_t index = pick(5);
        out.put("$type", std::array{"Rest", "Walk", "s_int32", "Mood", "array"}[index]);
        if (index == 0) return Rest();
        if (index == 1) return walk();
        if (index == 3) return mood("$value");
        if (index == 2) {
            out.put("$value", 7);
            return 7;
        }
        std::vector<std::optional<int>> numbers(dice.below(4));
        out.array("$value", [&] {
            for (std::optional<int>& number : numbers) number = maybe("", 5);
        });
        return numbers;
    }

    std::unique_ptr<Thing> thing(std::string_view id) {
        const std::size_t choice = pick(most_names + 3);
        std::unique_ptr<Thing> made;
        if (choice == 1) {
            out.put(id, nullptr);
            return made;
        }
        out.open_block(id);
        if (choice == 2) {
            out.put("$type", "box");
            auto box = std::make_unique<Box>();
            box->inside = thing("inside");
            made = std::move(box);
        } else if (choice == 3) {
            out.put("$type", "careful");
            out.put("known", 0);
            made = std::make_unique<Careful>();
        } else {
            made = std::make_unique<Named>(std::to_string(choice % most_names));
            out.put("$type", made->cairn_type());
        }
        out.close();
        return made;
    }

    Actor actor() {
        Actor made{mood("mood"), std::to_string(pick(1000)), {}, {}, {}, {}};
        out.put("name", made.name);
        if (pick(4) == 1) {
            out.put("task", nullptr);
        } else {
            out.block("task", [&] { made.task = task(); });
        }
        if (pick(2) == 0) {
            out.put("last_walk", nullptr);
        } else {
            out.block("last_walk", [&] { made.last_walk = std::make_unique<Walk>(walk()); });
        }
        made.thing = thing("thing");
        const std::size_t purse = pick(purses.size() + 2);
        if (purse > purses.size()) {
            out.put("purse", nullptr);
            return made;
        }
        if (purse == purses.size()) purses.push_back(std::make_shared<int>(static_cast<int>(purse)));
        made.purse = purses[purse];
        out.block("purse", [&] { out.put("$ref", static_cast<std::uint32_t>(purse)); });
        return made;
    }

    std::vector<Actor> actors(std::size_t count) {
        std::vector<Actor> made(count);
        out.array([&] {
            for (Actor& each : made) out.block([&] { each = actor(); });
        });
        if (purses.empty()) return made;
        out.array("$shared", [&] {
            for (const std::shared_ptr<int>& purse : purses) out.put(*purse);
        });
        return made;
    }
};

void check_one_cast(std::uint32_t seed, std::size_t variety, std::size_t count) {
    CAPTURE(seed);
    CAPTURE(variety);
    CAPTURE(count);
    Cast cast{Dice(seed), variety};
    const std::vector<Actor> actors = cast.actors(count);
    const std::string by_hand = stream_of(cast.out.finish().value());
    const Block block = encode(actors, {.context = things()}).value();
    CHECK((stream_of(block) == by_hand));
    CHECK(survives(block));

    const Block converted = in_format_1(block);
    const Block old = in_format_1(encode(actors, {.classic = true, .context = things()}).value());
    for (const Block* each : {&block, &converted, &old}) {
        const auto again = decode<std::vector<Actor>>(each->view(), {.context = things()}).value();
        CHECK((stream_of(encode(again, {.context = things()}).value()) == by_hand));
    }
}

TEST_CASE("structs, writing by hand and XML give the same bytes over all kinds, also by way of format 1") {
    std::uint32_t seed = 0;
    for (const std::size_t variety : {1U, 2U, 5U, 20U, 1000U}) {
        for (const std::size_t count : {1U, 15U, 16U, 17U, 40U, 150U}) check_one_cast(++seed, variety, count);
    }
    // Around the most values and shapes that codes can name, and long enough to be written by hand in several chunks.
    for (const std::size_t variety : {256U, 257U, 1000U}) check_one_cast(++seed, variety, 2500);
}

std::string kinds_at(const Usage& parent, std::string_view id) {
    const Usage& child = *std::ranges::find(parent.children, id, &Usage::id);
    return child.kinds.size() == 1 ? child.kinds[0] : "several";
}

TEST_CASE("usage names the kind of each column") {
    const Block block = encode(Cast{Dice(1), 20}.actors(200), {.context = things()}).value();
    const Usage actors = usage_of(block.view()).children.at(0).children.at(0);
    CHECK(actors.kinds == std::vector<std::string>{"list"});
    CHECK(kinds_at(actors, "mood") == "dictionary");
    CHECK(kinds_at(actors, "task") == "union");
}

TEST_CASE("an element that is cut out of unions and dictionaries is a valid stream of the same data") {
    const Block block = encode(Cast{Dice(2), 5}.actors(200), {.context = things()}).value();
    const Block old = in_format_1(block);
    auto expected = old.view().get<Array>("").value().begin();
    const Array actors = block.view().get<Array>("").value();
    REQUIRE(actors.size() == 200);
    for (const Record actor : actors) {
        CHECK(View::from_bytes(actor.bytes()).value() == (*expected).as<View>().value());
        ++expected;
    }
}

TEST_CASE("encoding unions and dictionaries into a warm writer allocates nothing") {
    const std::vector<Actor> actors = Cast{Dice(3), 20}.actors(100);
    CountingMemory memory;
    Writer writer(&memory);
    encode(actors, writer, {.context = things()}).value();
    const std::size_t when_warm = memory.allocations;
    REQUIRE(when_warm > 0);
    encode(actors, writer, {.context = things()}).value();
    CHECK(memory.allocations == when_warm);
}

template <class T>
std::string failing_path(const T& value) {
    return encode(value, {.context = things()}).error().path().text();
}

TEST_CASE("an error in a branch names its element") {
    std::vector<Actor> actors(40);
    actors[30].task = Mood{5};
    CHECK(failing_path(actors) == "[0][30].task.$value");
    actors[20].thing = std::make_unique<Named>("stranger");
    CHECK(failing_path(actors) == "[0][20].thing");
}

TEST_CASE("a chain of base pointers that is too deep is refused, not followed") {
    std::vector<std::unique_ptr<Thing>> chain(1);
    for (int links = 0; links < 10; ++links) {
        auto box = std::make_unique<Box>();
        box->inside = std::move(chain[0]);
        chain[0] = std::move(box);
    }
    CHECK(code_of(encode(chain, {.context = things(), .limits = {.depth = 11}})) == std::nullopt);
    CHECK(code_of(encode(chain, {.context = things(), .limits = {.depth = 10}})) == ErrorCode::limit);
}

TEST_CASE("a small dictionary doesn't become gigabytes") {
    const std::string column = std::string(100'000, '\0') + u32(1) + u32(100'000) + std::string(100'000, 'x');
    const Block block = Block::from_bytes(bytes_of('L' + record("", 18, u32(100'000) + '\xFD' + column))).value();
    CHECK(code_of(decode<std::vector<std::string>>(block.view())) == ErrorCode::limit);
    CHECK(code_of(save_bytes(block, {.form = Form::xml})) == ErrorCode::limit);
    CHECK(code_of(save_bytes(block, {.classic = true})) == ErrorCode::limit);
}

TEST_CASE("what takes more memory to load than the limit allows is not saved") {
    const Block block = encode(std::vector(1000, std::string(1000, 'x'))).value();
    CHECK(code_of(save_bytes(block, {.limits = {.stream_bytes = 100'000, .memory_bytes = 400'000}})) ==
          ErrorCode::limit);
}

TEST_CASE("a range that moves its elements out is walked only once") {
    std::vector<std::unique_ptr<int>> pointers(20);
    for (std::unique_ptr<int>& pointer : pointers) pointer = std::make_unique<int>(7);
    struct Draining {
        std::unique_ptr<int>* position;
        std::unique_ptr<int> operator*() const { return std::move(*position); }
        void operator++() { ++position; }
        bool operator==(const Draining&) const = default;
    };
    struct Drain {
        std::vector<std::unique_ptr<int>>& from;
        [[nodiscard]] Draining begin() const { return {from.data()}; }
        [[nodiscard]] Draining end() const { return {from.data() + from.size()}; }
    };
    const Block block = build([&](Writer& out) { out.array("a", Drain{pointers}); });
    CHECK(block.view().get<std::vector<int>>("a").value() == std::vector(20, 7));
}

struct Point {
    float x = 0;
    std::int16_t y = 0;
    bool operator==(const Point&) const = default;
};
CAIRN_FIELDS(Point, x, y);

struct Nothing {
    bool operator==(const Nothing&) const = default;
};
CAIRN_FIELDS(Nothing);

struct Errand {
    std::variant<Nothing, Point, std::uint8_t, double, bool> goal;
    bool operator==(const Errand&) const = default;
};
CAIRN_FIELDS(Errand, goal);

struct Walker {
    std::optional<Point> home;
    Errand errand;
    bool operator==(const Walker&) const = default;
};
CAIRN_FIELDS(Walker, home, errand);

TEST_CASE("choices of numbers, which go in batches, give the bytes that they give one by one") {
    Dice dice(4);
    for (const std::size_t count : {1U, 20U, 63U, 64U, 256U, 257U, 700U}) {
        for (const std::size_t variety : {1U, 2U, 5U}) {
            std::vector<Walker> walkers(count);
            for (Walker& walker : walkers) {
                const Point point{static_cast<float>(dice.below(99)), static_cast<std::int16_t>(dice.below(99))};
                if (dice.below(variety) == 1) walker.home = point;
                const std::array<decltype(Errand::goal), 5> goals{point, Nothing(), std::uint8_t{3}, 0.5, true};
                walker.errand.goal = goals[dice.below(variety)];
            }
            const Block block = encode(walkers).value();
            CHECK((stream_of(block) == stream_of(build([&](Writer& out) {
                       out.array([&] {
                           for (const Walker& walker : walkers) out.put(walker);
                       });
                   }))));
            CHECK((decode<std::vector<Walker>>(block.view()).value() == walkers));
        }
    }
}

/// Text with no default constructor.
struct Label {
    explicit Label(const char* start) : text(start) {}
    [[nodiscard]] const char* c_str() const { return text.c_str(); }
    [[nodiscard]] const char* data() const { return text.data(); }
    [[nodiscard]] std::size_t size() const { return text.size(); }
    void assign(const char* start, std::size_t length) { text.assign(start, length); }
    std::string text;
};

struct Labelled {
    Label label{""};
};
CAIRN_FIELDS(Labelled, label);

TEST_CASE("a member with no default constructor is read in place, in a branch too") {
    const std::vector<std::optional<Labelled>> labels(20, Labelled{Label("tag")});
    CHECK(reread<std::vector<std::optional<Labelled>>>(labels).value().at(19).value().label.text == "tag");
}

struct Celsius {
    float degrees = 0;
};

} // namespace
} // namespace test::reflect_unions

template <>
struct cairn::Adapter<test::reflect_unions::Celsius> {
    static test::reflect_unions::Celsius from_stored(float degrees) { return {degrees}; }
};

namespace test::reflect_unions {
namespace {

TEST_CASE("an optional of a type that can only be loaded is read from a union") {
    std::vector<std::optional<float>> stored(20);
    stored[3] = 21.5F;
    CHECK(reread<std::vector<std::optional<Celsius>>>(stored).value().at(3).value().degrees == 21.5F);
}

} // namespace
} // namespace test::reflect_unions
