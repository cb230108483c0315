#include "slots/saves.hpp"

namespace test::slots_playthrough {
namespace {

SlotContents game_of(const std::string& playthrough, int number) {
    SlotContents contents = contents_of(number);
    contents.metadata.playthrough = playthrough;
    return contents;
}

TEST_CASE_FIXTURE(Saves, "each playthrough has its own autosaves and quick save, and the menu has them all") {
    int number = 0;
    for (const char* playthrough : {"", "Ada", "ada", "../a:b"}) {
        for (int round = 0; round < 4; ++round) slots.autosave(game_of(playthrough, ++number)).value();
        slots.save(SlotId::quick(playthrough), contents_of(++number)).value();
    }
    CHECK(slots.list().value().size() == 16);
    CHECK(state_of(slots.load(quick)) == 5);
    CHECK(state_of(slots.load(SlotId::automatic(1, "Ada"))) == 9);

    const Slot last = slots.load_newest().value();
    CHECK((state_of(last) == 20 && last.info.metadata.playthrough == "../a:b"));
    CHECK((last.info.id == SlotId::quick("../a:b") && last.info.id.kind() == SlotId::Kind::quick));
    CHECK(outcome(slots.save(last.info.id, contents_of(21))) == "ok");
    CHECK((slots.autosave(changes_to(last, 22)).value().info.id == SlotId::automatic(2, "../a:b")));
}

TEST_CASE_FIXTURE(Saves, "a save can't take another playthrough's quick or automatic slot") {
    for (const SlotId& id : {quick, SlotId::quick("Bob"), SlotId::automatic(1)})
        CHECK(code_of(slots.save(id, game_of("Ada", 1))) == ErrorCode::invalid);
    CHECK(slots.save(SlotId::named("Inn"), game_of("Ada", 1)).value().info.metadata.playthrough == "Ada");
}

TEST_CASE_FIXTURE(Saves, "Continue goes from an autosave to its playthrough's others, and says what it passed over") {
    slots.autosave(game_of("Ada", 1)).value();
    const Slot second = slots.autosave(game_of("Ada", 2)).value();
    slots.autosave(game_of("Bob", 3)).value();
    slots.save(SlotId::quick("Ada"), contents_of(4)).value();
    const Slot last = slots.autosave(game_of("Ada", 5)).value();
    CHECK(slots.load_newest().value().passed_over.empty());

    damage(second);
    disk.remove(last.directory.parent() / "manifest.data").value();
    const Slot slot = slots.load_newest().value();
    CHECK(state_of(slot) == 1);
    REQUIRE(slot.passed_over.size() == 2);
    CHECK(slot.passed_over[0].version == last.info.version);
    CHECK((slot.passed_over[1].id == second.info.id && code_of(slot.passed_over[1].health) == ErrorCode::damaged));

    damage(slot);
    CHECK(code_of(slots.load_newest()) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(Saves, "Continue goes from any other slot only to its own earlier versions") {
    SlotId id = quick;
    SUBCASE("quick") {}
    SUBCASE("named") { id = SlotId::named("Inn"); }
    const Slot first = slots.save(id, contents_of(1)).value();
    slots.autosave(contents_of(2)).value();
    damage(slots.save(id, contents_of(3)).value());
    const Slot backup = slots.load_newest().value();
    CHECK((state_of(backup) == 1 && backup.info.version == first.info.version && backup.passed_over.size() == 1));
    damage(backup);
    CHECK(code_of(slots.load_newest()) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(Saves, "another playthrough's save doesn't stand in for the one that overwrote it") {
    const SlotId inn = SlotId::named("Inn");
    slots.save(inn, game_of("Ada", 1)).value();
    const Slot last = slots.save(inn, game_of("Bob", 2)).value();
    damage(last);
    CHECK(code_of(slots.load_or_backup(inn)) == ErrorCode::damaged);
    CHECK(code_of(slots.load_newest()) == ErrorCode::damaged);
    disk.remove(last.directory.parent() / "manifest.data").value();
    CHECK(code_of(slots.load_newest()) == ErrorCode::damaged);
    CHECK(history(inn) == std::vector{-1, 1});
}

} // namespace
} // namespace test::slots_playthrough
