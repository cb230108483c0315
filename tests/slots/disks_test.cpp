#include "slots/saves.hpp"

// Slots on disks that are slow at something, or lack it.
namespace test::slots_disks {
namespace {

/// How often the drive is flushed while a slot is saved in full and then with a base. Each file has its own folder.
std::size_t flushes_for(int files, bool has_links, bool renames_folders) {
    Saves saves;
    saves.disk.has_links = has_links;
    saves.disk.renames_folders = renames_folders;
    SlotContents contents = contents_of(1);
    for (int index = 0; index < files; ++index) contents.add("chunks/" + std::to_string(index) + "/land.data", index);
    saves.slots.save(saves.quick, changes_to(saves.slots.save(saves.quick, contents).value(), 2)).value();
    const std::size_t flushes = saves.disk.flushes;

    saves.disk.cut_power(FakeDisk::Survives::nothing);
    CHECK(saves.history(saves.quick) == std::vector{2, 1});
    CHECK(saves.restarted().load_newest().value().load<int>("chunks/0/land.data").value() == 0);
    return flushes;
}

TEST_CASE("a save of many files flushes the drive no more often than a save of few") {
    CHECK(flushes_for(60, true, true) == flushes_for(1, true, true));
    CHECK(flushes_for(60, false, true) == flushes_for(1, false, true));
    CHECK(flushes_for(60, false, false) == flushes_for(1, false, false));
}

/// As a browser's OPFS.
struct BrowserSaves : Saves {
    BrowserSaves() { disk.renames_folders = disk.has_links = disk.has_locks = false; }

    std::vector<std::string> names_in(const FileName& folder) { return disk.list(folder).value(); }
};

TEST_CASE("where no folder can be renamed, slots still drop old backups, are renamed, and are removed") {
    BrowserSaves saves;
    for (const int number : {1, 2, 3, 4, 5}) saves.put(number);
    CHECK(saves.history(saves.quick) == std::vector{5, 4, 3});
    CHECK(saves.names_in("saves/slots/quick").size() == 1);
    CHECK(saves.names_in("saves/backups/quick").size() == 2);

    const SlotId inn = saves.slots.rename(saves.quick, "Inn").value();
    CHECK(saves.history(inn) == std::vector{5, 4, 3});
    CHECK(saves.names_in("saves/slots") == std::vector{inn.folder});

    saves.slots.remove(inn).value();
    CHECK(saves.disk.files().empty());
    CHECK(saves.notices.all() == "");
}

TEST_CASE("where no folder can be renamed, a slot is removed from a full disk too") {
    BrowserSaves saves;
    for (const int number : {1, 2}) saves.put(number);
    saves.disk.before = [](std::string_view operation, const FileName&) {
        return operation == "create" || operation == "make_folder" ? Error(ErrorCode::io, "no space") : Status();
    };
    saves.slots.remove(saves.quick).value();
    CHECK(saves.disk.files().empty());
}

TEST_CASE("where no folder can be renamed, a rename that was killed and then finished survives a power cut") {
    for_each_step(step_stride, [](std::size_t step) {
        BrowserSaves saves;
        saves.put(1);
        saves.disk.fail_at(step, true);
        static_cast<void>(saves.slots.rename(saves.quick, "Inn"));
        const bool has_failed = saves.disk.has_failed();
        saves.slots = saves.restarted();
        // The next change is stopped once it has cleared the old place, before it syncs the journal's folders.
        saves.disk.before = [&, is_stopped = false](std::string_view operation, const FileName& name) mutable {
            is_stopped = is_stopped || (operation == "remove" && name.text() == "saves/slots/quick");
            return is_stopped ? Error(ErrorCode::io, "no power") : Status();
        };
        static_cast<void>(saves.slots.rename(SlotId::named("absent"), "none"));
        saves.disk.cut_power(FakeDisk::Survives::nothing);
        CHECK(number_in(saves.restarted().load_newest()) == 1);
        return has_failed;
    });
}

TEST_CASE("where no folder can be renamed and nothing is locked, a power cut costs no backup") {
    for_each_step(step_stride, [](std::size_t step) {
        BrowserSaves saves;
        saves.put(1);
        saves.disk.fail_at(step, true);
        static_cast<void>(saves.slots.save(saves.quick, contents_of(2)));
        const bool has_failed = saves.disk.has_failed();
        saves.disk.cut_power(FakeDisk::Survives::everything);
        saves.slots = saves.restarted();

        std::vector<int> expected = saves.history(saves.quick);
        expected.insert(expected.begin(), 3);
        saves.put(3);
        CHECK(saves.history(saves.quick) == expected);
        CHECK(expected.back() == 1);
        return has_failed;
    });
}

TEST_CASE("where no folder can be renamed, no failure costs a backup whose place holds a damaged copy") {
    for_each_step(step_stride, [](std::size_t step) {
        BrowserSaves saves;
        const FileName files = saves.put(1).directory;
        const FileName copy = FileName("saves/backups/quick") / files.parent().leaf() / files.leaf();
        write_file(copy / "state.data", "cut short", &saves.disk);
        saves.disk.fail_at(step, false);
        static_cast<void>(saves.slots.save(saves.quick, contents_of(2)));
        const bool has_failed = saves.disk.has_failed();
        saves.disk.cut_power(FakeDisk::Survives::everything);
        saves.slots = saves.restarted();

        saves.put(3);
        CHECK(std::ranges::count(saves.history(saves.quick), 1) == 1);
        return has_failed;
    });
}

} // namespace
} // namespace test::slots_disks
