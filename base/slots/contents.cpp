#include <cairn/slots.hpp>
#include <cairn/xml_notes.hpp>

#include "content/data_name.hpp"
#include "io/write.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/saving/chain.hpp"
#include "slots/versions/memory.hpp"

namespace cairn {
namespace {

using detail::AddedFile;
using detail::SlotChanges;

bool holds(const SlotChanges& changes, const std::string& name) {
    if (const AddedFile* file = changes.find(name)) return !file->is_removed;
    return changes.base && changes.base->chain->holds(name);
}

void keep_first_failure(SlotChanges& changes, Status status) {
    if (changes.status) changes.status = std::move(status);
}

void add_file(SlotChanges& changes, std::string_view name, AddedFile file) {
    keep_first_failure(changes, content::normalised_file_name(name).and_then([&](std::string checked) -> Status {
        if (!changes.base && holds(changes, checked))
            return Error(ErrorCode::invalid, "is added to the slot twice").with_file(checked);
        // Release 1.1.0 could save two names that differ only in the case of a letter outside ASCII.
        const AddedFile* twin = changes.base ? changes.find(checked) : nullptr;
        if (twin != nullptr && changes.base->version->lookup(twin->name) != changes.base->version->lookup(checked))
            return Error(ErrorCode::ambiguous, "differs from " + twin->name +
                                                   " only in its spelling, and the base has both; "
                                                   "change one of them in each save, or rename one")
                .with_file(checked);
        file.name = std::move(checked);
        changes.set(std::make_shared<const AddedFile>(std::move(file)));
        return {};
    }));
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
    if (!file) {
        keep_first_failure(changes, file.error().with_file(std::string(name)));
        // A later save of the chain must not go on with the file as it was before this change.
        file = AddedFile{.write = [error = file.error()](ByteSink& /*sink*/) { return Status(error); }};
    }
    add_file(changes, name, std::move(*file));
}

} // namespace

const AddedFile* SlotChanges::find(const std::string& name) const {
    const auto found = positions.find(content::folded(name));
    return found != positions.end() ? files[found->second].get() : nullptr;
}

void SlotChanges::set(std::shared_ptr<const AddedFile> file) {
    const std::string key = content::folded(file->name);
    if (const auto found = positions.find(key); found != positions.end()) {
        files[found->second] = std::move(file);
        return;
    }
    files.push_back(std::move(file));
    positions[key] = files.size() - 1;
}

SlotContents SlotContents::based_on(const Slot& slot) {
    SlotContents contents;
    const std::shared_ptr<const detail::slots::LoadedVersion> version = detail::slots::LoadedVersion::of(slot);
    if (!version) {
        contents.changes_.status =
            Error(ErrorCode::invalid, "a base must be a slot as `SaveSlots` gave it").with_file(slot.directory.text());
        return contents;
    }
    const std::shared_ptr<detail::slots::Chain> chain = detail::slots::Chain::continued_from(slot);
    contents.metadata = chain->inherited_metadata();
    contents.changes_.base = std::make_shared<const detail::SlotBase>(detail::SlotBase{version, chain});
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
    if (!checked) return false;
    const bool was_there = holds(changes_, *checked);
    // An earlier save of the chain may still add it.
    changes_.set(std::make_shared<const AddedFile>(AddedFile{.name = *checked, .is_removed = true}));
    return was_there;
}

} // namespace cairn
