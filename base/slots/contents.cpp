#include <cairn/slots.hpp>
#include <cairn/xml_notes.hpp>

#include "content/data_name.hpp"
#include "core/ignored_options.hpp"
#include "platform/files.hpp"
#include "slots/loaded_version.hpp"
#include "slots/memory.hpp"

namespace cairn {
namespace {

using detail::AddedFile;
using detail::SlotChanges;

/// A name that finds one of the base's files stands for that file, however it is spelt.
std::string key_of(const SlotChanges& changes, const std::string& name) {
    if (!changes.base) return core::lower(name);
    const detail::slots::ListedFile* listed = changes.base->version->lookup(name);
    return listed != nullptr ? core::lower(listed->name) : content::folded(name);
}

/// Takes the place of any earlier entry for that name.
void set_entry(SlotChanges& changes, AddedFile file) {
    const std::string key = key_of(changes, file.name);
    if (const auto found = changes.positions.find(key); found != changes.positions.end()) {
        changes.files[found->second] = std::move(file);
        return;
    }
    changes.files.push_back(std::move(file));
    changes.positions[key] = changes.files.size() - 1;
}

bool holds(const SlotChanges& changes, const std::string& name) {
    const auto found = changes.positions.find(key_of(changes, name));
    if (found != changes.positions.end()) return !changes.files[found->second].is_removed;
    return changes.base && changes.base->version->contains(name);
}

void add_file(SlotChanges& changes, std::string_view name, AddedFile file) {
    if (!changes.status) return;
    changes.status = content::normalised_file_name(name).and_then([&](std::string checked) -> Status {
        if (!changes.base && holds(changes, checked))
            return Error(ErrorCode::invalid, "is added to the slot twice").with_file(checked);
        file.name = std::move(checked);
        set_entry(changes, std::move(file));
        return {};
    });
}

/// Leaves out those that a slot has no use for, each with a notice.
SaveOptions usable_options(SaveOptions options) {
    constexpr std::string_view reason = "a slot checks its own files, and only Cairn reads them";
    if (options.classic) core::note_ignored(options.notices, "classic", reason);
    if (options.checksum) core::note_ignored(options.notices, "checksum", reason);
    if (options.rules != nullptr) core::note_ignored(options.notices, "rules", reason);
    if (options.schema != nullptr) core::note_ignored(options.notices, "schema", reason);
    core::note_file_system(options);
    options.classic = false;
    options.checksum = false;
    options.rules = nullptr;
    options.schema = nullptr;
    options.file_system = nullptr;
    return options;
}

Result<AddedFile> file_of(Block block, const SaveOptions& options, bool is_from_structs) {
    // Only these options still count when the file is written, which may be on another thread.
    AddedFile file{.options = {.form = options.form, .level = options.level, .format_version = options.format_version}};
    if (options.backend != nullptr) {
        // It runs at once, as it and its context may be gone when the save begins.
        MemorySink sink;
        if (const Status written = save(sink, block, options); !written) return written.error();
        file.bytes = std::move(sink.bytes);
        file.is_from_backend = true;
        return file;
    }
    file.block = std::move(block);
    if (options.notes != nullptr) file.notes = std::make_shared<const XmlNotes>(*options.notes);
    file.is_from_structs = is_from_structs;
    return file;
}

} // namespace

SlotContents SlotContents::based_on(const Slot& slot) {
    SlotContents contents;
    const std::shared_ptr<const detail::slots::LoadedVersion> version = detail::slots::LoadedVersion::of(slot);
    if (!version) {
        contents.changes_.status =
            Error(ErrorCode::invalid, "a base must be a slot as `SaveSlots` gave it").with_file(slot.directory.text());
        return contents;
    }
    contents.changes_.base =
        std::make_shared<const detail::SlotBase>(detail::SlotBase{version, &platform::or_native(slot.file_system)});
    version->memory().pin(contents.changes_.base);
    return contents;
}

void SlotContents::add(std::string_view name, Result<Block> block) { add_encoded(name, std::move(block), {}, false); }

void SlotContents::add_encoded(std::string_view name, Result<Block> block, const SaveOptions& options,
                               bool is_from_structs) {
    Result<AddedFile> file =
        block ? file_of(std::move(*block), usable_options(options), is_from_structs) : block.error();
    if (file) {
        add_file(changes_, name, std::move(*file));
    } else if (changes_.status) {
        changes_.status = file.error().with_file(std::string(name));
    }
}

void SlotContents::add_bytes(std::string_view name, std::vector<std::byte> bytes) {
    add_file(changes_, name, {.bytes = std::move(bytes)});
}

bool SlotContents::remove(std::string_view name) {
    const Result<std::string> checked = content::normalised_file_name(name);
    if (!checked || !holds(changes_, *checked)) return false;
    set_entry(changes_, {.name = *checked, .is_removed = true});
    return true;
}

} // namespace cairn
