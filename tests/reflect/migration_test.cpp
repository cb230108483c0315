#include "reflect/values.hpp"
#include "slots/saves.hpp"

#include <cairn/tree.hpp>

namespace test::reflect_migration {
namespace {

struct Ancient {
    int gold = 0;
};
CAIRN_FIELDS(Ancient, gold);

struct Calls {
    int count = 0;
};

Status gold_to_copper(Node& purse) {
    return purse.get<int>("gold").and_then([&](int gold) { return purse.set("gold", gold * 100); });
}

void rename_gold(Node& purse, Calls& calls) {
    ++calls.count;
    purse.move("gold", "copper").value();
}

struct Purse {
    int copper = 0;
    bool operator==(const Purse&) const = default;
};
constexpr auto cairn_describe(Tag<Purse> /*tag*/) {
    return fields(field("copper", &Purse::copper)).schema<2, gold_to_copper, rename_gold>();
}

struct Forgetful {};
constexpr auto cairn_describe(Tag<Forgetful> /*tag*/) { return fields().schema<1>(); }

TEST_CASE("the steps that the data needs run in order, and no others") {
    Calls calls;
    CHECK(reread<Purse>(Ancient{3}, {.context = calls}).value().copper == 300);
    CHECK(read<Purse>("<s_int32 id='gold'>3</s_int32><u_int8 id='$version'>1</u_int8>", {.context = calls})
              .value()
              .copper == 3);
    CHECK(reread<std::vector<Purse>>(std::vector<Ancient>{{1}, {2}}, {.context = calls}).value().at(1).copper == 200);
    CHECK(calls.count == 4);
    CHECK(stored(std::vector<Purse>{{5}}, calls) ==
          "<array><list><u_int32 id='$version'>2</u_int32><s_int32 id='copper'>5</s_int32></list></array>");
    CHECK(stored(Purse{5}, calls) == "<u_int32 id='$version'>2</u_int32><s_int32 id='copper'>5</s_int32>");
    CHECK(calls.count == 4);
    const LoadOptions as_old{.missing_version = MissingVersion::oldest};
    CHECK(outcome(read<Purse>("", as_old)) == "input: gold: migrating from schema version 0: no such record");
    CHECK(outcome(read<Forgetful>("", as_old)) == Mentions{"reads only from 1 on"});
}

TEST_CASE("a newer schema is too new, not corrupt") {
    CHECK(reread<Ancient>(Purse()).error().code() == ErrorCode::too_new);
    CHECK(reread<Forgetful>(Purse()).error().code() == ErrorCode::too_new);
    CHECK(outcome(reread<std::vector<Ancient>>(std::vector<Purse>(2))) ==
          "[0][0]: was saved by a newer version of the game: its schema version is 2, and this build reads up to 0");
}

TEST_CASE_FIXTURE(Saves, "a slot's file is migrated in memory only") {
    SlotContents contents;
    contents.add("purse.data", Ancient{7});
    const Slot slot = slots.save(quick, contents).value();
    const auto before = disk.files();
    Calls calls;
    CHECK(slot.load<Purse>("purse.data", {.context = calls}).value().copper == 700);
    CHECK(disk.files() == before);
}

TEST_CASE("typed XML that has no version is an error, and an option takes it as current") {
    Calls calls;
    Notices notices;
    const std::string purses = "<array>" + repeat("<list><u_int8 id='gold'>3</u_int8></list>", 2) + "</array>";
    const Error error = read<std::vector<Purse>>(purses, {.context = calls}).error();
    CHECK((error.code() == ErrorCode::ambiguous && error.file() == "input" && error.path().text() == "[0][0]"));

    const LoadOptions typed{.context = calls, .notices = notices.sink(), .missing_version = MissingVersion::current};
    CHECK(read<Purse>("<u_int8 id='copper'>3</u_int8>", typed).value().copper == 3);
    CHECK(read<Purse>("<u_int8 id='$version'>0</u_int8><u_int8 id='gold'>3</u_int8>", typed).value().copper == 300);
    CHECK(reread<Purse>(Ancient{3}, {.context = calls, .notices = notices.sink()}).value().copper == 300);
    CHECK(notices.seen.empty());
}

} // namespace
} // namespace test::reflect_migration
