#include "slots/saves.hpp"

#include <algorithm>

// The spare copies of the files that versions share.
namespace test::slots_spare {
namespace {

constexpr std::size_t chunk_size = 20'000;

std::vector<std::byte> chunk_of(int content) { return std::vector(chunk_size, static_cast<std::byte>(content)); }

/// A cave that nine versions in three slots share.
struct World : Saves {
    World() {
        SlotContents all = contents_of(0);
        all.add_bytes("cave", chunk_of(7));
        slot = slots.autosave(all).value();
        for (int number = 1; number < 9; ++number) slot = slots.autosave(changes_to(slot, number)).value();
    }

    [[nodiscard]] FileName cave() const { return slot.directory / "cave"; }

    std::vector<std::string> spares() { return names_in("saves/backups/.spares", &disk); }

    static bool has_cave(const Result<Slot>& loaded) {
        const auto source = loaded.and_then([](const Slot& each) { return each.open("cave"); });
        std::vector<std::byte> bytes(chunk_size);
        return source && (*source)->read(bytes).value() == chunk_size && bytes == chunk_of(7);
    }

    Slot slot;
};

TEST_CASE_FIXTURE(World, "a load mends a shared file that went bad, in each version") {
    SUBCASE("rotten") { disk.rot(cave()); }
    SUBCASE("on a bad sector") {
        disk.before = [&, bad = disk.info(cave()).value().stamp](std::string_view operation, const FileName& name) {
            const bool is_bad = operation == "read" && disk.info(name).value().stamp == bad;
            return is_bad ? Status(Error(ErrorCode::io, "can't be read")) : Status();
        };
    }
    const Result<Slot> last = restarted().load_newest();
    CHECK((state_of(last) == 8 && has_cave(last) && last->passed_over.empty()));
    CHECK((notices.seen.size() == 1 && notices.seen.at(0).code == NoticeCode::mended));
    CHECK(read_file(cave(), &disk) == text_of(chunk_of(7)));
    for (const SlotInfo& each : slots.list().value()) {
        for (const SlotInfo& version : slots.versions(each.id).value()) CHECK(has_cave(slots.load(version)));
    }
}

TEST_CASE_FIXTURE(World, "a file that is found bad as it is read is mended, and the spare still serves afterwards") {
    for (int round = 0; round < 2; ++round) {
        disk.rot(cave());
        CHECK(has_cave(restarted(SlotCheck::on_read).load_newest()));
    }
}

TEST_CASE_FIXTURE(World, "where nothing can be written, the spare is read instead") {
    disk.rot(cave());
    disk.fail_at(0, true);
    const Slot loaded = slots.load_newest().value();
    CHECK(has_cave(loaded));
    disk.before = nullptr;
    CHECK(has_cave(slots.load(slots.autosave(changes_to(loaded, 9)).value().info.id)));
}

TEST_CASE_FIXTURE(World, "a save doesn't carry on a file that is known to be bad, but its spare") {
    disk.rot(cave());
    slots.load(SlotId::automatic(1)).value();
    const Slot saved = slots.autosave(changes_to(slot, 9)).value();
    CHECK(read_file(saved.directory / "cave", &disk) == text_of(chunk_of(7)));
}

TEST_CASE_FIXTURE(World, "a spare that went bad too mends nothing, and a missing file isn't made anew") {
    SUBCASE("both are bad") {
        disk.rot(cave());
        for (const std::string& name : spares()) disk.rot(FileName("saves/backups/.spares") / name);
    }
    SUBCASE("missing") { disk.remove(cave()).value(); }
    CHECK(code_of(slots.load(slot.info.id)) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(Saves, "a file that went bad before it had a spare fails the save that would share it") {
    const Slot slot = put(1);
    disk.rot(slot.directory / "odd.data");
    CHECK(code_of(slots.autosave(changes_to(slot, 2))) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(World, "an autosave writes each change twice, and nothing that an earlier one changed") {
    int content = 10;
    for (const std::size_t changed : {5U, 0U, 1U}) {
        SlotContents contents = SlotContents::based_on(slot);
        for (std::size_t index = 0; index < changed; ++index)
            contents.add_bytes(std::to_string(index), chunk_of(++content));
        disk.bytes_written = 0;
        disk.bytes_read = 0;
        restarted().autosave(contents).value();
        CHECK(disk.bytes_written / chunk_size == 2 * changed);
        CHECK(disk.bytes_read < chunk_size);
    }
}

TEST_CASE_FIXTURE(World, "a spare goes when no version has its content") {
    const std::size_t steady = spares().size();
    for (int number = 9; number < 30; ++number) slot = slots.autosave(changes_to(slot, number)).value();
    CHECK(spares().size() <= steady + 2);
    slot = Slot();
    for (const SlotInfo& each : slots.list().value()) slots.remove(each.id).value();
    CHECK(disk.files().empty());
}

TEST_CASE_FIXTURE(Saves, "versions that share no file have no spares") {
    put(1);
    disk.has_links = false;
    slots.save(quick, changes_to(put(2), 3)).value();
    CHECK(disk.info("saves/backups/.spares").value().kind == FileInfo::Kind::missing);
}

TEST_CASE_FIXTURE(Saves, "a save succeeds where there is no room for spares, and the next one makes them") {
    const Slot base = put(1);
    disk.before = [](std::string_view operation, const FileName& name) {
        const bool is_spare = operation == "write" && name.leaf().find('.') == std::string::npos;
        return is_spare ? Status(Error(ErrorCode::io, "the disk is full")) : Status();
    };
    CHECK(state_of(slots.save(quick, changes_to(base, 2))) == 2);
    CHECK(notices.seen.at(0).code == NoticeCode::no_spare);
    CHECK(disk.files().size() == 8);
    disk.before = nullptr;
    disk.rot(slots.save(quick, changes_to(base, 3)).value().directory / "odd.data");
    CHECK(state_of(slots.load(quick)) == 3);
}

} // namespace
} // namespace test::slots_spare
