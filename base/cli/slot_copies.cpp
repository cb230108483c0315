#include <cairn/backend.hpp>
#include <cairn/file_system.hpp>
#include <cairn/slots.hpp>

#include "cli/commands.hpp"
#include "cli/file_tree.hpp"
#include "cli/inside_slot.hpp"
#include "cli/interruption.hpp"
#include "cli/slot_metadata.hpp"

#include <algorithm>
#include <limits>

// The commands that copy a slot out to a folder or a file, and back.
namespace cairn::cli {
namespace {

/// Catches a DIR that is mistyped, or one level off.
Status check_holds_slots(const std::string& folder) {
    return native_file_system().list(folder).and_then([&](const std::vector<std::string>& names) -> Status {
        const auto is_of_slots = [](const std::string& name) { return name == "slots" || name == "backups"; };
        if (names.empty() || std::ranges::any_of(names, is_of_slots)) return {};
        return Error(ErrorCode::not_found, "wanted the folder that holds slots/ and backups/").with_file(folder);
    });
}

/// `word` is a slot's folder, its name, or a title that only it has. A new slot may also be `quick` or `auto-N`.
Result<SlotId> id_for(const SaveSlots& slots, const std::string& word) {
    if (slots.versions({word})) return SlotId{word, word};
    if (slots.versions(SlotId::named(word))) return SlotId::named(word);
    std::vector<SlotInfo> titled = slots.list().value_or({});
    std::erase_if(titled, [&](const SlotInfo& slot) { return slot.metadata.title != word; });
    if (titled.size() == 1) return titled.front().id;
    if (!titled.empty()) {
        return Error(ErrorCode::ambiguous,
                     "several saves have the title \"" + word + "\"; give the folder that `cairn slots` prints");
    }
    if (word == SlotId::quick().folder) return SlotId::quick();
    const bool is_automatic =
        word.starts_with("auto-") && word.size() > 5 && word.find_first_not_of("0123456789", 5) == std::string::npos;
    return is_automatic ? SlotId{word, SlotId::automatic(1).name} : SlotId::named(word);
}

/// `word` may also be `FOLDER/VERSION`, as `cairn slots` prints it.
Result<SlotInfo> find_version(const SaveSlots& slots, const std::string& word) {
    const Result<std::vector<SlotInfo>> versions =
        id_for(slots, word).and_then([&](const SlotId& id) { return slots.versions(id); });
    if (versions && versions->front().is_backup) say("note: only this slot's backups are left, so the newest is taken");
    if (versions) return versions->front();
    const std::size_t slash = word.find('/');
    if (slash == std::string::npos) return versions.error();
    const SlotId id{word.substr(0, slash)};
    const Result<std::vector<SlotInfo>> in_folder = slots.versions(id);
    if (!in_folder) return versions.error();
    const std::string name = word.substr(slash + 1);
    if (name.empty()) return find_version(slots, id.folder);
    const auto found = std::ranges::find(*in_folder, name, &SlotInfo::version);
    return found != in_folder->end() ? *found : SlotInfo{.id = id, .version = name};
}

Status check_empty(const std::string& folder) {
    const Result<std::vector<std::string>> names = native_file_system().list(folder);
    if (!names) return names.error().code() == ErrorCode::not_found ? Status() : names.error();
    if (names->empty()) return {};
    return Error(ErrorCode::already_exists, "isn't empty; give a new folder").with_file(folder);
}

Status check_free(const std::string& file) {
    if (file == standard_stream)
        return Error(ErrorCode::invalid, "an exported slot must be a file, not a standard stream");
    return native_file_system().info(file).and_then([&](const FileInfo& info) -> Status {
        if (info.kind == FileInfo::Kind::missing) return {};
        return Error(ErrorCode::already_exists, "is there already; give a new file").with_file(file);
    });
}

Result<Slot> take_slot(const SaveSlots& slots, const SlotInfo& version, bool may_salvage) {
    if (!may_salvage) {
        return slots.load(version).transform_error([](const Error& error) {
            if (!is_damage(error)) return error;
            return error.with_cause(error.cause() + "; --salvage copies the slot's good files");
        });
    }
    return slots.salvage(version).and_then([](SalvagedSlot salvaged) -> Result<Slot> {
        for (const Error& loss : salvaged.lost) print("lost " + loss.message() + '\n');
        for (const std::string& name : salvaged.unchecked) print("unchecked " + printable(name) + '\n');
        if (salvaged.slot.info.files.empty() && !salvaged.lost.empty())
            return Error(ErrorCode::damaged, "none of the slot's files is intact")
                .with_file(salvaged.slot.directory.text());
        return std::move(salvaged.slot);
    });
}

Status copy_out(const Slot& slot, const std::string& name, const FileName& to) {
    const Result<std::unique_ptr<ByteSource>> source = slot.open(name);
    if (!source) return source.error();
    return make_folders(to.parent()).and_then([&] { return copy_to_file(**source, to); });
}

Status copy_all_out(const Slot& slot, const SlotInfo& version, const FileName& folder) {
    Status copied = make_folders(folder);
    if (copied && has_metadata(version)) copied = export_metadata(slot.info.metadata, folder);
    for (const std::string& name : slot.info.files) {
        if (copied) copied = copy_out(slot, name, folder / name);
    }
    return copied;
}

Status check_no_metadata_file(const Slot& slot) {
    if (!slot.open(metadata_file)) return {};
    return Error(ErrorCode::invalid, "has the name that an export needs for the metadata; copy the files yourself")
        .with_file((slot.directory / metadata_file).text());
}

bool is_whole_version(const std::vector<FileName>& files) {
    const auto is_in_files = [](const FileName& file) { return file.text().starts_with("files/"); };
    return std::ranges::count(files, FileName("manifest.data")) == 1 && std::ranges::any_of(files, is_in_files);
}

/// A slot may hold files of any kind, so one that only looks like Cairn's is no reason to refuse.
void warn_if_broken(const FileName& file, Bytes bytes) {
    if (form_for(file) != Form::xml && !BinaryBackend().recognises(bytes)) return;
    MemorySource source(bytes, file.text());
    if (const Result<Block> block = load(source, {.notices = ignore_notices}); !block)
        say("note: " + block.error().message() + "; it is imported as it is");
}

Exit report_saved(const Result<Slot>& saved) {
    return report(
        saved.transform([](const Slot& slot) { print_value(slot.info.id.folder + '/' + slot.info.version); }));
}

Exit import_file(const std::string& folder, const std::optional<std::string>& slot, const std::string& file) {
    // On a new machine, the game may not have made its folder yet.
    if (const Status holds = make_folders(folder).and_then([&] { return check_holds_slots(folder); }); !holds)
        return report(holds);
    const SaveSlots slots(folder, {.notices = tell});
    if (!slot) return report_saved(slots.import_slot(file));
    return report_saved(id_for(slots, *slot).and_then([&](const SlotId& id) { return slots.import_slot(file, id); }));
}

} // namespace

Exit run(const SlotExport& command) {
    const SaveSlots slots(command.folder, {.notices = tell});
    const Result<SlotInfo> version =
        check_outside_slots(command.output)
            .and_then([&] { return command.as_file ? check_free(command.output) : check_empty(command.output); })
            .and_then([&] { return check_holds_slots(command.folder); })
            .and_then([&] { return find_version(slots, command.slot); });
    if (!version) return report(version.error());
    const Result<Slot> slot = take_slot(slots, *version, command.salvage);
    if (!slot) return report(slot.error());
    if (command.as_file) {
        return report(
            replace_file(command.output, [&](ByteSink& sink) { return slot->export_to(sink); }, &interruptible_disk()));
    }
    const Status copied =
        check_no_metadata_file(*slot).and_then([&] { return copy_all_out(*slot, *version, command.output); });
    if (copied) say("files copied to " + command.output + ": " + std::to_string(slot->info.files.size()));
    return report(copied);
}

Exit run(const SlotImport& command) {
    const std::string& input = command.input.empty() ? command.slot : command.input;
    const Result<FileInfo> info = native_file_system().info(input);
    if (!info) return report(info.error());
    if (command.input.empty() && info->kind == FileInfo::Kind::folder)
        return wrong_usage("give the slot for this folder: DIR SLOT IN");
    if (command.input.empty()) return import_file(command.folder, std::nullopt, input);
    if (info->kind == FileInfo::Kind::file) return import_file(command.folder, command.slot, input);

    if (const Status holds = check_holds_slots(command.folder); !holds) return report(holds);
    FileTree tree(command.input, FileTree::DotNames::take);
    if (tree.failures != 0) return Exit::failure;
    std::erase(tree.files, FileName(metadata_file));
    if (tree.files.empty()) return report(Error(ErrorCode::invalid, "holds no files").with_file(command.input));
    if (is_whole_version(tree.files)) {
        return report(Error(ErrorCode::invalid, "is a version's folder; to restore it, run `cairn slot export DIR "
                                                "FOLDER/VERSION OUT`, and import OUT")
                          .with_file(command.input));
    }

    // The game decides how many backups stay.
    const SaveSlots slots(command.folder, {.backups = std::numeric_limits<std::size_t>::max(), .notices = tell});
    Result<SlotId> id = id_for(slots, command.slot);
    if (!id) return report(id.error());
    const std::vector<SlotInfo> versions = slots.versions(*id).value_or({});
    // A slot's only save is replaced even if it is damaged, as that is what mending is for.
    if (!versions.empty() && !versions.front().has_rival) id->rival = versions.front().version;
    const std::size_t slash = command.slot.find('/');
    if (slash != std::string::npos && versions.empty() && slots.versions({command.slot.substr(0, slash)}))
        return wrong_usage("a version can't be changed; give just the slot, " + command.slot.substr(0, slash));

    const Result<SlotMetadata> metadata = metadata_to_import(command.input, versions);
    if (!metadata) return report(metadata.error());
    SlotContents contents;
    contents.metadata = *metadata;
    for (const FileName& name : tree.files) {
        const FileName whole = FileName(command.input) / name;
        Result<std::vector<std::byte>> bytes = read_input(whole.text());
        if (!bytes) return report(bytes.error());
        warn_if_broken(whole, *bytes);
        contents.add_bytes(name.text(), std::move(*bytes));
    }
    const Result<Slot> saved = slots.save(*id, contents);
    if (saved && versions.empty()) say("note: there was no such slot yet, so a new one is made");
    return report_saved(saved);
}

} // namespace cairn::cli
