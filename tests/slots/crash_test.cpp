#include "slots/saves.hpp"

#include <set>

// Each change to a slot, stopped at each of its steps, on each kind of disk.
namespace test::slots_crash {
namespace {

using Survives = FakeDisk::Survives;
using Change = std::function<Status(Saves&, const Slot& current)>;

enum class Disk : std::uint8_t { usual, scanned, without_locks_and_links, split, without_folder_renames };

/// A quick save with one backup, of which one is kept.
struct Game : Saves {
    explicit Game(Disk kind) {
        slots = SaveSlots("saves", {.backups = 1, .notices = ignore_notices, .file_system = &disk});
        disk.has_locks = disk.has_links = kind != Disk::without_locks_and_links;
        disk.renames_folders = kind != Disk::without_folder_renames;
        if (kind == Disk::split) disk.other_disk = "saves/backups";
        put(1);
        if (kind == Disk::scanned) disk.scanner = [](const FileName& file) { return file.leaf() == "inn.xml"; };
        current = put(3);
    }

    /// All that a player can see.
    [[nodiscard]] std::string menu() const {
        std::string text;
        for (const SlotInfo& slot : slots.list().value()) {
            const Result<Slot> loaded = slots.load(slot.id);
            if (slot.id.kind() == SlotId::Kind::automatic) continue;
            text += slot.metadata.title + ": " + (loaded ? std::to_string(state_of(loaded)) : outcome(loaded)) + "; ";
        }
        for (const SlotId& id : {quick, SlotId::named("Inn")}) {
            for (const SlotInfo& version : slots.versions(id).value_or({})) {
                if (!version.health) text += outcome(version.health) + "; ";
                if (version.is_backup && !slots.load(id)) text += "a stray backup; ";
            }
        }
        return text;
    }

    /// Files that belong to no version.
    std::size_t litter() {
        std::size_t listed = 0;
        for (const SlotInfo& slot : slots.list().value()) {
            for (const SlotInfo& version : slots.versions(slot.id).value_or({})) listed += 1 + version.files.size();
        }
        std::map<std::string, std::string> files = disk.files();
        std::multiset<std::string> contents;
        for (const auto& [name, content] : files) contents.insert(content);
        std::erase_if(files, [&](const auto& file) {
            const bool is_needed_spare =
                file.first.starts_with("saves/backups/.spares/") && contents.count(file.second) > 1;
            return is_needed_spare || FileName(file.first).leaf().starts_with("checked-");
        });
        return files.size() - listed;
    }

    Slot current;
};

constexpr std::string_view old_menu = "Quick save: 3; ";

/// Whether the change got as far as `step`. Without a `cut`, that step alone fails.
bool stop_at(std::size_t step, std::optional<Survives> cut, Disk kind, const Change& change,
             std::string_view new_menu) {
    Game game(kind);
    game.disk.fail_at(step, cut.has_value());
    const Status changed = change(game, game.current);
    const bool has_failed = game.disk.has_failed();
    game.disk.scanner = nullptr;
    game.disk.cut_power(cut.value_or(Survives::everything));
    if (cut) game.slots = game.restarted();

    const std::string menu = game.menu();
    const bool may_be_undone = !changed && has_failed;
    if (!may_be_undone || menu != old_menu) CHECK(menu == new_menu);
    if (menu == old_menu) CHECK(game.history(game.quick) == std::vector{3, 1});

    // The next changes clear up, and that must alter nothing.
    game.slots.autosave({}).value();
    CHECK(game.menu() == menu);
    if (game.slots.versions(game.quick)) game.put(7);
    // Without locks, what a killed process left stays for a while.
    if (game.disk.has_locks) CHECK(game.litter() == 0);
    return has_failed;
}

void check_is_atomic(const Change& change, std::string_view new_menu) {
    std::size_t first_step = 0;
    for (const Disk kind :
         {Disk::usual, Disk::scanned, Disk::without_locks_and_links, Disk::split, Disk::without_folder_renames}) {
        for (const std::optional<Survives> cut :
             {std::optional<Survives>(), {Survives::nothing}, {Survives::names}, {Survives::everything}}) {
            const int survives = cut ? static_cast<int>(*cut) : -1;
            for_each_step(step_stride, [&](std::size_t offset) {
                INFO("disk ", static_cast<int>(kind), ", cut ", survives, ", first step ", first_step);
                return stop_at(first_step + offset, cut, kind, change, new_menu);
            });
            first_step = (first_step + 1) % step_stride;
        }
    }
}

Status without_value(const auto& result) { return result ? Status() : result.error(); }

TEST_CASE("a save is whole or undone, whichever step fails or loses power") {
    check_is_atomic([](Saves& game, const Slot&) { return without_value(game.slots.save(game.quick, contents_of(4))); },
                    "Quick save: 4; ");
}

TEST_CASE("a save with a base is whole or undone, whichever step fails or loses power") {
    check_is_atomic(
        [](Saves& game, const Slot& base) { return without_value(game.slots.save(game.quick, changes_to(base, 5))); },
        "Quick save: 5; ");
}

TEST_CASE("a rename is whole or undone, whichever step fails or loses power") {
    check_is_atomic([](Saves& game, const Slot&) { return without_value(game.slots.rename(game.quick, "Inn")); },
                    "Inn: 3; ");
}

TEST_CASE("a removal is whole or undone, whichever step fails or loses power") {
    check_is_atomic([](Saves& game, const Slot&) { return game.slots.remove(game.quick); }, "");
}

/// Stops `change` at each step, and then calls `check`. There are no pauses for a scanner, so this is quick.
void after_each_stop(const std::function<void(Saves&)>& prepare, const std::function<void(Saves&)>& change,
                     const std::function<void(Saves&)>& check) {
    for (const bool follows_windows_rules : {false, true}) {
        for (const std::optional<Survives> cut :
             {std::optional<Survives>(), {Survives::nothing}, {Survives::names}, {Survives::everything}}) {
            for_each_step(step_stride, [&](std::size_t step) {
                Saves saves;
                saves.disk.follows_windows_rules = follows_windows_rules;
                prepare(saves);
                saves.disk.fail_at(step, cut.has_value());
                change(saves);
                const bool has_failed = saves.disk.has_failed();
                saves.disk.cut_power(cut.value_or(Survives::everything));
                if (cut) saves.slots = saves.restarted();
                check(saves);
                return has_failed;
            });
        }
    }
}

std::vector<int> listed_states(const Saves& saves) {
    std::vector<int> states;
    for (const SlotInfo& slot : saves.slots.list().value()) states.push_back(state_of(saves.slots.load(slot.id)));
    return states;
}

TEST_CASE("a load that mends a file succeeds and harms nothing, whichever step fails or loses power") {
    after_each_stop(
        [](Saves& saves) {
            saves.disk.rot(saves.slots.save(saves.quick, changes_to(saves.put(1), 2)).value().directory / "odd.data");
        },
        [](Saves& saves) { CHECK(saves.slots.load_newest().value().load<int>("odd.data").value() == 1); },
        [](Saves& saves) {
            CHECK(saves.history(saves.quick) == std::vector{2, 1});
            saves.put(3);
            for (const auto& [name, content] : saves.disk.files()) CHECK(!name.ends_with(".tmp"));
        });
}

TEST_CASE("a spare is whole or is made again, whichever step fails or loses power") {
    after_each_stop(
        [](Saves& saves) { saves.put(1); },
        [](Saves& saves) {
            static_cast<void>(saves.slots.save(saves.quick, changes_to(saves.slots.load_newest().value(), 2)));
        },
        [](Saves& saves) {
            const Slot slot =
                saves.slots.save(saves.quick, SlotContents::based_on(saves.slots.load_newest().value())).value();
            for (const std::string& name : slot.info.files) saves.disk.rot(slot.directory / name);
            CHECK(outcome(saves.slots.load(saves.quick)) == "ok");
        });
}

TEST_CASE("an import is whole or undone, whichever step fails or loses power") {
    MemorySink file;
    Saves sender;
    sender.slots.save(SlotId::named("Inn"), contents_of(2)).value().export_to(file).value();
    bool has_succeeded = false;
    after_each_stop([](Saves& saves) { saves.put(3); },
                    [&](Saves& saves) {
                        MemorySource source(file.bytes);
                        has_succeeded = saves.slots.import_slot(source).has_value();
                    },
                    [&](Saves& saves) {
                        const std::vector<int> states = listed_states(saves);
                        if (has_succeeded || states != std::vector{3}) CHECK(states == std::vector{3, 2});
                    });
}

TEST_CASE("an exported file is whole or absent, whichever step fails or loses power") {
    after_each_stop([](Saves& saves) { saves.put(3); },
                    [](Saves& saves) { static_cast<void>(saves.slots.load_newest().value().export_to("sent")); },
                    [](Saves& saves) {
                        const Result<Slot> slot = saves.slots.import_slot("sent", SlotId::named("Inn"));
                        CHECK((slot ? number_in(slot) == 3 : code_of(slot) == ErrorCode::not_found));
                    });
}

void make_rivals(Saves& saves) {
    Saves laptop;
    saves.put(1);
    laptop.receive_from(saves);
    for (const int number : {2, 3}) saves.put(number);
    laptop.put(9);
    saves.receive_from(laptop);
}

TEST_CASE("a rival is dropped whole or not at all, whichever step fails or loses power") {
    after_each_stop(
        make_rivals, [](Saves& saves) { static_cast<void>(saves.slots.remove(saves.slots.list().value().at(1).id)); },
        [](Saves& saves) {
            const std::vector<int> states = saves.history(saves.quick);
            CHECK((states == std::vector{9, 1} || states == std::vector{9, 3, 2, 1}));
        });
}

/// `change` runs twice if a failure at one step stops it. Another change follows, and then the power goes.
void check_success_lasts(const std::function<void(Saves&)>& prepare, const std::function<Status(Saves&)>& change,
                         const std::vector<int>& quick, const std::vector<int>& inn) {
    bool has_failed = true;
    std::size_t checked_failures = 0;
    for (std::size_t step = 0; has_failed; step += step_stride) {
        CAPTURE(step);
        Saves saves;
        prepare(saves);
        saves.disk.fail_at(step, false);
        const Status changed = change(saves);
        has_failed = saves.disk.has_failed();
        saves.disk.before = nullptr;
        if (!changed && changed.error().code() == ErrorCode::not_durable) continue;
        if (!changed && !change(saves)) continue;
        static_cast<void>(saves.slots.rename(SlotId::named("absent"), "none"));
        saves.disk.cut_power(Survives::nothing);
        saves.slots.autosave({}).value();
        CHECK(saves.history(saves.quick) == quick);
        CHECK(saves.history(SlotId::named("Inn")) == inn);
        if (has_failed) ++checked_failures;
    }
    CHECK(checked_failures > 0);
}

TEST_CASE("a change that succeeded despite a failed step survives a later power cut") {
    const auto nothing = [](Saves& /*saves*/) {};
    const auto two_saves = [](Saves& saves) {
        saves.put(1);
        saves.put(2);
    };
    const auto save_inn = [](Saves& saves) {
        return without_value(saves.slots.save(SlotId::named("Inn"), contents_of(3)));
    };
    check_success_lasts(nothing, save_inn, {}, {3});
    check_success_lasts(two_saves, save_inn, {2, 1}, {3});
    check_success_lasts(two_saves, [](Saves& saves) { return without_value(saves.slots.rename(saves.quick, "Inn")); },
                        {}, {2, 1});
    check_success_lasts(two_saves, [](Saves& saves) { return saves.slots.remove(saves.quick); }, {}, {});
}

} // namespace
} // namespace test::slots_crash
