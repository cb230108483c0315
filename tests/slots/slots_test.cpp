#include "slots/saves.hpp"

#include <cairn/backend.hpp>
#include <cairn/background_saver.hpp>
#include <cairn/schema.hpp>
#include <cairn/schema_of.hpp>

#include <algorithm>
#include <array>
#include <future>

namespace test::slots_test {
namespace {

TEST_CASE_FIXTURE(Saves, "a damaged slot offers its newest good backup, which later saves don't push out") {
    put(1);
    for (const int number : {2, 3, 4}) damage(put(number));
    CHECK(outcome(slots.load(quick)) ==
          Mentions{"state.data: the slot is damaged: this file differs from its checksum"});
    const Result<Slot> backup = slots.load_or_backup(quick);
    CHECK(number_in(backup) == 1);
    CHECK(backup.value().info.is_backup);
    CHECK(notices.all() == Mentions{"an earlier version was loaded instead"});
    put(5);
    const std::vector<SlotInfo> versions = slots.versions(quick).value();
    CHECK(number_in(slots.load(versions.back())) == 1);
    CHECK(names_in("saves/slots/quick", &disk).size() == 1);
}

TEST_CASE("any name is a slot of its own inside the folder") {
    const TemporaryFolder folder;
    const SaveSlots slots(folder / "saves");
    const std::vector<std::string> names{"a/b",  "a\\b",           "../x",           "CON", "Act:1", "end.",
                                         "end",  repeat("é", 300), repeat("é", 301), "Bob", "bob",   "",
                                         "quick"};
    int number = 0;
    for (const std::string& name : names) slots.save(SlotId::named(name), contents_of(++number)).value();
    const std::vector<SlotInfo> list = slots.list().value();
    CHECK(list.size() == names.size());
    for (const SlotInfo& slot : list) {
        CHECK(slot.id.kind() == SlotId::Kind::named);
        CHECK(number_in(slots.load(slot.id)) == number);
        --number;
        CHECK(slot.metadata.title == names.at(static_cast<std::size_t>(number)));
    }
    CHECK(names_in(folder.name()) == std::vector<std::string>{"saves"});
    CHECK(outcome(slots.remove({".."})) == Mentions{"is refused"});
}

TEST_CASE_FIXTURE(Saves, "a menu of 200 slots reads only their metadata, in the order of their own times") {
    for (int i = 0; i < 200; ++i) {
        SlotContents contents = contents_of(1 + i * 77 % 200);
        contents.add_bytes("large", std::vector<std::byte>(50'000));
        const Slot slot = slots.save(SlotId::named(std::to_string(i)), contents).value();
        if (i == 2) write_file(slot.directory.parent() / "manifest.data", "", &disk);
    }
    disk.bytes_read = 0;
    int hours = 200;
    for (const SlotInfo& slot : slots.list().value()) {
        CHECK(slot.health.has_value() == (hours != 155));
        CHECK((slot.metadata.saved_at.time_since_epoch() == std::chrono::hours(hours)));
        --hours;
    }
    CHECK(hours == 0);
    CHECK(disk.bytes_read < 200'000);
}

TEST_CASE_FIXTURE(Saves, "metadata tells of missing add-ons before anything is loaded") {
    SlotContents contents;
    contents.metadata = {.title = "Inn",
                         .play_time = 5s,
                         .game_version = "1.2",
                         .schema_version = 3,
                         .addons = {"A", "B"},
                         .thumbnail = {std::byte{7}},
                         .extra = encode(std::map<std::string, int>{{"level", 9}}).value()};
    slots.save(quick, contents).value();
    const SlotMetadata found = slots.list().value().at(0).metadata;
    CHECK(compare_addons(found, {"A", "C"}).missing == std::vector<std::string>{"B"});
    CHECK(compare_addons(found, {"A", "C"}).added == std::vector<std::string>{"C"});
    CHECK((found.title == "Inn" && found.play_time == 5s && found.schema_version == 3 && found.thumbnail.size() == 1));
    CHECK(found.extra.view().get<int>("level").value() == 9);
}

TEST_CASE("a slot that cloud sync delivered in part is damaged, never a mixture") {
    Saves other_machine;
    other_machine.put(1);
    other_machine.put(2);
    for (unsigned delivered = 1; delivered < 16; ++delivered) {
        Saves saves;
        saves.put(1);
        unsigned bit = 1;
        for (const auto& [name, content] : other_machine.disk.files()) {
            if (!name.starts_with("saves/slots/")) continue;
            if ((delivered & bit) != 0) write_file(name, content, &saves.disk);
            bit *= 2;
        }
        CHECK(saves.slots.list().value().at(0).health.has_value() == (delivered == 15));
        CHECK(number_in(saves.slots.load(saves.quick)) == (delivered == 15 ? 2 : -1));
        CHECK(number_in(saves.slots.load_or_backup(saves.quick)) == (delivered == 15 ? 2 : 1));
    }
}

TEST_CASE_FIXTURE(Saves, "autosaves take turns, even when the clock runs backwards") {
    for (int number = 9; number > 4; --number) slots.autosave(contents_of(number)).value();
    CHECK(number_in(slots.load(SlotId::automatic(1))) == 6);
    CHECK(number_in(slots.load(SlotId::automatic(2))) == 5);
    CHECK(number_in(slots.load(SlotId::automatic(3))) == 7);
}

TEST_CASE_FIXTURE(Saves, "a slot is renamed with its backups, and removed with them") {
    put(1);
    put(2);
    slots.save(SlotId::named("taken"), contents_of(3)).value();
    CHECK(slots.rename(quick, "taken").error().code() == ErrorCode::already_exists);
    const SlotId id = slots.rename(quick, "Before the boss").value();
    CHECK(number_in(slots.load(id)) == 2);
    CHECK(slots.versions(id).value().at(0).metadata.title == "Before the boss");
    CHECK(number_in(slots.load(slots.versions(id).value().at(1))) == 1);
    CHECK(outcome(slots.load_or_backup(quick)) == "saves: there is no slot \"Quick save\"");
    slots.remove(id).value();
    CHECK(disk.files().size() == 4);
    CHECK(!slots.remove(id));
}

TEST_CASE_FIXTURE(Saves, "a slot that was deleted from outside gives up its name, and lends nobody its backups") {
    const SlotId inn = SlotId::named("Inn");
    for (const int number : {1, 2}) slots.save(inn, contents_of(number)).value();
    disk.rename(FileName("saves/slots") / inn.folder, "bin").value();
    disk.before = [](std::string_view operation, const FileName& name) {
        const bool is_commit = operation == "rename" && name.parent().leaf() == "backups";
        return is_commit ? Status(Error(ErrorCode::limit, "too much")) : Status();
    };
    CHECK(!slots.save(inn, contents_of(9)));
    disk.before = nullptr;
    CHECK(slots.list().value().empty());
    put(3);
    CHECK(outcome(slots.rename(quick, "Inn")) == "ok");
    CHECK(history(inn) == std::vector{3});
}

TEST_CASE_FIXTURE(Saves, "a slot can be removed from a full disk") {
    for (const int number : {1, 2, 3}) put(number);
    disk.before = [](std::string_view operation, const FileName&) {
        return operation == "create" ? Status(Error(ErrorCode::io, "the disk is full")) : Status();
    };
    CHECK(outcome(slots.remove(quick)) == "ok");
    CHECK(disk.files().empty());
}

TEST_CASE_FIXTURE(Saves, "two Unicode spellings are one name") {
    const std::string composed = "\xC3\xA9";
    const std::string decomposed = "e\xCC\x81";
    SlotContents contents;
    contents.add(composed, 1);
    SlotContents changes = SlotContents::based_on(slots.save(quick, contents).value());
    changes.add(decomposed, 2);
    const Slot slot = slots.save(quick, changes).value();
    CHECK((slot.info.files.size() == 1 && slot.load<int>(composed).value() == 2));
    contents.add(decomposed, 2);
    CHECK(code_of(slots.save(quick, contents)) == ErrorCode::invalid);
}

TEST_CASE_FIXTURE(Saves,
                  "where an earlier release saved both spellings, a change replaces only the one that it finds") {
    const std::string composed = "\xC3\xA9";
    const std::string decomposed = "e\xCC\x81";
    SlotContents contents;
    contents.add(composed, 1);
    contents.add("other", 2);
    const Slot both = slots.save(quick, contents).value();
    disk.rename(both.directory / "other", both.directory / decomposed).value();
    disk.remove(both.directory.parent() / "manifest.data").value();

    SlotContents changes = SlotContents::based_on(slots.salvage(both.info).value().slot);
    changes.add(composed, 3);
    const Slot slot = slots.save(quick, changes).value();
    CHECK(slot.load<int>(composed).value() == 3);
    CHECK(slot.load<int>(decomposed).value() == 2);
}

TEST_CASE_FIXTURE(Saves, "bad contents fail the save, and leave the slot alone") {
    put(1);
    const auto before = disk.files();
    for (const char* name : {"../x", "STATE.data", "", "state.data/inside"}) {
        SlotContents contents = contents_of(2);
        contents.add(name, 2);
        CHECK(!slots.save(quick, contents));
    }
    CHECK(disk.files() == before);
}

/// XML behind a line of its own.
struct Stamped final : Backend {
    static constexpr std::string_view stamp = "stamped\n";

    [[nodiscard]] bool recognises(Bytes start) const override { return text_of(start).starts_with(stamp); }
    Status write(View view, ByteSink& sink, const SaveOptions& options) const override {
        return sink.write(bytes_of(stamp)).and_then([&] { return XmlBackend().write(view, sink, options); });
    }
    Result<Block> read(ByteSource& source, const LoadOptions& options) const override {
        std::array<std::byte, stamp.size()> start{};
        return source.read(start).and_then([&](std::size_t /*count*/) { return XmlBackend().read(source, options); });
    }
};

TEST_CASE_FIXTURE(Saves, "a file is written with the backend, form and level that it was added with") {
    const Stamped stamped;
    const std::string text(100'000, 'a');
    SlotContents contents;
    contents.add("own.data", 7, {.backend = &stamped});
    contents.add("text.data", 7, {.form = Form::xml});
    contents.add("binary.xml", 7, {.form = Form::binary});
    contents.add("stored.data", text, {.level = 0});
    contents.add("usual.data", text);
    const Slot slot = slots.save(quick, contents).value();
    CHECK(read_file(slot.directory / "own.data", &disk).starts_with(Stamped::stamp));
    CHECK(slot.load<int>("own.data", {.backend = &stamped}).value() == 7);
    CHECK(read_file(slot.directory / "text.data", &disk).starts_with("<?xml"));
    CHECK(read_file(slot.directory / "binary.xml", &disk).starts_with("\x1f\x8b"));
    CHECK(read_file(slot.directory / "stored.data", &disk).size() > text.size());
    CHECK(read_file(slot.directory / "usual.data", &disk).size() < text.size() / 10);
}

TEST_CASE_FIXTURE(Saves, "a backend needn't outlive the call that adds its file") {
    SlotContents contents;
    contents.add("own.data", 7, {.backend = std::make_unique<Stamped>().get()});
    const Stamped stamped;
    CHECK(slots.save(quick, contents).value().load<int>("own.data", {.backend = &stamped}).value() == 7);
}

TEST_CASE_FIXTURE(Saves, "a slot's files follow their names and their options, which need not outlive the call") {
    using Tiles = std::map<std::string, std::vector<std::uint8_t>>;
    const Tiles tiles{{"tiles", {1, 2, 3, 4}}};
    SlotContents contents;
    {
        Rules rules;
        rules.add_grid("tiles=2").value();
        const Block description = schema_of<Tiles>().value();
        const Schema schema = Schema::from(description.view()).value();
        contents.add("rows.xml", tiles, {.rules = &rules});
        contents.add("typed.json", tiles, {.form = Form::json, .schema = &schema});
    }
    contents.add("checked.xml", tiles, {.checksum = true});
    contents.add("classic.xml", tiles, {.classic = true});
    const Slot slot = slots.save(quick, contents).value();
    const auto text_in = [&](const char* name) { return read_file(slot.directory / name, &disk); };
    CHECK(text_in("rows.xml") == Mentions{"1 2\n"});
    CHECK(text_in("typed.json") == Mentions{"[1, 2, 3, 4]"});
    CHECK(text_in("checked.xml") == Mentions{"<Data cs="});
    CHECK(text_in("classic.xml") == Mentions{"<list id=\"tiles\">"});

    contents.add("by name.json", tiles);
    CHECK(code_of(slots.save(quick, contents)) == (HAS_JSON ? std::nullopt : std::optional(ErrorCode::invalid)));
}

TEST_CASE_FIXTURE(Saves, "a file system is never asked to remove a folder that has entries") {
    std::size_t folders = 0;
    bool can_sync = false;
    disk.before = [&](std::string_view operation, const FileName& name) {
        if (operation == "remove" && disk.info(name).value().kind == FileInfo::Kind::folder) {
            ++folders;
            CHECK(disk.list(name).value().empty());
        }
        const bool fails = !can_sync && operation == "sync_folder" && name.leaf() == quick.folder;
        return fails ? Status(Error(ErrorCode::io, "can't be synced")) : Status();
    };
    CHECK(code_of(slots.save(quick, contents_of(1))) == ErrorCode::not_durable);
    can_sync = true;
    for (const int number : {2, 3, 4}) put(number);
    slots.remove(slots.rename(quick, "Inn").value()).value();
    CHECK(folders > 0);
}

TEST_CASE_FIXTURE(Saves, "a loaded slot is searched first, and never silently gives way to the game's files") {
    write_file("game/maps/inn.xml", "<Data><u_int8>0</u_int8></Data>", &disk);
    const path::Directories where{.save = put(1), .game = "game", .file_system = &disk};
    CHECK(path::load<int>(where, "maps/inn.xml").value() == 1);
    put(2);
    CHECK(path::load<int>(where, "maps/inn.xml").value() == 1);
    put(3);
    put(4);
    CHECK(outcome(path::load<int>(where, "maps/inn.xml")) == Mentions{"this version of the slot is gone"});
}

TEST_CASE_FIXTURE(Saves, "progress grows to 1") {
    std::vector<double> saving;
    std::vector<double> loading;
    slots.save(quick, contents_of(1), [&](double fraction) { saving.push_back(fraction); }).value();
    slots.load(quick, [&](double fraction) { loading.push_back(fraction); }).value();
    for (const std::vector<double>& seen : {saving, loading})
        CHECK((seen.size() > 2 && std::ranges::is_sorted(seen) && seen.back() == 1));
}

TEST_CASE_FIXTURE(Saves, "background: a save behind one that is still running is on disk after quitting at once" *
                             doctest::skip(!HAS_THREADS)) {
    std::promise<void> gate;
    disk.before = [opened = gate.get_future().share()](std::string_view, const FileName&) {
        opened.wait();
        return Status();
    };
    {
        BackgroundSaver saver;
        const PendingSave first = saver.autosave(slots, contents_of(1));
        saver.save(slots, quick, contents_of(2));
        saver.save(slots, quick, contents_of(3));
        CHECK(!first.is_done());
        CHECK(first.progress() == 0);
        gate.set_value();
    }
    CHECK(number_in(slots.load(SlotId::automatic(1))) == 1);
    CHECK(number_in(slots.load(quick)) == 3);
}

TEST_CASE_FIXTURE(Saves, "background: each failure reaches the caller once") {
    disk.fail_at(0, true);
    {
        BackgroundSaver saver(notices.sink());
        CHECK(outcome(saver.save(slots, quick, contents_of(1)).wait()) == Mentions{"the disk is full"});
        saver.save("a.data", encode(1), {.file_system = &disk});
        CHECK(outcome(saver.finish()) == "a.data: the disk is full");
        CHECK(outcome(saver.poll()) == "ok");
        saver.save("b.data", encode(1), {.file_system = &disk});
    }
    CHECK(notices.all() == "b.data: the disk is full\n");
}

TEST_CASE_FIXTURE(Saves,
                  "background: without threads, a save is done when the call returns" * doctest::skip(HAS_THREADS)) {
    BackgroundSaver saver;
    const PendingSave pending = saver.save(slots, quick, contents_of(1));
    CHECK(pending.is_done());
    CHECK(number_in(slots.load(quick)) == 1);
    CHECK(number_in(pending.wait_for_slot()) == 1);
}

TEST_CASE("background: a slot can be listed and loaded while it is being saved" * doctest::skip(!HAS_THREADS)) {
    const TemporaryFolder folder;
    const SaveSlots slots(folder.name(), {.backups = 30, .threads = 2});
    BackgroundSaver saver;
    PendingSave last = saver.save(slots, SlotId::quick(), contents_of(1));
    CHECK(number_in(last.wait_for_slot()) == 1);
    const auto check_readable = [&] {
        CHECK(outcome(slots.list().value().at(0).health) == "ok");
        CHECK(number_in(slots.load(SlotId::quick())) > 0);
    };

    // The lock holds the saves back, so that they can't all be done before the reading starts.
    std::unique_ptr<FolderLock> lock = native_file_system().try_lock(folder.name()).value();
    saver.save(folder / "large.data", encode(std::vector<int>(1'000'000)), {.threads = 2});
    for (int number = 2; number <= 20; ++number) last = saver.save(slots, SlotId::quick(), contents_of(number));
    check_readable();
    if (lock) CHECK(!last.is_done());
    lock.reset();
    while (!last.is_done()) check_readable();
    check_readable();
    CHECK(number_in(last.wait_for_slot()) == 20);
}

TEST_CASE_FIXTURE(Saves, "a slot with only backups left is gone, but they can be asked for") {
    put(1);
    disk.rename(put(2).directory.parent(), "elsewhere").value();
    write_file("saves/slots/Icon\r", "", &disk);
    CHECK(slots.list().value().empty());
    CHECK(code_of(slots.load_newest()) == ErrorCode::not_found);
    CHECK(slots.load_or_backup(quick).value().info.is_backup);
    put(3);
    CHECK(history(quick) == std::vector{3, 1});
}

TEST_CASE_FIXTURE(Saves, "the search path goes by a slot's manifest") {
    const Slot slot = put(1);
    write_file(slot.directory / "stray", "", &disk);
    write_file("game/state.data", "", &disk);
    disk.remove(slot.directory / "state.data").value();
    const path::Directories where{.save = slot, .game = "game", .file_system = &disk};
    CHECK(outcome(path::find(where, "stray")) == Mentions{"not found"});
    CHECK(outcome(path::find(where, "state.data")) == Mentions{"this file is missing"});
    CHECK(compare_addons({.addons = {"a", "b"}}, {"b", "a"}).is_reordered);
}

TEST_CASE("a file from another save is noticed, though it has the same size and its own checksum") {
    FakeDisk disk;
    const SaveSlots slots("saves", {.level = 0, .file_system = &disk});
    const std::string other =
        read_file(slots.save(SlotId::quick(), contents_of(1)).value().directory / "state.data", &disk);
    write_file(slots.save(SlotId::quick(), contents_of(3)).value().directory / "state.data", other, &disk);
    CHECK(outcome(slots.load(SlotId::quick())) == Mentions{"differs from its checksum"});
}

} // namespace
} // namespace test::slots_test
