#include <cairn/slots.hpp>

#include "content/saved_files.hpp"
#include "platform/files.hpp"
#include "slots/store.hpp"
#include "slots/versions/memory.hpp"

#include <algorithm>

namespace cairn {
namespace {

std::vector<std::string> only_in(const std::vector<std::string>& these, const std::vector<std::string>& those) {
    std::vector<std::string> result;
    std::ranges::copy_if(these, std::back_inserter(result),
                         [&](const std::string& name) { return std::ranges::find(those, name) == those.end(); });
    return result;
}

} // namespace

AddonDifference compare_addons(const SlotMetadata& save, const std::vector<std::string>& installed) {
    AddonDifference difference{only_in(save.addons, installed), only_in(installed, save.addons)};
    difference.is_reordered = only_in(save.addons, difference.missing) != only_in(installed, difference.added);
    return difference;
}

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

} // namespace cairn
