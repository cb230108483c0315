#include "harness.hpp"
#include "workloads.hpp"

#include <cairn/cairn.hpp>

#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

// Save slots and the background saver, on the disk that holds temporary files.
namespace bench {
namespace {

struct Scratch {
    explicit Scratch(const std::string& name)
        : folder(std::filesystem::temp_directory_path() / ("cairn-bench-" + name + '-' + std::to_string(getpid()))) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    std::filesystem::path folder;
};

/// So that no run waits for what an earlier one left to write.
void sync_disk() {
    const int folder = open(std::filesystem::temp_directory_path().c_str(), O_RDONLY | O_DIRECTORY);
    require(syncfs(folder) == 0 && close(folder) == 0);
}

/// All that this process has read or written, by the system's count. `field` is "rchar:" or "wchar:".
double bytes_moved(const std::string& field) { return process_counter("io", field); }

std::size_t chunk_count() { return scaled(2000); }
std::size_t changed_count() { return scaled(20); }
std::string file_of(std::size_t index) { return "chunks/" + std::to_string(index) + ".data"; }

/// A stretch of *world* whose stream has 150 kB.
World make_chunk(std::size_t seed) {
    const std::vector<Entity>& all = world().entities;
    static const std::size_t length = [&] {
        const cairn::Block whole = cairn::encode(world()).value();
        return std::min(all.size() / 2, 150'000 * all.size() / whole.view().bytes().size());
    }();
    const auto first = all.begin() + static_cast<std::ptrdiff_t>(seed * 7919 % (all.size() - length));
    return {{first, first + static_cast<std::ptrdiff_t>(length)}};
}

std::vector<cairn::Block> encode_chunks() {
    std::vector<cairn::Block> blocks;
    blocks.reserve(chunk_count());
    while (blocks.size() < chunk_count()) blocks.push_back(cairn::encode(make_chunk(blocks.size())).value());
    return blocks;
}

cairn::SlotContents all_chunks(const std::vector<cairn::Block>& blocks) {
    cairn::SlotContents contents;
    for (std::size_t index = 0; index < blocks.size(); ++index) contents.add(file_of(index), blocks[index]);
    return contents;
}

/// A game that has autosaved so often that each further autosave also prunes a backup.
struct Session {
    Session(const std::string& name, const std::vector<cairn::Block>& blocks)
        : scratch(name), slots(scratch.folder, {.check = cairn::SlotCheck::on_read}),
          slot(slots.autosave(all_chunks(blocks)).value()) {
        const cairn::SlotOptions usual;
        for (std::size_t round = 0; round < 2 * (usual.backups + 1) * usual.autosaves; ++round) {
            play();
            slot = slots.autosave(changes()).value();
        }
    }

    void play() {
        changed.clear();
        for (std::size_t count = 0; count < changed_count(); ++count) {
            ++steps;
            changed[file_of(steps * 101 % chunk_count())] = make_chunk(chunk_count() + steps);
        }
    }

    [[nodiscard]] cairn::SlotContents changes() const {
        cairn::SlotContents contents = cairn::SlotContents::based_on(slot);
        for (const auto& [name, chunk] : changed) contents.add(name, chunk);
        return contents;
    }

    /// Checks that `slot` has the changes, and gives their size on the disk.
    [[nodiscard]] double check_changes() const {
        require(slot.info.files.size() == chunk_count());
        double bytes = 0;
        for (const auto& [name, chunk] : changed) {
            require(slot.load<World>(name).value() == chunk);
            bytes += static_cast<double>(cairn::native_file_system().info(slot.directory / name).value().size);
        }
        return bytes;
    }

    Scratch scratch;
    std::size_t steps = 0;
    cairn::SaveSlots slots;
    cairn::Slot slot;
    std::map<std::string, World> changed;
};

/// Compresses and writes the files as a slot does, with no checksums and no commit, and syncs the disk at the end.
double write_plainly(const std::filesystem::path& folder, const std::vector<cairn::Block>& blocks) {
    std::filesystem::create_directories(folder / "chunks");
    double bytes = 0;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const auto file = cairn::native_file_system().create(folder / file_of(index), {}).value();
        cairn::save(*file, blocks[index], {.threads = 1}).and_then([&] { return file->close(); }).value();
        bytes += static_cast<double>(blocks[index].view().bytes().size());
    }
    sync_disk();
    return bytes;
}

void add_chunk_rows() {
    const auto blocks = lazy(encode_chunks);
    const auto session = lazy([=] { return std::make_unique<Session>("chunks", blocks()); });

    row("chunks/save/plain files, one sync", 7, [=](Run& run) {
        const Scratch scratch("plain");
        const std::vector<cairn::Block>& all = blocks();
        sync_disk();
        run.counters["bytes"] = run.time([&] { return write_plainly(scratch.folder, all); });
    });
    row("chunks/save/Cairn, full", 7, [=](Run& run) {
        const Scratch scratch("full");
        const cairn::SlotContents contents = all_chunks(blocks());
        sync_disk();
        const double before = bytes_moved("wchar:");
        const cairn::Slot slot = run.time([&] { return cairn::SaveSlots(scratch.folder).autosave(contents).value(); });
        run.counters["written"] = bytes_moved("wchar:") - before;
        require(slot.load(file_of(1)).value() == blocks()[1]);
    });
    row("chunks/save/Cairn, first autosave after a full save", 3, [=](Run& run) {
        const Scratch scratch("first");
        const cairn::SaveSlots slots(scratch.folder);
        cairn::SlotContents contents = cairn::SlotContents::based_on(slots.autosave(all_chunks(blocks())).value());
        for (std::size_t index = 0; index < changed_count(); ++index)
            contents.add(file_of(index), make_chunk(chunk_count() + index));
        sync_disk();
        const double before = bytes_moved("wchar:");
        const cairn::Slot slot = run.time([&] { return slots.autosave(contents).value(); });
        run.counters["written"] = bytes_moved("wchar:") - before;
        require(slot.info.files.size() == chunk_count());
    });
    row("chunks/save/Cairn, autosave", 21, [=](Run& run) {
        Session& game = *session();
        game.play();
        const cairn::SlotContents contents = game.changes();
        sync_disk();
        const double read = bytes_moved("rchar:");
        const double written = bytes_moved("wchar:");
        game.slot = run.time([&] { return game.slots.autosave(contents).value(); });
        run.counters["read"] = bytes_moved("rchar:") - read;
        run.counters["written"] = bytes_moved("wchar:") - written;
        run.counters["changed"] = game.check_changes();
    });

    row("chunks/stall of an autosave/encoding alone", 15, [=](Run& run) {
        Session& game = *session();
        game.play();
        std::vector<cairn::Block> encoded;
        run.time([&] {
            for (const auto& [name, chunk] : game.changed) encoded.push_back(cairn::encode(chunk).value());
        });
    });
    row("chunks/stall of an autosave/Cairn", 15, [=](Run& run) {
        Session& game = *session();
        game.play();
        cairn::BackgroundSaver saver;
        game.slot = run.time([&] { return saver.autosave(game.slots, game.changes()); }).wait_for_slot().value();
        require(game.check_changes() > 0);
    });

    row("chunks/continue, and load nine/Cairn", 9, [=](Run& run) {
        const Session& game = *session();
        const double before = bytes_moved("rchar:");
        run.time([&] {
            const cairn::Slot slot = game.slots.load_newest().value();
            for (std::size_t index = 0; index < 9; ++index)
                require(!slot.load<World>(file_of(index % chunk_count())).value().entities.empty());
        });
        run.counters["read"] = bytes_moved("rchar:") - before;
    });
}

} // namespace

void add_slot_rows() {
    add_chunk_rows();

    row("world/stall of a background save/Cairn", 9, [](Run& run) {
        const Scratch scratch("slots");
        const cairn::SaveSlots slots(scratch.folder);
        cairn::BackgroundSaver saver;
        const cairn::PendingSave pending = run.time([&] {
            cairn::SlotContents contents;
            contents.add("world.data", world());
            return saver.save(slots, cairn::SlotId::quick(), std::move(contents));
        });
        require(pending.wait_for_slot().value().load<World>("world.data").value() == world());
    });

    row("200 slots/list/Cairn", 3, [](Run& run) {
        const Scratch scratch("slots");
        const cairn::SaveSlots slots(scratch.folder);
        cairn::SlotContents contents;
        contents.metadata.thumbnail.resize(20'000);
        contents.add_bytes("large", std::vector<std::byte>(500'000));
        for (std::size_t index = 0; index < scaled(200); ++index)
            slots.save(cairn::SlotId::named(std::to_string(index)), contents).value();
        require(run.time([&] { return slots.list().value(); }).size() == scaled(200));
    });
}

} // namespace bench
