#include <cairn/slots.hpp>

#include "content/saved_files.hpp"
#include "core/text.hpp"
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

SlotId SlotId::named(std::string_view name) {
    // The letters are for whoever browses the folder, and the hash tells names apart.
    constexpr std::size_t longest = 30;
    std::string folder = "named-";
    for (const char c : name) {
        if (folder.size() >= longest) break;
        const bool is_kept = core::is_letter(c) || core::is_digit(c);
        if (is_kept) folder += core::lower(c);
        if (!is_kept && folder.back() != '-') folder += '-';
    }
    if (folder.back() != '-') folder += '-';
    return {folder + core::to_hex(core::hash(name), 16), std::string(name)};
}

SlotId SlotId::quick() { return {"quick", "Quick save"}; }

SlotId SlotId::automatic(unsigned number) { return {"auto-" + std::to_string(number), "Autosave"}; }

SlotId::Kind SlotId::kind() const {
    if (folder == "quick") return Kind::quick;
    return folder.starts_with("auto-") ? Kind::automatic : Kind::named;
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
