#include "slots/saves.hpp"

#include <cairn/background_saver.hpp>

#include <algorithm>
#include <future>

namespace test::slots_incremental {
namespace {

constexpr std::size_t chunk_size = 20'000;

std::string chunk_name(int index) { return "chunks/" + std::to_string(index); }

/// Ten chunks that are each far larger than a manifest, and a state.
SlotContents world_of(int number) {
    SlotContents contents;
    contents.add("state.data", number);
    for (int index = 0; index < 10; ++index)
        contents.add_bytes(chunk_name(index), std::vector(chunk_size, static_cast<std::byte>(index)));
    return contents;
}

struct World : Saves {
    Slot slot = slots.save(quick, world_of(1)).value();

    void lose_spares() { disk.rename("saves/backups/.spares", "bin").value(); }

    template <class Work>
    std::uint64_t bytes_read_by(Work work) {
        disk.bytes_read = 0;
        work();
        return disk.bytes_read;
    }
};

TEST_CASE_FIXTURE(World, "a save with a base neither reads nor writes what is unchanged, nor reads the backups") {
    slot = slots.save(quick, changes_to(slot, 1)).value(); // This one makes the spares.
    for (int number = 2; number < 8; ++number) {
        disk.bytes_written = 0;
        CHECK(bytes_read_by([&] { slot = restarted().save(quick, changes_to(slot, number)).value(); }) < chunk_size);
        CHECK(disk.bytes_written < chunk_size);
    }
    CHECK(bytes_read_by([&] { slots.save(quick, world_of(8)).value(); }) < chunk_size);
    CHECK(history(quick) == std::vector{8, 7, 6});
}

TEST_CASE_FIXTURE(World, "contents with a base replace, add and drop files, and leave the base as it is") {
    SlotContents contents = changes_to(slot, 2);
    contents.add("STATE.data", 3);
    contents.add("new.data", 4);
    contents.add("brief.data", 5);
    CHECK(contents.remove("brief.data"));
    CHECK(contents.remove("chunks\\3"));
    CHECK(!contents.remove("chunks/3"));
    CHECK(!contents.remove("absent"));
    const Slot saved = slots.save(SlotId::named("Other"), contents).value();
    CHECK(saved.info.files.size() == 11);
    CHECK(saved.load<int>("STATE.data").value() == 3);
    CHECK(saved.load<int>("new.data").value() == 4);
    CHECK(code_of(saved.open("chunks/3")) == ErrorCode::not_found);
    CHECK(slots.load(quick).value().info.files == slot.info.files);
    CHECK(state_of(slot) == 1);
}

TEST_CASE_FIXTURE(World, "each version is whole by itself, with hard links or without") {
    for (const bool has_links : {true, false}) {
        disk.has_links = has_links;
        const SlotId earlier = slot.info.id;
        slot = slots.autosave(changes_to(slot, 2)).value();
        slots.remove(earlier).value();
        CHECK(state_of(slots.load(slot.info.id)) == 2);
        CHECK(read_file(slot.directory / chunk_name(7), &disk) == std::string(chunk_size, '\7'));
    }
}

TEST_CASE_FIXTURE(World, "a base may lie in another file system") {
    Saves cloud;
    cloud.slots.save(quick, changes_to(slot, 2)).value();
    CHECK(cloud.slots.load(quick).value().info.files.size() == 11);
    CHECK(cloud.history(quick) == std::vector{2});
}

TEST_CASE_FIXTURE(World,
                  "a base lasts while earlier saves in the queue replace and prune it" * doctest::skip(!HAS_THREADS)) {
    std::promise<void> gate;
    disk.before = [opened = gate.get_future().share()](std::string_view, const FileName&) {
        opened.wait();
        return Status();
    };
    const SaveSlots without_backups("saves", {.backups = 0, .file_system = &disk});
    BackgroundSaver saver;
    for (const int number : {2, 3, 4}) saver.save(without_backups, quick, contents_of(number));
    const PendingSave last = saver.save(without_backups, quick, changes_to(slot, 5));
    gate.set_value();
    CHECK(outcome(saver.finish()) == "ok");
    CHECK(last.wait_for_slot().value().info.files.size() == 11);

    without_backups.save(quick, contents_of(6)).value();
    CHECK(history(quick) == std::vector{6});
}

TEST_CASE_FIXTURE(World, "a save whose base is gone fails, and changes nothing") {
    const SlotContents contents = changes_to(slot, 2);
    slots.remove(quick).value();
    CHECK(code_of(slots.autosave(contents)) == ErrorCode::io);
    CHECK(disk.files().empty());
    CHECK(code_of(slots.autosave(SlotContents::based_on(Slot()))) == ErrorCode::invalid);
}

TEST_CASE_FIXTURE(World, "a damaged file isn't carried on, until it is replaced") {
    const FileName file = slot.directory / chunk_name(4);
    SUBCASE("missing") { disk.remove(file).value(); }
    SUBCASE("cut short") { write_file(file, "\4", &disk); }
    SUBCASE("overwritten") { write_file(file, std::string(chunk_size, 'x'), &disk); }
    SUBCASE("rotten, as another reader found") {
        disk.rot(file);
        CHECK(!restarted().load(quick));
    }
    SUBCASE("rotten, and copied") {
        disk.rot(file);
        disk.has_links = false;
    }
    SlotContents contents = changes_to(slot, 2);
    const Result<Slot> refused = slots.autosave(contents);
    CHECK(code_of(refused) == ErrorCode::damaged);
    CHECK(outcome(refused) == Mentions{file.text()});
    CHECK(slots.list().value().size() == 1);

    contents.add_bytes(chunk_name(4), {});
    CHECK(state_of(slots.load(slots.autosave(contents).value().info.id)) == 2);
}

TEST_CASE_FIXTURE(World, "versions that share a rotten file don't push out the last good one") {
    slot = slots.save(quick, world_of(2)).value();
    slot = slots.save(quick, changes_to(slot, 3)).value();
    lose_spares();
    disk.rot(slot.directory / chunk_name(4));
    CHECK(code_of(slot.open(chunk_name(4))) == ErrorCode::damaged);
    restarted().save(quick, world_of(4)).value();
    CHECK(history(quick) == std::vector{4, -1, 1});
}

TEST_CASE_FIXTURE(Saves, "good copies that have a rotten file's stamp aren't taken for damaged") {
    disk.fixed_stamp = 7;
    for (const int number : {1, 2}) slots.save(quick, world_of(number)).value();
    const Slot slot = slots.save(quick, world_of(3)).value();
    disk.rot(slot.directory / chunk_name(4));
    CHECK(code_of(slot.open(chunk_name(4))) == ErrorCode::damaged);
    CHECK(outcome(slots.versions(quick).value().at(1).health) == "ok");
    CHECK(state_of(restarted(SlotCheck::on_read).load_newest()) == 2);
    CHECK(code_of(slots.autosave(changes_to(slot, 4))) == ErrorCode::damaged);
    restarted().save(quick, world_of(4)).value();
    CHECK(history(quick) == std::vector{4, -1, 2, 1});
}

TEST_CASE_FIXTURE(World, "a file on a bad sector isn't carried on, and doesn't push out the last readable copy") {
    slot = slots.save(quick, world_of(2)).value();
    slot = slots.save(quick, changes_to(slot, 3)).value();
    lose_spares();
    const std::uint64_t bad_stamp = disk.info(slot.directory / chunk_name(4)).value().stamp;
    disk.before = [&](std::string_view operation, const FileName& name) {
        const bool is_bad = operation == "read" && disk.info(name).value().stamp == bad_stamp;
        return is_bad ? Status(Error(ErrorCode::io, "can't be read")) : Status();
    };
    CHECK(code_of(slot.open(chunk_name(4))) == ErrorCode::io);
    CHECK(code_of(restarted().list().value().at(0).health) == ErrorCode::io);
    CHECK(code_of(restarted(SlotCheck::on_read).load_newest()) == ErrorCode::io);

    SlotContents contents = changes_to(slot, 4);
    CHECK(code_of(restarted().save(quick, contents)) == ErrorCode::io);
    contents.remove(chunk_name(4));
    restarted().save(quick, contents).value();
    CHECK(history(quick) == std::vector{4, -1, -1, 1});
}

TEST_CASE_FIXTURE(Saves, "a bad sector isn't forgotten when a copy with the same stamp reads well") {
    disk.fixed_stamp = 7;
    slots.save(quick, world_of(1)).value();
    const Slot slot = slots.save(quick, world_of(2)).value();
    disk.before = [&](std::string_view operation, const FileName& name) {
        const bool is_bad = operation == "read" && name == slot.directory / chunk_name(4);
        return is_bad ? Status(Error(ErrorCode::io, "can't be read")) : Status();
    };
    CHECK(code_of(slot.open(chunk_name(4))) == ErrorCode::io);
    CHECK(outcome(slots.versions(quick).value().at(1).health) == "ok");
    CHECK(code_of(slots.save(quick, changes_to(slot, 3))) == ErrorCode::io);
}

TEST_CASE_FIXTURE(World, "a read error that has passed costs one more read of the file") {
    slot = slots.save(quick, changes_to(slot, 1)).value();
    disk.before = [](std::string_view operation, const FileName&) {
        return operation == "read" ? Status(Error(ErrorCode::io, "it passes")) : Status();
    };
    CHECK(code_of(slot.open(chunk_name(4))) == ErrorCode::io);
    disk.before = nullptr;
    CHECK(bytes_read_by([&] { slot = slots.save(quick, changes_to(slot, 2)).value(); }) / chunk_size == 1);
    CHECK(bytes_read_by([&] { slot = slots.save(quick, changes_to(slot, 3)).value(); }) < chunk_size);
}

TEST_CASE_FIXTURE(World, "files whose stamps changed, as in a copied folder, are read only once") {
    for (const int number : {2, 3}) slots.save(quick, world_of(number)).value();
    for (const auto& [name, content] : disk.files()) write_file(name, content, &disk);
    slot = restarted(SlotCheck::on_read).load(quick).value();
    const SaveSlots keeping("saves", {.backups = 3, .file_system = &disk});
    CHECK(bytes_read_by([&] { slot = keeping.save(quick, changes_to(slot, 4)).value(); }) >= 10 * chunk_size);
    slot = keeping.save(quick, changes_to(slot, 5)).value();
    CHECK(bytes_read_by([&] { slot = keeping.save(quick, changes_to(slot, 6)).value(); }) < chunk_size);
}

TEST_CASE_FIXTURE(World, "a slot opens without its files being read, and each is checked when it is") {
    disk.rot(slot.directory / chunk_name(4));
    const SaveSlots lazy = restarted(SlotCheck::on_read);
    CHECK(bytes_read_by([&] { slot = lazy.load_newest().value(); }) < chunk_size);
    CHECK(bytes_read_by([&] { slot.open(chunk_name(3)).value(); }) == chunk_size);

    CHECK(code_of(slot.open(chunk_name(4))) == ErrorCode::damaged);
    CHECK(code_of(path::open({.save = slot, .file_system = &disk}, chunk_name(4))) == ErrorCode::damaged);
    CHECK(code_of(restarted(SlotCheck::on_read).load(quick)) == ErrorCode::damaged);
    CHECK(code_of(restarted().list().value().at(0).health) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(World, "opening a file lists no folder, and takes the same steps however many files there are") {
    const auto steps_to_open = [&] {
        disk.log.clear();
        slot.open("CHUNKS/3").value();
        return disk.log;
    };
    const std::vector<std::string> steps = steps_to_open();
    CHECK(std::ranges::count(steps, "open") == 1);
    CHECK(std::ranges::count(steps, "list") == 0);

    SlotContents contents = SlotContents::based_on(slot);
    for (int index = 10; index < 100; ++index) contents.add_bytes(chunk_name(index), {});
    slot = slots.save(quick, contents).value();
    CHECK(steps_to_open() == steps);
}

TEST_CASE_FIXTURE(World, "a file that was misread once is good again when it reads well") {
    disk.rot(slot.directory / chunk_name(4));
    CHECK(!slot.open(chunk_name(4)));
    disk.rot(slot.directory / chunk_name(4));
    CHECK(state_of(restarted(SlotCheck::on_read).load(quick)) == 1);
    CHECK(outcome(slots.list().value().at(0).health) == "ok");
}

TEST_CASE_FIXTURE(Saves, "a file that is too large for memory is checked before its first byte too") {
    SlotContents contents;
    contents.add_bytes("film", std::vector<std::byte>(5'000'000));
    const Slot slot = slots.save(quick, contents).value();
    CHECK(outcome(slot.open("film")) == "ok");
    disk.rot(slot.directory / "film");
    CHECK(code_of(slot.open("film")) == ErrorCode::damaged);
}

TEST_CASE("on a real disk, versions share their unchanged files" * doctest::skip(IS_WASM)) {
    const TemporaryFolder folder;
    const SaveSlots slots(folder.name());
    const Slot first = slots.autosave(world_of(1)).value();
    const Slot second = slots.autosave(changes_to(first, 2)).value();
    CHECK(std::filesystem::hard_link_count(path_of(second.directory / "state.data")) == 1);
    // The same stamp is what spares the next save from reading the file.
    CHECK((native_file_system().info(first.directory / chunk_name(0)).value() ==
           native_file_system().info(second.directory / chunk_name(0)).value()));
    slots.remove(first.info.id).value();
    CHECK(state_of(slots.load_newest()) == 2);
}

TEST_CASE("a slot of release 1.0.0 can be a base") {
    const TemporaryFolder folder;
    std::filesystem::copy(path_of(source_file("released/1.0.0/saves")), path_of(folder / "saves"),
                          std::filesystem::copy_options::recursive);
    const SaveSlots slots(folder / "saves", {.check = SlotCheck::on_read});
    const Slot old = slots.load_newest().value();
    const Block everything = old.load("world/everything.data").value();
    slots.save(old.info.id, changes_to(old, 2)).value();

    const Slot saved = slots.load_newest().value();
    CHECK(state_of(saved) == 2);
    CHECK(saved.load("world/everything.data").value() == everything);
    CHECK(slots.versions(old.info.id).value().size() == 3);
}

} // namespace
} // namespace test::slots_incremental
