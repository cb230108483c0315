#include "slots/saves.hpp"
#include "slots/versions/manifest.hpp"

// What sync brings from another machine, and what it leaves behind.
namespace test::slots_machines {
namespace {

using States = std::vector<int>;

/// Two machines that share one quick save.
struct Desk : Saves {
    Desk() {
        put(1);
        laptop.receive_from(*this);
    }

    /// The state of each entry in the menu, as its id loads it.
    States menu() {
        const SaveSlots fresh = restarted();
        States states;
        for (const SlotInfo& slot : fresh.list().value()) states.push_back(state_of(fresh.load(slot.id)));
        return states;
    }

    /// Deletes files as sync does, which leaves their folders.
    void delete_files_in(const FileName& folder) {
        for (const auto& [name, content] : disk.files()) {
            if (name.starts_with(folder.text() + '/')) disk.remove(name).value();
        }
    }

    Saves laptop;
};

/// They went separate ways, and the laptop saved last.
struct Rivals : Desk {
    Rivals() {
        for (const int number : {2, 3}) put(number);
        laptop.put(50);
        receive_from(laptop);
    }

    [[nodiscard]] SlotId id_of(std::size_t entry) const { return slots.list().value().at(entry).id; }
};

TEST_CASE_FIXTURE(Desk, "machines that take turns make no rivals") {
    for (int number = 2; number < 20; number += 4) {
        laptop.slots.load_newest().value();
        laptop.slots.autosave(contents_of(number)).value();
        laptop.put(number + 1);
        receive_from(laptop);
        slots.load_newest().value();
        slots.autosave(contents_of(number + 2)).value();
        put(number + 3);
        laptop.receive_from(*this);
    }
    CHECK(menu() == States{21, 20, 18, 16});
    CHECK(notices.all().empty());
}

TEST_CASE_FIXTURE(Desk, "going back to an earlier save on the other machine makes no rivals") {
    laptop.slots.save(SlotId::named("Inn"), contents_of(2)).value();
    for (const int number : {3, 4, 5}) laptop.slots.autosave(contents_of(number)).value();
    receive_from(laptop);
    slots = restarted();
    slots.load(SlotId::named("Inn")).value();
    for (const int number : {6, 7, 8}) slots.autosave(contents_of(number)).value();
    put(9);
    CHECK(menu() == States{9, 8, 7, 6, 2});
}

TEST_CASE_FIXTURE(Desk, "saves that went a separate way in other slots are kept too, in later runs as well") {
    SUBCASE("the other machine's") {
        for (const int number : {2, 3, 4}) laptop.slots.autosave(contents_of(number)).value();
        put(5);
    }
    SUBCASE("this machine's") {
        for (const int number : {2, 3, 4}) slots.autosave(contents_of(number)).value();
        laptop.slots.autosave(contents_of(5)).value();
    }
    receive_from(laptop);
    for (int number = 10; number < 30; ++number) {
        slots = restarted();
        slots.load_newest().value();
        slots.autosave(contents_of(number)).value();
    }
    States states = menu();
    std::erase_if(states, [](int state) { return state == 1 || state == 5; });
    CHECK(states == States{29, 28, 27, 4, 3, 2});
}

TEST_CASE_FIXTURE(Desk,
                  "a save that went a separate way is told from the game's own, however many later slots there are") {
    const SlotId theirs = SlotId::named("theirs");
    const SlotId own = SlotId::named("own");
    laptop.slots.save(theirs, contents_of(2)).value();
    slots.save(own, contents_of(3)).value();
    for (int number = 100; number < 160; ++number)
        slots.save(SlotId::named(std::to_string(number)), contents_of(number)).value();
    receive_from(laptop);

    slots = restarted();
    slots.load(SlotId::named("159")).value();
    slots.save(theirs, contents_of(4)).value();
    slots.save(own, contents_of(5)).value();
    States states = menu();
    std::erase_if(states, [](int state) { return state >= 100; });
    std::ranges::sort(states);
    CHECK(states == States{1, 2, 4, 5});
}

TEST_CASE_FIXTURE(Desk, "loading a profile doesn't let a save replace what arrived while the game ran") {
    slots.save(SlotId::named("Profile"), contents_of(2)).value();
    laptop.receive_from(*this);
    laptop.put(50);
    receive_from(laptop);
    slots.load(SlotId::named("Profile")).value();
    put(60);
    CHECK(menu() == States{60, 50, 2});
}

TEST_CASE_FIXTURE(Desk, "a save that this machine made, renamed and then found damaged is no rival") {
    put(2);
    const SlotId inn = slots.rename(quick, "Inn").value();
    damage(slots.load(inn).value());
    slots = restarted();
    slots.load_newest().value();
    slots.save(inn, contents_of(3)).value();
    CHECK(menu() == States{3});
}

TEST_CASE_FIXTURE(Desk, "two runs of a game on one machine replace each other's saves") {
    const SaveSlots other = restarted();
    for (int number = 2; number < 8; number += 2) {
        other.save(quick, contents_of(number)).value();
        put(number + 1);
    }
    CHECK(history(quick) == States{7, 6, 5});
}

TEST_CASE_FIXTURE(Desk, "a save that arrives while the game runs isn't replaced, as nobody has loaded it") {
    laptop.put(50);
    laptop.slots.autosave(contents_of(51)).value();
    receive_from(laptop);
    for (int number = 60; number < 80; number += 2) {
        put(number);
        slots.autosave(contents_of(number + 1)).value();
    }
    CHECK(menu() == States{79, 78, 77, 75, 51, 50});
}

TEST_CASE_FIXTURE(Desk, "a save that was half delivered when the game loaded isn't replaced once it is whole") {
    const FileName late = laptop.put(50).directory / "state.data";
    receive_from(laptop);
    disk.remove(late).value();
    SUBCASE("after Continue") { CHECK(state_of(slots.load_newest()) == 1); }
    SUBCASE("after the player chose a backup") { slots.load(slots.versions(quick).value().at(1)).value(); }
    receive_from(laptop);
    for (int number = 60; number < 66; ++number) put(number);
    CHECK(menu() == States{65, 50});
}

TEST_CASE_FIXTURE(Desk, "two machines that save at the same time by their clocks make two versions") {
    put(2);
    laptop.put(2);
    receive_from(laptop);
    CHECK(menu() == States{2, 2});
}

TEST_CASE_FIXTURE(Rivals, "the later of two rivals is the current one, and both are listed") {
    CHECK(menu() == States{50, 3});
    CHECK(history(quick) == States{50, 3, 2, 1});
    notices.seen.clear();
    for (const Result<Slot>& slot : {slots.load(quick), slots.load_or_backup(quick), slots.load_newest()})
        CHECK((state_of(slot) == 50 && slot->info.has_rival && !slot->info.is_backup));
    CHECK(notices.seen.size() == 3);
    CHECK(notices.seen.at(0).code == NoticeCode::rival_version);
}

TEST_CASE_FIXTURE(Rivals, "saves replace the rival that the game goes on from, and never the other") {
    int kept = 50;
    SUBCASE("its own") {}
    SUBCASE("the one that it loaded") {
        slots.load(quick).value();
        kept = 3;
    }
    SUBCASE("the one that the player overwrites") {
        slots.save(id_of(0), contents_of(59)).value();
        kept = 3;
    }
    for (int number = 60; number < 66; ++number) put(number);
    CHECK(menu() == States{65, kept});
}

TEST_CASE_FIXTURE(Rivals, "saves that go on from neither rival keep both, and replace each other") {
    for (int number = 60; number < 66; ++number) restarted().save(quick, contents_of(number)).value();
    CHECK(menu() == States{65, 50, 3});
}

TEST_CASE_FIXTURE(Rivals, "the id of a rival removes or renames only that save, with its own backups") {
    const SlotId mine = id_of(1);
    CHECK(history(mine) == States{3, 2, 1});
    SUBCASE("removed") { slots.remove(mine).value(); }
    SUBCASE("renamed") { CHECK(history(slots.rename(mine, "Desk").value()) == States{3, 2}); }
    CHECK(history(quick) == States{50, 1});
    CHECK(code_of(slots.remove(mine)) == ErrorCode::not_found);
    CHECK(!slots.load(quick).value().info.has_rival);
}

TEST_CASE_FIXTURE(Rivals, "the id of a rival goes on with its line, and never reaches the other save") {
    const SlotId mine = id_of(1);
    const SlotId theirs = id_of(0);
    slots.save(mine, contents_of(60)).value();
    slots.load(theirs).value();
    slots.save(mine, contents_of(61)).value();
    CHECK(menu() == States{61, 50});
    slots.remove(slots.load(mine).value().info.id).value();
    CHECK(menu() == States{50});
    CHECK(code_of(slots.load(mine)) == ErrorCode::not_found);
}

TEST_CASE_FIXTURE(Rivals, "the id of the slot renames or removes all of its rivals") {
    const SlotId inn = slots.rename(quick, "Inn").value();
    for (const SlotInfo& slot : slots.list().value()) CHECK(slot.metadata.title == "Inn");
    CHECK(menu() == States{50, 3});
    slots.remove(inn).value();
    CHECK(disk.files().empty());
}

TEST_CASE_FIXTURE(Desk, "a save that is half delivered can't be renamed") {
    const FileName late = laptop.put(50).directory / "state.data";
    receive_from(laptop);
    disk.remove(late).value();
    CHECK(code_of(slots.rename(quick, "Inn")) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(Desk, "a slot that another machine removed is gone, whatever folders are left") {
    const SlotId ironman = SlotId::named("Ironman");
    slots.save(ironman, contents_of(10)).value();
    const FileName last = slots.save(ironman, contents_of(11)).value().directory;
    delete_files_in(last.parent());
    write_file(last / ".DS_Store", "", &disk);
    CHECK(menu() == States{1});
    CHECK(state_of(slots.load_newest()) == 1);
    CHECK(code_of(slots.load(ironman)) == ErrorCode::not_found);
    CHECK(state_of(slots.load_or_backup(ironman)) == 10);

    // Its backups are no rival of a new game of that name, and don't stand in for it.
    const Slot anew = laptop.slots.save(ironman, contents_of(5)).value();
    receive_from(laptop);
    CHECK(menu() == States{5, 1});
    damage(anew);
    CHECK(code_of(slots.load_newest()) == ErrorCode::damaged);
    disk.remove(anew.directory.parent() / "manifest.data").value();
    CHECK(code_of(slots.load_newest()) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(Desk, "emptied folders hide no save, stop no rename, and go with the next save") {
    const FileName emptied = put(2).directory.parent();
    laptop.receive_from(*this);
    laptop.slots.load(quick).value();
    laptop.put(3);
    delete_files_in("saves/slots");
    receive_from(laptop);
    CHECK(state_of(slots.load(quick)) == 3);
    put(4);
    CHECK(disk.info(emptied).value().kind == FileInfo::Kind::missing);

    make_folders(FileName("saves/slots") / SlotId::named("Inn").folder / put(5).info.version / "files", &disk).value();
    CHECK(history(slots.rename(quick, "Inn").value()) == States{5, 4, 3});
    CHECK(notices.all().empty());
}

TEST_CASE_FIXTURE(Desk, "an old save that sync puts back doesn't outrank a later one among the backups") {
    for (int number = 2; number <= 6; ++number) put(number);
    delete_files_in("saves/slots");
    receive_from(laptop);
    CHECK(menu() == States{5});
    CHECK(state_of(restarted().load_newest()) == 5);

    restarted().save(quick, contents_of(7)).value();
    CHECK(history(quick) == States{7, 5, 4});
}

TEST_CASE_FIXTURE(Desk, "a game goes on reading and saving while sync deletes its base") {
    const Slot base = slots.save(quick, changes_to(slots.load(quick).value(), 2)).value();
    SUBCASE("in part") { disk.remove(base.directory / "odd.data").value(); }
    SUBCASE("but for its folders") { delete_files_in(base.directory.parent()); }
    CHECK(base.load<int>("odd.data").value() == 1);
    slots.save(quick, changes_to(base, 3)).value();
    CHECK(slots.load(quick).value().load<int>("odd.data").value() == 1);

    const Slot without_spares = put(4);
    delete_files_in(without_spares.directory.parent());
    CHECK(code_of(without_spares.open("even.data")) == ErrorCode::io);
}

TEST_CASE_FIXTURE(Desk, "a whole backup is read in place of a part of it that sync brings back") {
    put(2);
    receive_from(laptop);
    disk.remove(laptop.slots.load(quick).value().directory / "state.data").value();
    CHECK(history(quick) == States{2, 1});
    put(3);
    CHECK(history(quick) == States{3, 2, 1});
}

TEST_CASE_FIXTURE(Saves, "a manifest lists only the latest thousand ancestors") {
    const auto manifest_of = [](const Slot& slot) { return slot.directory.parent() / "manifest.data"; };
    const Slot old = put(1);
    detail::slots::Manifest long_played =
        load<detail::slots::Manifest>(manifest_of(old), {.file_system = &disk}).value();
    for (int number = 1000; number > 0; --number) long_played.ancestors->push_back("1-" + std::to_string(number));
    save(manifest_of(old), long_played, {.file_system = &disk}).value();
    slots.load(quick).value();

    const auto ancestors =
        load<detail::slots::Manifest>(manifest_of(put(2)), {.file_system = &disk}).value().ancestors.value();
    CHECK((ancestors.size() == 1000 && ancestors.front() == old.info.version && ancestors.back() == "1-2"));
}

} // namespace
} // namespace test::slots_machines
