#include "reflect/values.hpp"

namespace test::reflect_evolution {
namespace {

using Lines = std::vector<std::string>;

namespace old {
enum class Job { thief, mage, bard };
CAIRN_ENUM(Job, thief, mage, bard);

struct Hero {
    std::string name;
    std::uint8_t level = 1;
    int hp = 10;
    Job job{};
    bool is_lucky = false;
};
CAIRN_FIELDS(Hero, name, level, hp, job, is_lucky);

struct Game {
    std::vector<Hero> party;
};
CAIRN_FIELDS(Game, party);

struct Careful {
    UnknownRecords rest;
    std::string name;
};
CAIRN_FIELDS(Careful, rest, name);
} // namespace old

namespace now {
enum class Job { wizard, thief };
constexpr auto cairn_describe(Tag<Job> /*tag*/) {
    return enumerators(enumerator("wizard", Job::wizard).formerly("mage"), enumerator("thief", Job::thief));
}

struct Hero {
    int mana = 50;
    Job job = Job::thief;
    double health = 0;
    std::int64_t level = 1;
    std::string name;
};
constexpr auto cairn_describe(Tag<Hero> /*tag*/) {
    return fields(field("mana", &Hero::mana), field("job", &Hero::job),
                  field("health", &Hero::health).formerly("hp").formerly("life", "vigour"),
                  field("level", &Hero::level), field("name", &Hero::name).required());
}

struct Game {
    std::vector<Hero> party;
};
CAIRN_FIELDS(Game, party);

enum class Lenient { thief, other };
constexpr auto cairn_describe(Tag<Lenient> /*tag*/) {
    return enumerators(enumerator("thief", Lenient::thief), enumerator("other", Lenient::other))
        .fallback(Lenient::other);
}
} // namespace now

TEST_CASE("fields may be added, removed, reordered, renamed and widened, in arrays too") {
    const old::Hero hero{"Talan", 200, 7, old::Job::mage, true};
    LoadReport report;
    const now::Game game = reread<now::Game>(old::Game{{{}, hero}}, {.report = &report}).value();
    CHECK(report.missing == Lines{"party[].mana"});
    CHECK(report.unknown == Lines{"party[].is_lucky"});
    for (const now::Hero& loaded : {game.party.at(1), reread<now::Hero>(hero, {.report = &report}).value()}) {
        CHECK(loaded.name == "Talan");
        CHECK(loaded.level == 200);
        CHECK(loaded.health == 7);
        CHECK(loaded.mana == 50);
        CHECK(loaded.job == now::Job::wizard);
    }
    CHECK(report.missing == Lines{"mana"});

    // The old build would lose the value that has a new id.
    const now::Game later{{{.level = 9, .name = "Ada"}}};
    CHECK(code_of(reread<old::Game>(later)) == ErrorCode::unknown_name);
    const old::Game back = reread<old::Game>(later, {.report = &report, .unknown_ids = UnknownIds::ignore}).value();
    CHECK(back.party.at(0).level == 9);
    CHECK(back.party.at(0).hp == 10);
    CHECK(report.unknown == Lines{"party[].mana", "party[].health"});
}

TEST_CASE("where unknown ids are ignored, the first record of an id counts, and the current id beats a former one") {
    CHECK(read<now::Hero>(
              "<float id='hp'>1</float><float id='health'>2</float><float id='health'>3</float><string id='name'/>",
              {.unknown_ids = UnknownIds::ignore})
              .value()
              .health == 2);
}

TEST_CASE("a value that doesn't fit, or a missing required field, is an error with its path") {
    now::Game game{std::vector<now::Hero>(4)};
    game.party[3].level = 70000;
    CHECK(outcome(reread<old::Game>(game, {.unknown_ids = UnknownIds::ignore})) ==
          "party[3].level: 70000 does not fit u_int8");
    CHECK(outcome(read<now::Game>("<array id='party'><list><bool id='x'>1</bool></list></array>")) ==
          "input: party[0].name: is required, but missing");
    CHECK(outcome(read<now::Game>("<array id='party' of='bool'>1</array>")) ==
          "input: party[0]: wanted list, found bool 1");
}

TEST_CASE("an error in an XML file gives its line") {
    MemorySource source(
        bytes_of("<Data>\n<array id='party'>\n<list/>\n<list>\n<string id='hp'/>\n</list></array></Data>"), "a.xml");
    CHECK(outcome(load<old::Game>(source)) == "a.xml:5: party[1].hp: wanted s_int32, found string \"\"");
}

TEST_CASE("an unknown enumerator is an error, is skipped, or has a fallback") {
    const std::vector jobs{old::Job::bard, old::Job::thief};
    Notices notices;
    const LoadOptions skipping{
        .unknown_names = UnknownNames::skip, .notices = notices.sink(), .unknown_ids = UnknownIds::ignore};
    CHECK(outcome(reread<std::vector<now::Job>>(jobs)) == Mentions{"[0][0]: unknown enumerator \"bard\"; check"});
    CHECK((reread<std::vector<now::Job>>(jobs, skipping).value() == std::vector{now::Job::thief}));
    CHECK(reread<now::Hero>(old::Hero{.name = "", .job = old::Job::bard}, skipping).value().job == now::Job::thief);
    CHECK(reread<now::Lenient>(old::Job::bard, {.notices = notices.sink()}).value() == now::Lenient::other);
    CHECK(notices.messages == Lines{"[0][0]: unknown enumerator \"bard\" was skipped",
                                    "job: unknown enumerator \"bard\" was skipped",
                                    "[0]: unknown enumerator \"bard\" was read as other"});
    CHECK(!reread<now::Job>(old::Job::bard, skipping));
    CHECK(reread<old::Job>(2).value() == old::Job::bard);
}

TEST_CASE("a struct that opts in keeps the records that it doesn't know") {
    auto careful = reread<std::vector<old::Careful>>(std::vector<now::Hero>{{.mana = 7, .name = "Ada"}}).value();
    careful.at(0).name = "Eve";
    const now::Hero hero = reread<std::vector<now::Hero>>(careful).value().at(0);
    CHECK(hero.name == "Eve");
    CHECK(hero.mana == 7);
}

struct WithPet {
    std::shared_ptr<int> pet = std::make_shared<int>(1);
};
CAIRN_FIELDS(WithPet, pet);

TEST_CASE("unknown records that may be bare indices are not saved under new numbers") {
    const Block bare = encode(WithPet(), {.classic = true}).value();
    old::Careful careful = decode<old::Careful>(bare.view(), {.unknown_ids = UnknownIds::ignore}).value();
    CHECK(outcome(encode(careful)) == Mentions{"may point to shared objects"});
    careful.rest = {};
    CHECK(outcome(encode(careful)) == "ok");
}

TEST_CASE("a change of shape or unit is an error, never a default or a guess") {
    CHECK(outcome(reread<old::Hero>(std::pair(1, 2))) == Mentions{"only records without ids"});
    CHECK(outcome(reread<old::Hero>(std::vector{1, 2})) == "[0]: wanted list, found array");
    CHECK(outcome(reread<std::vector<old::Hero>>(std::vector{std::pair(1, 2)})) ==
          Mentions{"[0][0]: wanted a struct's fields"});
    CHECK(code_of(reread<std::chrono::duration<float>>(5)) == ErrorCode::ambiguous);
    CHECK(code_of(reread<std::chrono::nanoseconds>(5.0F)) == ErrorCode::ambiguous);
    CHECK(outcome(reread<std::variant<old::Hero, int>>(old::Hero())) == Mentions{"not saved as a variant"});
}

struct Place {
    int x = 5;
};
constexpr auto cairn_describe(Tag<Place> /*tag*/) { return fields(field("x", &Place::x)).schema<2>(); }

TEST_CASE("a struct is no sequence, but records with one id are") {
    CHECK(code_of(reread<std::vector<int>>(Place())) == ErrorCode::wrong_type);
    CHECK(code_of(reread<std::pair<int, int>>(Place())) == ErrorCode::wrong_type);
    CHECK(code_of(reread<old::Hero>(std::variant<int, bool>())) == ErrorCode::wrong_type);
    const Block block = from_xml("<list id='p'><u_int8 id='x'>1</u_int8><u_int8 id='y'>2</u_int8></list>"
                                 "<list id='same'><u_int8 id='n'>1</u_int8><u_int8 id='n'>2</u_int8></list>"
                                 "<list id='numbered'><u_int8 id='n0'>1</u_int8><u_int8 id='n1'>2</u_int8></list>");
    const Error error = block.view().get<std::array<int, 2>>("p").error();
    CHECK((error.code() == ErrorCode::wrong_type && error.path().text() == "p"));

    Notices notices;
    const LoadOptions options{.notices = notices.sink()};
    CHECK(block.view().get<std::vector<int>>("same", options).value() == std::vector{1, 2});
    CHECK(block.view().get<std::vector<int>>("numbered", options).value() == std::vector{1, 2});
    int sum = 0;
    block.view().for_each<int>("p", [&](int number) { sum += number; }, options).value();
    CHECK(sum == 3);
    CHECK(notices.all() == "");
}

TEST_CASE("a field that is stored under two of its ids is an error at its element, in columns too") {
    const auto hero = [](const std::string& health) {
        return "<list><string id='name'/><u_int8 id='hp'>1</u_int8><u_int8 id='health'>" + health + "</u_int8></list>";
    };
    for (const char* last : {"", "<list><string id='name'/></list>"}) {
        const auto party = [&](const std::string& third) {
            return "<array id='party'>" + repeat(hero("1"), 2) + hero(third) + last + "</array>";
        };
        CHECK(outcome(read<now::Game>(party("1"))) == "ok");
        CHECK(read<now::Game>(party("2")).error().path().text() == "party[2].hp");
    }
}

} // namespace
} // namespace test::reflect_evolution
