#include "slots/saves.hpp"

#include <atomic>
#include <thread>

// Others use the folder too: readers, writers, and programs that hold its files open.
namespace test::slots_sharing {
namespace {

/// Runs `intruder` before step number `step` of `work`, and says whether there was such a step.
bool interrupt(FakeDisk& disk, std::size_t step, const std::function<void()>& work,
               const std::function<void()>& intruder) {
    std::size_t steps = 0;
    disk.before = [&](std::string_view, const FileName&) {
        if (steps++ == step) intruder();
        return Status();
    };
    work();
    disk.before = nullptr;
    return steps > step;
}

/// The slot holds 2 or 3, and may have another name or be gone. None of that is damage.
void read_beside_writer(Saves& saves) {
    for (const SlotInfo& slot : saves.slots.list().value()) CHECK(outcome(slot.health) == "ok");
    for (const SlotInfo& version : saves.slots.versions(saves.quick).value_or({}))
        CHECK(outcome(version.health) == "ok");
    for (const Result<Slot>& slot : {saves.slots.load_or_backup(saves.quick), saves.slots.load_newest()}) {
        if (slot) {
            CHECK((slot->info.metadata.saved_at.time_since_epoch() >= 2h));
        } else {
            CHECK(code_of(slot) == ErrorCode::not_found);
        }
    }
}

TEST_CASE("a reader reports no damage, wherever it and a writer cut into each other") {
    std::function<void(Saves&)> write;
    SUBCASE("save") {
        write = [](Saves& saves) { saves.put(3); };
    }
    SUBCASE("rename") {
        write = [](Saves& saves) { saves.slots.rename(saves.quick, "Inn").value(); };
    }
    SUBCASE("remove") {
        write = [](Saves& saves) { saves.slots.remove(saves.quick).value(); };
    }
    for (const bool is_reader_cut : {true, false}) {
        for_each_step(step_stride, [&](std::size_t step) {
            Saves saves;
            saves.disk.follows_windows_rules = false;
            saves.slots =
                SaveSlots("saves", {.backups = 1, .notices = saves.notices.sink(), .file_system = &saves.disk});
            saves.put(1);
            saves.put(2);
            const std::function<void()> reader = [&] { read_beside_writer(saves); };
            const std::function<void()> writer = [&] { write(saves); };
            const bool was_cut = is_reader_cut ? interrupt(saves.disk, step, reader, writer)
                                               : interrupt(saves.disk, step, writer, reader);
            CHECK(saves.notices.all() == "");
            return was_cut;
        });
    }
}

TEST_CASE("the search path lists a slot whole, wherever a save cuts in") {
    for_each_step(1, [&](std::size_t step) {
        Saves saves;
        const path::Directories where{.save = saves.put(1), .file_system = &saves.disk};
        const auto list = [&] { CHECK(path::list(where, "").value_or({}).size() == 3); };
        return interrupt(saves.disk, step, list, [&] { saves.put(2); });
    });
}

TEST_CASE("without locks, a save that cuts into another leaves both whole") {
    for_each_step(step_stride, [&](std::size_t step) {
        Saves saves;
        saves.disk.has_locks = false;
        saves.disk.follows_windows_rules = false;
        saves.put(1);
        const bool was_cut = interrupt(
            saves.disk, step, [&] { saves.put(2); },
            [&] { saves.restarted().save(saves.quick, contents_of(3)).value(); });
        const std::vector<int> states = saves.history(saves.quick);
        if (was_cut) CHECK((states == std::vector{2, 3, 1} || states == std::vector{3, 2, 1}));
        return was_cut;
    });
}

TEST_CASE("a saver that never pauses lets another have its turn" * doctest::skip(!HAS_THREADS)) {
    const TemporaryFolder folder;
    std::atomic<int> busy_saves = 0;
    std::atomic<bool> is_done = false;
    std::thread busy([&] {
        const SaveSlots slots(folder.name());
        while (!is_done && slots.autosave(contents_of(1))) ++busy_saves;
        is_done = true;
    });
    while (busy_saves == 0 && !is_done) std::this_thread::yield();
    for (int number = 1; number <= 5; ++number)
        CHECK(outcome(SaveSlots(folder.name()).save(SlotId::quick(), contents_of(number))) == "ok");
    CHECK(!is_done.exchange(true));
    busy.join();
}

TEST_CASE_FIXTURE(Saves, "slots and backups may lie on two disks") {
    SUBCASE("slots") { disk.other_disk = "saves/slots"; }
    SUBCASE("backups") { disk.other_disk = "saves/backups"; }
    Slot slot = put(1);
    for (const int number : {2, 3, 4}) slot = slots.save(quick, changes_to(slot, number)).value();
    CHECK(names_in("saves/slots/quick", &disk).size() == 1);
    CHECK(history(slots.rename(quick, "Inn").value()) == std::vector{4, 3, 2});
    CHECK(notices.all() == "");
}

TEST_CASE_FIXTURE(Saves, "a scanner that holds every new file costs no save, and stops no pruning") {
    disk.scanner = [](const FileName& /*file*/) { return true; };
    for (int number = 1; number <= 6; ++number) {
        CHECK(number_in(put(number)) == number);
        disk.end_scan();
    }
    CHECK(history(quick) == std::vector{6, 5, 4});
}

TEST_CASE_FIXTURE(Saves, "a version with an open file waits, while the others are pruned") {
    std::unique_ptr<ByteSource> stream = disk.open(put(1).directory / "state.data").value();
    for (int number = 2; number <= 6; ++number) put(number);
    CHECK(history(quick) == std::vector{6, 5, 4, 1});
    CHECK(notices.seen.at(0).code == NoticeCode::not_tidied);
    stream.reset();
    put(7);
    CHECK(history(quick) == std::vector{7, 6, 5});
    CHECK(disk.files().size() == 12);
}

TEST_CASE_FIXTURE(Saves, "a slot with an open file is renamed once, and its old name is free at once") {
    put(1);
    std::unique_ptr<ByteSource> stream = disk.open(put(2).directory / "state.data").value();
    const SlotId inn = slots.rename(quick, "Inn").value();
    CHECK(slots.list().value().size() == 1);
    CHECK(slots.list().value().at(0).metadata.title == "Inn");
    put(3);
    CHECK(history(quick) == std::vector{3});
    CHECK(history(inn) == std::vector{2, 1});

    const path::Directories where{.save = slots.load(inn).value(), .file_system = &disk};
    stream.reset();
    put(4);
    CHECK(path::list(where, "maps").value_or({}).size() == 1);
    CHECK(history(inn) == std::vector{2, 1});
    CHECK(slots.load(inn).value().info.metadata.title == "Inn");
    CHECK(names_in(FileName("saves/slots") / inn.folder, &disk).size() == 1);
    CHECK(disk.files().size() == 16);
}

TEST_CASE_FIXTURE(Saves, "a version that lies on two disks follows two renames with both copies") {
    disk.other_disk = "saves/backups";
    const std::unique_ptr<ByteSource> stream = disk.open(put(1).directory / "state.data").value();
    put(2);
    const SlotId inn = slots.rename(quick, "Inn").value();
    CHECK(history(slots.rename(inn, "Mine").value()) == std::vector{2, 1});
    CHECK(history(inn).empty());
}

TEST_CASE_FIXTURE(Saves, "a slot with an open file is removed, and its files go later") {
    std::unique_ptr<ByteSource> stream = disk.open(put(1).directory / "state.data").value();
    slots.remove(quick).value();
    CHECK(slots.list().value().empty());
    CHECK(code_of(slots.load_or_backup(quick)) == ErrorCode::not_found);
    stream.reset();
    slots.autosave({}).value();
    CHECK(disk.files().size() == 1);
}

TEST_CASE_FIXTURE(Saves, "a removed slot doesn't come back while the journal can't be read") {
    const std::unique_ptr<ByteSource> stream = disk.open(put(1).directory / "state.data").value();
    slots.remove(quick).value();
    disk.before = [](std::string_view operation, const FileName& name) {
        return operation == "read" && name.leaf() == ".moves.data" ? Status(Error(ErrorCode::io, "bad")) : Status();
    };
    CHECK(code_of(slots.load(quick)) == ErrorCode::io);
    CHECK(code_of(slots.load_newest()) == ErrorCode::io);
}

TEST_CASE_FIXTURE(Saves, "a save beside a removed version stays current, even if the journal is lost") {
    put(1);
    const std::unique_ptr<ByteSource> stream = disk.open(put(2).directory / "state.data").value();
    slots.remove(quick).value();
    put(3);
    write_file("saves/backups/.moves.data", "", &disk);
    CHECK(number_in(slots.load(quick)) == 3);
    notices.messages.clear();
    slots.autosave({}).value();
    CHECK(notices.all() == Mentions{".moves.data: is damaged"});
}

} // namespace
} // namespace test::slots_sharing
