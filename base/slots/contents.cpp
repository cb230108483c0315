#include <cairn/slots.hpp>
#include <cairn/xml_notes.hpp>

#include "content/data_name.hpp"
#include "io/write.hpp"
#include "platform/files.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/versions/memory.hpp"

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

/// Sets the form that the file will have, unless a backend writes it.
Result<SaveOptions> with_form(std::string_view name, SaveOptions options) {
    if (options.backend != nullptr) return options;
    return io::form_to_save(name, options).transform([&](Form form) {
        options.form = form;
        return options;
    });
}

Result<AddedFile> file_of(Block block, const SaveOptions& options) {
    // What the options borrow may be gone when the save begins, so a file that needs any of it is written at once.
    const bool borrows = options.backend != nullptr || (options.form == Form::xml && options.rules != nullptr) ||
                         (options.form == Form::json && options.schema != nullptr);
    if (borrows) {
        MemorySink sink;
        return save(sink, block, options).transform([&] { return AddedFile{.bytes = std::move(sink.bytes)}; });
    }
    AddedFile file{
        .block = std::move(block),
        .options = {
            .form = options.form, .classic = options.classic, .checksum = options.checksum, .level = options.level}};
    if (options.notes != nullptr) file.notes = std::make_shared<const XmlNotes>(*options.notes);
    return file;
}

void add_encoded(SlotChanges& changes, std::string_view name, Result<AddedFile> file) {
    if (file) {
        add_file(changes, name, std::move(*file));
    } else if (changes.status) {
        changes.status = file.error().with_file(std::string(name));
    }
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

void SlotContents::add(std::string_view name, Result<Block> block) {
    const Result<SaveOptions> options = block ? with_form(name, {}) : block.error();
    add_encoded(changes_, name, options ? file_of(std::move(*block), *options) : options.error());
}

void SlotContents::add_value(std::string_view name, detail::RootWriter write, const SaveOptions& options) {
    Result<AddedFile> file = with_form(name, options).and_then([&](const SaveOptions& own) {
        return detail::encode_document(write, own).and_then([&](Block block) {
            SaveOptions quieter = own;
            quieter.notices = io::notices_for_structs(own.notices);
            return file_of(std::move(block), quieter);
        });
    });
    if (file) file->is_from_structs = true;
    add_encoded(changes_, name, std::move(file));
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
