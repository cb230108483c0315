#include <cairn/slots.hpp>

#include "platform/files.hpp"
#include "slots/store.hpp"
#include "slots/versions/memory.hpp"

namespace cairn {

Result<std::unique_ptr<ByteSource>> Slot::open(std::string_view name) const {
    return path::open({.save = *this, .file_system = file_system}, name);
}

SaveSlots::SaveSlots(FileName folder, SlotOptions options)
    : folder_(std::move(folder)), options_(std::move(options)), memory_(std::make_shared<detail::SlotMemory>()) {
    folder_ = platform::or_native(options_.file_system).absolute_name(folder_);
}

detail::slots::Store SaveSlots::store() const {
    return {folder_, options_, platform::or_native(options_.file_system), memory_};
}

} // namespace cairn
