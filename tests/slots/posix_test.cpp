#include "slots/saves.hpp"
#include "support/child_process.hpp"
#include "support/random_document.hpp"

#include <thread>

namespace test::slots_posix {
namespace {

TEST_CASE("slots on an unplugged disk are an error, and backups on one stop no save") {
    const TemporaryFolder folder;
    const SaveSlots slots(folder / "saves");
    for (const int number : {1, 2}) slots.save(SlotId::quick(), contents_of(number)).value();
    const auto unplug = [&](const FileName& name) {
        std::filesystem::remove_all(path_of(folder / name));
        std::filesystem::create_directory_symlink(path_of(folder / "unplugged"), path_of(folder / name));
    };
    unplug("saves/backups");
    const Slot third = slots.save(SlotId::quick(), contents_of(3)).value();
    CHECK(number_in(slots.load_newest()) == 3);
    write_file(third.directory / "state.data", "");
    CHECK(outcome(slots.load_newest()) == Mentions{"its backups can't be read"});

    for (const FileName name : {"saves/slots", "saves"}) {
        unplug(name);
        CHECK(code_of(slots.list()) == ErrorCode::io);
        CHECK(code_of(slots.load_or_backup(SlotId::quick())) == ErrorCode::io);
        CHECK(slots.load_newest().error().file() == (folder / name).text());
        CHECK(slots.save(SlotId::quick(), contents_of(4)).error().file() == (folder / name).text());
    }
}

/// Kills a process that repeats `work`, at random times, until `check` has returned true ten times.
void kill_repeatedly(const std::function<void()>& work, const std::function<bool()>& check) {
    Dice dice(2);
    int changes = 0;
    const std::size_t least_rounds = step_stride == 1 ? 40 : 0;
    for (std::size_t round = 0; round < least_rounds || (changes < 10 && round < 2000); ++round) {
        {
            const ChildProcess game(work);
            std::this_thread::sleep_for(std::chrono::microseconds(dice.below(20'000) + 200 * round));
        }
        if (check()) ++changes;
    }
    CHECK(changes >= 10);
}

TEST_CASE("a process that is killed while saving always leaves a whole slot") {
    const TemporaryFolder folder;
    const SaveSlots slots(folder.name());
    slots.save(SlotId::quick(), contents_of(1)).value();
    int newest = 1;
    kill_repeatedly([&] { slots.save(SlotId::quick(), contents_of(++newest)).value(); },
                    [&] {
                        const int found = number_in(slots.load(SlotId::quick()));
                        CHECK(found >= newest);
                        return std::exchange(newest, found) != found;
                    });
}

TEST_CASE("a process that is killed while saving its changes always leaves a whole slot") {
    const TemporaryFolder folder;
    const SaveSlots slots(folder.name(), {.backups = 1});
    slots.autosave(contents_of(1)).value();
    int newest = 1;
    const auto save_changes = [&] {
        const Slot slot = slots.load_newest().value();
        slots.autosave(changes_to(slot, state_of(slot) + 1)).value();
    };
    kill_repeatedly(save_changes, [&] {
        const Slot slot = slots.load_newest().value();
        CHECK((!slot.info.is_backup && slot.info.files.size() == 3 && state_of(slot) >= newest));
        return std::exchange(newest, state_of(slot)) != state_of(slot);
    });
}

TEST_CASE("a process that is killed while renaming always leaves the slot once, with its backup") {
    const TemporaryFolder folder;
    const SaveSlots slots(folder.name());
    for (const int number : {1, 2}) slots.save(SlotId::named("0"), contents_of(number)).value();
    std::string title = "0";
    const auto rename = [&] {
        const SlotInfo slot = slots.list().value().at(0);
        slots.rename(slot.id, std::to_string(std::stoi(slot.metadata.title) + 1)).value();
    };
    kill_repeatedly(rename, [&] {
        const std::vector<SlotInfo> list = slots.list().value();
        const std::string& found = list.at(0).metadata.title;
        CHECK((list.size() == 1 && list[0].id == SlotId::named(found)));
        CHECK(number_in(slots.load(list[0].id)) == 2);
        CHECK(number_in(slots.load(slots.versions(list[0].id).value().at(1))) == 1);
        return std::exchange(title, found) != found;
    });
}

TEST_CASE("a process that is killed while removing never leaves a slot's backup in its place") {
    const TemporaryFolder folder;
    const SaveSlots slots(folder.name());
    const auto fill = [&] {
        for (int index = 0; index < 8; ++index) {
            const SlotId id = SlotId::named(std::to_string(index));
            if (slots.versions(id)) continue;
            for (const int number : {1, 2}) slots.save(id, contents_of(number)).value();
        }
    };
    const auto remove_all = [&] {
        for (const SlotInfo& slot : slots.list().value()) slots.remove(slot.id).value();
    };
    fill();
    kill_repeatedly(remove_all, [&] {
        const std::size_t left = slots.list().value().size();
        fill();
        const std::vector<SlotInfo> refilled = slots.list().value();
        CHECK(refilled.size() == 8);
        for (const SlotInfo& slot : refilled) {
            CHECK(number_in(slots.load(slot.id)) == 2);
            CHECK(slots.versions(slot.id).value().size() == 2);
        }
        return left < 8;
    });
}

} // namespace
} // namespace test::slots_posix
