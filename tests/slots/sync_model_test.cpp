#include "slots/saves.hpp"
#include "slots/versions/manifest.hpp"
#include "support/random_document.hpp"

#include <algorithm>
#include <deque>

// Machines with wrong clocks play at random, while a sync service copies and deletes their files one by one.
namespace test::slots_sync_model {
namespace {

using Files = std::map<std::string, std::string>;
using Names = std::set<std::string>;

std::optional<std::string> content_of(const Files& files, const std::string& name) {
    const auto found = files.find(name);
    return found != files.end() ? std::optional(found->second) : std::nullopt;
}

void set_content(Files& files, const std::string& name, const std::optional<std::string>& content) {
    if (content) {
        files[name] = *content;
    } else {
        files.erase(name);
    }
}

struct Machine : Saves {
    Files synced_files() {
        Files files = disk.files();
        std::erase_if(files, [](const auto& file) { return !file.first.starts_with("saves/slots/"); });
        return files;
    }

    /// The versions that have their manifests here.
    Names present() {
        Names names;
        for (const auto& [name, content] : synced_files()) {
            if (name.ends_with("manifest.data")) names.insert(FileName(name).parent().leaf());
        }
        return names;
    }

    /// The files as they were when each was last synced.
    Files agreed;
    std::chrono::hours clock{};
    std::optional<Slot> loaded;
    /// What a save of this machine may replace: its own saves, and those that its game began with or has behind it.
    Names own;
    std::optional<Names> had;
};

class Model {
public:
    explicit Model(unsigned seed) : dice_(seed), machines_(2 + seed % 2) {
        for (Machine& machine : machines_) machine.clock = 1000h * (1 + dice_.below(2));
    }

    void step() {
        Machine& machine = machines_[dice_.below(machines_.size())];
        const std::size_t roll = dice_.below(100);
        if (roll < 35) return save(machine);
        if (roll < 50) return load(machine);
        if (roll < 54) return remove(machine);
        if (roll < 58) return rename(machine);
        if (roll < 63) return restart(machine);
        if (roll < 66) return finish_sync();
        sync(machine, dice_.below(12));
    }

    /// One machine plays for a while, after the sync is done.
    void take_turn() {
        Machine& machine = machines_[dice_.below(machines_.size())];
        restart(machine);
        for (std::size_t left = dice_.below(12); left > 0; --left) {
            const std::size_t roll = dice_.below(20);
            if (roll == 0) remove(machine);
            if (roll == 1) rename(machine);
            if (roll > 1 && roll < 8) load(machine);
            if (roll >= 8) save(machine);
        }
        finish_sync();
    }

    void finish_sync() {
        for (int round = 0; round < 3; ++round) {
            for (Machine& machine : machines_) sync(machine, SIZE_MAX);
        }
        for (Machine& machine : machines_) REQUIRE(machine.synced_files() == cloud_);
        check_agreement();
        check_nothing_is_lost();
    }

    std::size_t rivals_seen = 0;

private:
    void sync(Machine& machine, std::size_t most_files) {
        const Files local = machine.synced_files();
        Names all;
        for (const Files* files : std::array<const Files*, 3>{&local, &cloud_, &machine.agreed}) {
            for (const auto& [name, content] : *files) all.insert(name);
        }
        std::vector<std::string> due;
        std::ranges::copy_if(all, std::back_inserter(due), [&](const std::string& name) {
            const std::optional<std::string> agreed = content_of(machine.agreed, name);
            return content_of(local, name) != agreed || content_of(cloud_, name) != agreed;
        });
        for (; most_files > 0 && !due.empty(); --most_files) {
            std::swap(due[dice_.below(due.size())], due.back());
            sync_file(machine, due.back(), content_of(local, due.back()));
            due.pop_back();
        }
    }

    /// Where both sides changed, a file beats a deletion, and the cloud's beats the machine's. Folders stay.
    void sync_file(Machine& machine, const std::string& name, const std::optional<std::string>& local) {
        const std::optional<std::string> agreed = content_of(machine.agreed, name);
        const std::optional<std::string> remote = content_of(cloud_, name);
        const bool is_upload = local != agreed && (remote == agreed || !remote);
        const std::optional<std::string>& content = is_upload ? local : remote;
        if (content != local && local) machine.disk.remove(name).value();
        if (content != local && content) write_file(name, *content, &machine.disk);
        set_content(cloud_, name, content);
        set_content(machine.agreed, name, content);
    }

    std::optional<SlotInfo> any_listed(const Machine& machine) {
        const std::vector<SlotInfo> menu = machine.slots.list().value();
        return menu.empty() ? std::nullopt : std::optional(menu[dice_.below(menu.size())]);
    }

    void save(Machine& machine) {
        const int number = static_cast<int>(states_.size());
        const bool has_base = machine.loaded && dice_.below(2) == 0;
        SlotContents contents = has_base ? changes_to(*machine.loaded, number) : contents_of(number);
        if (!has_base && dice_.below(4) == 0) contents.metadata.playthrough = "Ada";
        // Mostly the clock stands still or goes on, but it may jump back too.
        machine.clock += 1h * dice_.below(3);
        if (dice_.below(20) == 0) machine.clock /= 2;
        contents.metadata.saved_at = std::chrono::system_clock::time_point(machine.clock + 1h);

        if (!machine.had) machine.had = machine.present();
        const std::size_t kind = dice_.below(3);
        const SlotId id = kind == 0 ? SlotId::quick(contents.metadata.playthrough) : SlotId::named("Inn");
        const Result<Slot> saved = kind == 2 ? machine.slots.autosave(contents) : machine.slots.save(id, contents);
        // Only a base that sync has taken away stops a save.
        REQUIRE((saved || has_base));
        if (!saved) return;
        REQUIRE(states_.emplace(saved->info.version, number).second);
        note_ancestors(machine, *saved);
        machine.own.insert(saved->info.version);
        there_at_[saved->info.version] = machine.present();
        CHECK(machine.restarted().load_newest().value().info.version == saved->info.version);
    }

    void note_ancestors(Machine& machine, const Slot& saved) {
        const FileName manifest = saved.directory.parent() / "manifest.data";
        const auto listed =
            cairn::load<detail::slots::Manifest>(manifest, {.file_system = &machine.disk}).value().ancestors.value();
        Names allowed;
        for (const Names* names : {&machine.own, &*machine.had}) {
            for (const std::string& name : *names) add_line(allowed, name);
        }
        for (const std::string& name : listed) CHECK(allowed.contains(name));
        ancestors_[saved.info.version] = {listed.begin(), listed.end()};
    }

    void add_line(Names& names, const std::string& version) {
        if (!names.insert(version).second) return;
        for (const std::string& ancestor : ancestors_[version]) add_line(names, ancestor);
    }

    void load(Machine& machine) {
        if (!machine.had) machine.had = machine.present();
        const std::optional<SlotInfo> chosen = any_listed(machine);
        const Result<Slot> slot =
            chosen && dice_.below(2) == 0 ? machine.slots.load_or_backup(chosen->id) : machine.slots.load_newest();
        if (!slot) return;
        CHECK(state_of(slot) == states_.at(slot->info.version));
        machine.loaded = *slot;
        machine.had->insert(slot->info.version);
        // Whatever the machine that saved it had by then is behind the game too.
        for (const SlotInfo& version : machine.slots.versions({slot->info.id.folder}).value()) {
            if (version.version == slot->info.version || ancestors_[version.version].contains(slot->info.version))
                machine.had->merge(Names(there_at_[version.version]));
        }
    }

    void remove(Machine& machine) {
        const std::optional<SlotInfo> chosen = any_listed(machine);
        if (!chosen) return;
        add_line(removed_, chosen->version);
        machine.slots.remove(chosen->id).value();
    }

    void rename(Machine& machine) {
        const std::optional<SlotInfo> chosen = any_listed(machine);
        if (chosen) static_cast<void>(machine.slots.rename(chosen->id, dice_.below(2) == 0 ? "Inn" : "Mine"));
    }

    static void restart(Machine& machine) {
        machine.slots = machine.restarted();
        machine.loaded.reset();
        machine.had.reset();
    }

    static std::string menu_of(Machine& machine) {
        std::string menu;
        for (const SlotInfo& slot : machine.restarted().list().value())
            menu.append(slot.id.folder).append("/").append(slot.version).append(slot.health ? "\n" : " is damaged\n");
        const Result<Slot> last = machine.restarted().load_newest();
        // What stands in for a damaged save depends on the machine's own backups.
        return menu + (last && last->passed_over.empty() ? last->info.version : "none");
    }

    void check_agreement() {
        const std::string first = menu_of(machines_.front());
        for (Machine& machine : machines_) CHECK(menu_of(machine) == first);
    }

    void check_nothing_is_lost() {
        Names accounted = removed_;
        const SaveSlots slots = machines_.front().restarted();
        for (const SlotInfo& slot : slots.list().value()) {
            if (slot.has_rival) ++rivals_seen;
            const Result<Slot> loaded = slots.load(slot.id);
            if (loaded && state_of(loaded) == states_.at(slot.version)) add_line(accounted, slot.version);
        }
        for (const auto& [version, state] : states_) {
            CAPTURE(version);
            CHECK(accounted.contains(version));
        }
    }

    Dice dice_;
    std::deque<Machine> machines_;
    Files cloud_;
    /// Of each save that reported success.
    std::map<std::string, int> states_;
    std::map<std::string, Names> ancestors_;
    std::map<std::string, Names> there_at_;
    Names removed_;
};

TEST_CASE("machines with wrong clocks lose no save to a sync, and agree once it is done") {
    std::size_t rivals = 0;
    for (unsigned seed = 0; seed < 14 / step_stride + 2; ++seed) {
        CAPTURE(seed);
        Model model(seed);
        for (int step = 0; step < 150; ++step) model.step();
        model.finish_sync();
        rivals += model.rivals_seen;
    }
    CHECK(rivals > 0);
}

TEST_CASE("machines that take turns, and sync in between, never have rivals") {
    for (unsigned seed = 0; seed < 4 / step_stride + 2; ++seed) {
        CAPTURE(seed);
        Model model(seed);
        for (int turn = 0; turn < 12; ++turn) model.take_turn();
        CHECK(model.rivals_seen == 0);
    }
}

} // namespace
} // namespace test::slots_sync_model
