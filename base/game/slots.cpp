#include "core/text.hpp"
#include "game/data_name.hpp"
#include "game/slot_store.hpp"
#include "platform/files.hpp"

namespace cairn {
namespace {

Result<std::string> with_forward_slashes(std::string_view name) {
    return game::split_data_name(name).and_then([&](const std::vector<std::string>& parts) -> Result<std::string> {
        if (parts.empty()) return Error(ErrorCode::invalid, "wanted a file's name, found " + core::quoted(name));
        FileName joined;
        for (const std::string& part : parts) joined = joined / part;
        return joined.text();
    });
}

} // namespace

void SlotContents::add(std::string_view name, Result<Block> block) {
    if (status_ && !block) status_ = block.error().with_file(std::string(name));
    add_bytes(name, {});
    if (status_) files_.back().block = std::move(*block);
}

void SlotContents::add_encoded(std::string_view name, Result<Block> block, int format_version, bool is_from_structs) {
    add(name, std::move(block));
    if (!status_) return;
    files_.back().format_version = format_version;
    files_.back().is_from_structs = is_from_structs;
}

void SlotContents::add_bytes(std::string_view name, std::vector<std::byte> bytes) {
    if (!status_) return;
    status_ = with_forward_slashes(name).transform(
        [&](std::string checked) { files_.push_back({std::move(checked), {}, std::move(bytes)}); });
}

using detail::SlotStore;

SaveSlots::SaveSlots(FileName folder, SlotOptions options) : folder_(std::move(folder)), options_(std::move(options)) {
    folder_ = platform::or_native(options_.file_system).absolute_name(folder_);
}

Result<Slot> SaveSlots::save(const SlotId& id, const SlotContents& contents, const Progress& progress) const {
    return SlotStore(folder_, options_).save(id, contents, progress);
}

Result<Slot> SaveSlots::autosave(const SlotContents& contents, const Progress& progress) const {
    return SlotStore(folder_, options_).save(std::nullopt, contents, progress);
}

Result<std::vector<SlotInfo>> SaveSlots::list() const { return SlotStore(folder_, options_).list(); }

Result<std::vector<SlotInfo>> SaveSlots::versions(const SlotId& id) const {
    return SlotStore(folder_, options_).versions(id);
}

Result<Slot> SaveSlots::load(const SlotId& id, const Progress& progress) const {
    return SlotStore(folder_, options_).load(id, progress);
}

Result<Slot> SaveSlots::load(const SlotInfo& version, const Progress& progress) const {
    return SlotStore(folder_, options_).load(version, progress);
}

Result<Slot> SaveSlots::load_or_backup(const SlotId& id, const Progress& progress) const {
    return SlotStore(folder_, options_).load_or_backup(id, progress);
}

Result<Slot> SaveSlots::load_newest(const Progress& progress) const {
    return SlotStore(folder_, options_).load_newest(progress);
}

Result<SlotId> SaveSlots::rename(const SlotId& id, std::string_view name) const {
    return SlotStore(folder_, options_).rename(id, name);
}

Status SaveSlots::remove(const SlotId& id) const { return SlotStore(folder_, options_).remove(id); }

} // namespace cairn
