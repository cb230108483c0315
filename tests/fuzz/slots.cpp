#include "fuzz/targets.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/slots.hpp>

#include <algorithm>
#include <array>

namespace fuzz {
namespace {

using namespace cairn;

constexpr Limits slot_limits{.stream_bytes = 1 << 20, .expanded_bytes = 4 << 20, .memory_bytes = 16 << 20};

SlotContents holding(int number) {
    SlotContents contents;
    contents.metadata.saved_at = std::chrono::system_clock::time_point(std::chrono::milliseconds(number));
    contents.add_bytes("state", {static_cast<std::byte>(number)});
    return contents;
}

/// The first byte says what the rest is: a manifest, the journal, or the name of a folder in a slot.
/// Manifests and journals may be XML, which has no checksum to stop a fuzzer.
void plant(test::FakeDisk& disk, const Slot& current, Bytes input) {
    const std::string_view text = text_of(input.subspan(1));
    const char kind = static_cast<char>(input[0]);
    if (kind == 'm') test::write_file(current.directory.parent() / "manifest.data", text, &disk);
    if (kind == 'j') test::write_file("saves/backups/.moves.data", text, &disk);
    if (kind != 's' && kind != 'b') return;
    if (text.empty() || text.find_first_of(std::string_view("/\\\0", 3)) != std::string_view::npos) return;
    const FileName folder = FileName(kind == 's' ? "saves/slots/quick" : "saves/backups/quick") / std::string(text);
    disk.make_folder(folder).value();
    if (disk.info(folder / "manifest.data").value().kind == FileInfo::Kind::missing)
        test::write_file(folder / "manifest.data", "", &disk);
}

/// After an `e` comes a whole exported slot. After an `h` comes only its header, a NUL, and its files.
void import_from(const SaveSlots& slots, Bytes input) {
    std::string file(text_of(input.subspan(1)));
    if (static_cast<char>(input[0]) == 'h') {
        const std::size_t end = std::min(file.find('\0'), file.size());
        std::array<std::byte, 4> size{};
        store_little(size.data(), static_cast<std::uint32_t>(end));
        file.erase(end, 1).insert(0, text_of(size)).insert(0, "\211CairnSlot\r\n\32\n\1");
    }
    MemorySource source(bytes_of(file));
    const Result<Slot> slot = slots.import_slot(source);
    if (!slot) return;
    MemorySink sink;
    require(slots.load(slot->info.id).has_value() && slot->export_to(sink).has_value(), "an imported slot is whole");
}

void read_all(const SaveSlots& slots) {
    for (const SlotInfo& slot : slots.list().value_or({})) {
        static_cast<void>(slots.load_or_backup(slot.id));
        const Result<SalvagedSlot> salvaged = slots.salvage(slot);
        if (!salvaged) continue;
        for (const std::string& name : salvaged->slot.info.files)
            require(salvaged->slot.open(name).has_value(), "a salvaged file opens");
    }
    static_cast<void>(slots.load_newest());
}

} // namespace

void use_slots(Bytes input) {
    if (input.empty() || text_of(input).find_first_of("mjsbeh") != 0) return;
    test::FakeDisk disk;
    test::write_file("outside/1-1/file", "kept", &disk);
    const SaveSlots slots("saves", {.backups = 1, .level = 0, .limits = slot_limits, .file_system = &disk});
    slots.save(SlotId::quick(), holding(1)).value();
    plant(disk, slots.save(SlotId::quick(), holding(2)).value(), input);
    if (text_of(input).find_first_of("eh") == 0) import_from(slots, input);
    read_all(slots);

    if (const Result<Slot> saved = slots.save(SlotId::quick(), holding(3))) {
        const Result<Slot> loaded = slots.load(SlotId::quick());
        require(loaded && loaded->info.version == saved->info.version, "a save that succeeded is the current one");
    }
    const auto is_outside = [](const auto& file) { return !file.first.starts_with("saves/"); };
    require(std::ranges::count_if(disk.files(), is_outside) == 1 &&
                test::read_file("outside/1-1/file", &disk) == "kept",
            "nothing outside the folder is touched");
}

} // namespace fuzz
