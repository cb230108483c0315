#include "reflect/values.hpp"

#include <cairn/tree.hpp>

namespace test::reflect_union_evolution {
namespace {

// Each case runs on an array that is too short for a union or a dictionary, and on one that has them.
constexpr std::array<std::size_t, 2> lengths{6, 90};

template <class T>
std::vector<T> cycle(std::size_t length, const std::vector<T>& pattern) {
    std::vector<T> all;
    while (all.size() < length) all.push_back(pattern[all.size() % pattern.size()]);
    return all;
}

template <class T>
struct Holder {
    T value{};
    bool operator==(const Holder&) const = default;
    CAIRN_FRIEND_FIELDS(Holder, value);
};

namespace before {
enum class Job { mage, thief, bard };
CAIRN_ENUM(Job, mage, thief, bard);

struct Hit {
    int power = 0;
};
CAIRN_FIELDS(Hit, power);

struct Sing {
    std::string song;
    Job voice{};
};
CAIRN_FIELDS(Sing, song, voice);

using Deed = std::variant<Hit, Sing, std::int16_t>;
std::vector<Deed> deeds(std::size_t length) {
    return cycle<Deed>(length, {Hit{2}, Sing{"la", Job::bard}, std::int16_t{4}});
}
} // namespace before

namespace after {
enum class Job { thief, wizard };
constexpr auto cairn_describe(Tag<Job> /*tag*/) {
    return enumerators(enumerator("thief", Job::thief), enumerator("wizard", Job::wizard).formerly("mage"));
}

struct Strike {
    int power = 0;
    int range = 1;
    bool operator==(const Strike&) const = default;
};
Status double_power(Node& tree) { return tree.set("power", tree.get<int>("power").value() * 2); }
constexpr auto cairn_describe(Tag<Strike> /*tag*/) {
    return fields(field("power", &Strike::power), field("range", &Strike::range))
        .named("Strike", "Hit")
        .schema<1, double_power>();
}

struct Sing {
    Job voice{};
};
constexpr auto cairn_describe(Tag<Sing> /*tag*/) {
    return fields(field("voice", &Sing::voice).required()).named("Sing");
}

struct CarefulSing {
    std::string song;
    UnknownRecords rest;
};
constexpr auto cairn_describe(Tag<CarefulSing> /*tag*/) {
    return fields(field("song", &CarefulSing::song), field("rest", &CarefulSing::rest)).named("Sing");
}
} // namespace after

TEST_CASE("a field may become optional or a pointer, and its number may widen") {
    for (const std::size_t length : lengths) {
        const auto plain = cycle<Holder<std::int16_t>>(length, {{1}, {2}});
        CHECK(reread<std::vector<Holder<std::optional<long>>>>(plain).value() ==
              cycle<Holder<std::optional<long>>>(length, {{1}, {2}}));
        const auto sparse = cycle<Holder<std::optional<std::int16_t>>>(length, {{1}, {}});
        const auto pointers = reread<std::vector<Holder<std::unique_ptr<double>>>>(sparse).value();
        CHECK((*pointers.at(4).value == 1 && pointers.at(5).value == nullptr));
        CHECK(reread<std::vector<Holder<int>>>(sparse).error().path().text() == "[0][1].value");
    }
}

struct Defaults {
    std::optional<int> luck = 3;
    after::Job job = after::Job::wizard;
    std::variant<int, std::string> note = "none";
    bool operator==(const Defaults&) const = default;
};
CAIRN_FIELDS(Defaults, luck, job, note);

TEST_CASE("an optional, an enum or a variant without a column keeps its default") {
    for (const std::size_t length : lengths) {
        LoadReport report;
        CHECK(reread<std::vector<Defaults>>(std::vector<Holder<int>>(length),
                                            {.report = &report, .unknown_ids = UnknownIds::ignore})
                  .value() == std::vector<Defaults>(length));
        CHECK(report.missing == std::vector<std::string>{"[][].luck", "[][].job", "[][].note"});
    }
}

TEST_CASE("alternatives may be added, reordered, renamed, widened and migrated") {
    using Deed = std::variant<std::string, std::int64_t, before::Sing, after::Strike>;
    for (const std::size_t length : lengths) {
        const std::vector<Deed> deeds = reread<std::vector<Deed>>(before::deeds(length)).value();
        CHECK(std::get<after::Strike>(deeds.at(length - 3)) == after::Strike{4, 1});
        CHECK(std::get<before::Sing>(deeds.at(length - 2)).song == "la");
        CHECK(std::get<std::int64_t>(deeds.at(length - 1)) == 4);
    }
}

TEST_CASE("an unknown alternative is an error at its element, or is skipped") {
    using Deeds = std::vector<std::variant<before::Hit, std::int16_t>>;
    for (const std::size_t length : lengths) {
        const Error error = reread<Deeds>(before::deeds(length)).error();
        CHECK(error.code() == ErrorCode::unknown_name);
        CHECK(error.path().text() == "[0][1]");
        Notices notices;
        const LoadOptions skipping{.unknown_names = UnknownNames::skip, .notices = notices.sink()};
        CHECK(reread<Deeds>(before::deeds(length), skipping).value().size() == length / 3 * 2);
        CHECK(notices.seen.size() == length / 3);
        CHECK(notices.seen.at(1).path.text() == "[0][4]");
    }
}

TEST_CASE("an alternative whose required enumerator is unknown is skipped, and its field is left alone") {
    using Deed = std::variant<before::Hit, after::Sing, std::int16_t>;
    for (const std::size_t length : lengths) {
        std::vector<Holder<before::Deed>> holders;
        for (const before::Deed& deed : before::deeds(length)) holders.push_back({deed});
        CHECK(reread<std::vector<Holder<Deed>>>(holders).error().path().text() == "[0][1].value.voice");
        const auto skipped = reread<std::vector<Holder<Deed>>>(holders, {.unknown_names = UnknownNames::skip}).value();
        CHECK(skipped.at(length - 2).value.index() == 0);
        CHECK(skipped.at(length - 1).value.index() == 2);
    }
}

TEST_CASE("enumerators may be renamed, reordered and removed") {
    for (const std::size_t length : lengths) {
        const auto jobs = cycle(length, std::vector{before::Job::mage, before::Job::thief, before::Job::bard});
        CHECK(reread<std::vector<after::Job>>(jobs).error().path().text() == "[0][2]");
        CHECK(reread<std::vector<after::Job>>(jobs, {.unknown_names = UnknownNames::skip}).value() ==
              cycle(length / 3 * 2, std::vector{after::Job::wizard, after::Job::thief}));
    }
}

TEST_CASE("an alternative keeps its unknown records") {
    using Deeds = std::vector<std::variant<before::Hit, after::CarefulSing, std::int16_t>>;
    for (const std::size_t length : lengths) {
        CHECK(stream_of(encode(reread<Deeds>(before::deeds(length)).value()).value()) ==
              stream_of(encode(before::deeds(length)).value()));
    }
}

} // namespace
} // namespace test::reflect_union_evolution
