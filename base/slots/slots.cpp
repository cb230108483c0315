#include "content/saved_files.hpp"
#include "platform/files.hpp"
#include "slots/memory.hpp"
#include "slots/reading.hpp"
#include "slots/renaming.hpp"
#include "slots/salvage.hpp"
#include "slots/saving.hpp"

namespace cairn {

Result<std::unique_ptr<ByteSource>> Slot::open(std::string_view name) const {
    return content::open(*this, {.file_system = file_system}, name);
}

SaveSlots::SaveSlots(FileName folder, SlotOptions options)
    : folder_(std::move(folder)), options_(std::move(options)), memory_(std::make_shared<detail::SlotMemory>()) {
    folder_ = platform::or_native(options_.file_system).absolute_name(folder_);
}

detail::slots::Store SaveSlots::store() const {
    return {folder_, options_, platform::or_native(options_.file_system), memory_};
}

Result<Slot> SaveSlots::save(const SlotId& id, const SlotContents& contents, const Progress& progress) const {
    return detail::slots::save(store(), id, contents.metadata, contents.changes_, progress);
}

Result<Slot> SaveSlots::autosave(const SlotContents& contents, const Progress& progress) const {
    return detail::slots::save(store(), std::nullopt, contents.metadata, contents.changes_, progress);
}

Result<std::vector<SlotInfo>> SaveSlots::list() const { return detail::slots::list(store()); }

Result<std::vector<SlotInfo>> SaveSlots::versions(const SlotId& id) const {
    return detail::slots::versions(store(), id);
}

Result<Slot> SaveSlots::load(const SlotId& id, const Progress& progress) const {
    return detail::slots::load_current(store(), id, progress);
}

Result<Slot> SaveSlots::load(const SlotInfo& version, const Progress& progress) const {
    return detail::slots::load_version(store(), version, progress);
}

Result<Slot> SaveSlots::load_or_backup(const SlotId& id, const Progress& progress) const {
    return detail::slots::load_or_backup(store(), id, progress);
}

Result<Slot> SaveSlots::load_newest(const Progress& progress) const {
    return detail::slots::load_newest(store(), progress);
}

Result<SalvagedSlot> SaveSlots::salvage(const SlotInfo& version) const {
    return detail::slots::salvage(store(), version);
}

Result<SlotId> SaveSlots::rename(const SlotId& id, std::string_view name) const {
    return detail::slots::rename(store(), id, name);
}

Status SaveSlots::remove(const SlotId& id) const { return detail::slots::remove(store(), id); }

} // namespace cairn
