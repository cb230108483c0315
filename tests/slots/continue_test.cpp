#include "slots/saves.hpp"

// Which version is loaded.
namespace test::slots_continue {
namespace {

TEST_CASE_FIXTURE(Saves, "continuing takes the newest good save of any slot") {
    CHECK(outcome(slots.load_newest()) == "saves: there are no saves");
    for (const int number : {1, 2, 3, 4}) slots.autosave(contents_of(number)).value();
    damage(slots.autosave(contents_of(5)).value());
    CHECK(number_in(slots.load_newest()) == 4);
    CHECK(notices.messages.size() == 1);
}

TEST_CASE_FIXTURE(Saves, "continuing takes the last save, whatever the clock said") {
    for (const int hours : {500, 900'000, 501, 1, 502}) {
        put(hours);
        CHECK(number_in(restarted().load_newest()) == hours);
        restarted().autosave(contents_of(hours + 2)).value();
        CHECK(number_in(restarted().load_newest()) == hours + 2);
    }
}

TEST_CASE_FIXTURE(Saves, "two machines that share a save from a wrong clock still agree on the last save") {
    put(900'000);
    put(500);
    Saves laptop;
    laptop.receive_from(*this);
    for (const int hours : {501, 502}) put(hours);
    laptop.put(503);
    receive_from(laptop);
    CHECK(number_in(slots.load_newest()) == 503);
}

/// A quick slot with three saves of its own, and one that another machine made later.
struct Synced : Saves {
    Synced() {
        for (const int number : {1, 2, 3}) current = put(number);
        Saves laptop;
        laptop.put(99);
        receive_from(laptop);
    }

    Slot current;
};

TEST_CASE_FIXTURE(Synced, "a rival that is later than the backups is the first to stand in for a damaged save") {
    damage(put(100));
    CHECK(number_in(slots.load_newest()) == 99);
    CHECK(number_in(slots.load_or_backup(quick)) == 99);
    CHECK(notices.seen.at(0).code == NoticeCode::backup_used);
}

TEST_CASE_FIXTURE(Synced, "each way to load a save tells of its rival") {
    SUBCASE("by its id") { slots.load(quick).value(); }
    SUBCASE("with backups to fall back on") { CHECK(number_in(slots.load_or_backup(quick)) == 99); }
    SUBCASE("from the list") { slots.load(slots.list().value().at(0)).value(); }
    SUBCASE("in a salvage") { slots.salvage(current.info).value(); }
    CHECK(notices.seen.size() == 1);
    CHECK(notices.seen.at(0).code == NoticeCode::rival_version);
}

TEST_CASE("the backups that release 1.0.0 saved stand in by their numbers, whatever the clock said") {
    const TemporaryFolder folder;
    const std::filesystem::path saves = path_of(folder / "saves");
    std::filesystem::copy(path_of(source_file("released/1.0.0/saves")), saves,
                          std::filesystem::copy_options::recursive);
    const SaveSlots slots(folder / "saves");
    const SlotId id = slots.list().value().at(0).id;
    const std::vector<SlotInfo> old = slots.versions(id).value();
    std::filesystem::rename(saves / "slots" / id.folder / old.at(0).version, saves / "slots" / id.folder / "2-5");
    write_file(slots.save(id, contents_of(3)).value().directory / "state.data", "");
    CHECK(slots.load_newest().value().info.version == "2-5");
    CHECK(slots.load_or_backup(id).value().info.version == "2-5");
}

TEST_CASE("a save that meets a passing read error is still the last one") {
    std::size_t steps = 0;
    for (std::size_t failing = 0; failing <= steps; failing += step_stride) {
        CAPTURE(failing);
        Saves saves;
        saves.slots.autosave(contents_of(900'000)).value();
        steps = 0;
        saves.disk.before = [&](std::string_view operation, const FileName&) {
            const bool is_read = operation == "list" || operation == "open" || operation == "info";
            return is_read && steps++ == failing ? Status(Error(ErrorCode::io, "it passes")) : Status();
        };
        const Result<Slot> saved = saves.slots.save(saves.quick, contents_of(2));
        saves.disk.before = nullptr;
        CHECK(number_in(saves.slots.load_newest()) == (saved ? 2 : 900'000));
    }
    CHECK(steps > 0);
}

TEST_CASE_FIXTURE(Saves, "an unreadable folder stops Continue only if it is a slot's") {
    put(1);
    std::string unreadable;
    disk.before = [&](std::string_view, const FileName& name) {
        return name.leaf() == unreadable ? Status(Error(ErrorCode::io, "permission denied")) : Status();
    };
    disk.make_folder("saves/slots/lost+found").value();
    unreadable = "lost+found";
    put(2);
    CHECK(number_in(slots.load_newest()) == 2);
    CHECK(notices.all().empty());

    slots.save({"my copy"}, contents_of(3)).value();
    unreadable = "my copy";
    put(4);
    CHECK(code_of(slots.load_newest()) == ErrorCode::io);
}

TEST_CASE_FIXTURE(Saves, "where the backups can't be read, a good slot loads, and nothing stands in for a bad one") {
    slots.autosave(contents_of(1)).value();
    put(2);
    const Slot slot = put(3);
    disk.before = [](std::string_view, const FileName& name) {
        const bool is_unreadable = name.text().starts_with("saves/backups");
        return is_unreadable ? Status(Error(ErrorCode::io, "permission denied")) : Status();
    };
    CHECK(outcome(slots.list().value().at(0).health) == "ok");
    CHECK(number_in(slots.load_newest()) == 3);
    CHECK(notices.seen.at(0).code == NoticeCode::unreadable_folder);
    CHECK(code_of(slots.versions(quick)) == ErrorCode::io);
    damage(slot);
    CHECK(!slots.load_newest());
    CHECK(slots.salvage(slot.info).value().slot.info.files.size() == 2);
}

TEST_CASE_FIXTURE(Saves, "without stamps too, Continue gets past damage that a read has found") {
    disk.fixed_stamp = 0;
    put(1);
    const Slot second = put(2);
    const std::string inn = read_file(second.directory / "maps/inn.xml", &disk);
    write_file(second.directory / "maps/inn.xml", std::string(inn.size(), ' '), &disk);
    CHECK(!restarted(SlotCheck::on_read).load_newest().value().open("maps/inn.xml"));
    for (int round = 0; round < 2; ++round) CHECK(state_of(restarted(SlotCheck::on_read).load_newest()) == 1);
}

TEST_CASE_FIXTURE(Saves, "a backup with a time from a wrong clock doesn't pass for the last save") {
    const FileName early = FileName("saves/backups/quick") / put(1).info.version;
    put(2);
    disk.rename(early, "saves/backups/quick/1-4000000000000").value();
    CHECK(number_in(slots.load_newest()) == 2);
}

TEST_CASE_FIXTURE(Saves, "no passing failure of a read makes a load go back") {
    put(1);
    put(2);
    for (const ErrorCode code : {ErrorCode::io, ErrorCode::busy, ErrorCode::out_of_memory}) {
        for (const bool is_continuing : {false, true}) {
            std::size_t steps = 0;
            for (std::size_t failing = 0; failing <= steps; ++failing) {
                CAPTURE(failing);
                steps = 0;
                disk.before = [&](std::string_view, const FileName&) {
                    return steps++ == failing ? Status(Error(code, "it passes")) : Status();
                };
                const Result<Slot> slot = is_continuing ? slots.load_newest() : slots.load_or_backup(quick);
                disk.before = nullptr;
                CHECK((slot ? number_in(slot) == 2 : slot.error().code() == code));
            }
            CHECK(steps > 20);
        }
    }
    CHECK(notices.all().empty());
}

TEST_CASE_FIXTURE(Saves, "a backup that can't be read just now isn't pruned as damaged") {
    for (const int number : {1, 2, 3}) put(number);
    disk.before = [](std::string_view operation, const FileName& name) {
        const bool is_unreadable = operation == "read" && name.text().starts_with("saves/backups/quick");
        return is_unreadable ? Status(Error(ErrorCode::io, "it passes")) : Status();
    };
    put(4);
    disk.before = nullptr;
    CHECK(history(quick) == std::vector{4, 3, 2, 1});
}

TEST_CASE_FIXTURE(Saves, "any change to a manifest that matters is damage, so the backup is loaded") {
    put(1);
    const FileName manifest = put(2).directory.parent() / "manifest.data";
    const std::string good = read_file(manifest, &disk);
    std::size_t fallbacks = 0;
    for (std::size_t place = 0; place < good.size(); ++place) {
        CAPTURE(place);
        std::string bad = good;
        bad[place] = static_cast<char>(bad[place] ^ (1 << place % 8));
        write_file(manifest, bad, &disk);
        const Result<Slot> slot = slots.load_or_backup(quick);
        const bool is_backup = slot && slot->info.is_backup;
        CHECK(number_in(slot) == (is_backup ? 1 : 2));
        if (is_backup) ++fallbacks;
    }
    // Some bytes of the gzip header say nothing.
    CHECK(fallbacks > good.size() * 9 / 10);

    save(manifest, std::vector{1, 2}, {.file_system = &disk}).value();
    CHECK(number_in(slots.load_or_backup(quick)) == 1);
}

} // namespace
} // namespace test::slots_continue
