#include <cairn/slots.hpp>

#include "core/text.hpp"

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

SlotId SlotId::named(std::string_view name) {
    // The letters are for whoever browses the folder, and the hash tells names apart.
    constexpr std::size_t longest = 30;
    std::string folder = "named-";
    for (const char c : name) {
        const bool is_kept = core::is_letter(c) || core::is_digit(c);
        if (folder.size() < longest && (is_kept || folder.back() != '-')) folder += is_kept ? core::lower(c) : '-';
    }
    if (folder.back() != '-') folder += '-';
    return {folder + core::to_hex(core::hash(name), 16), std::string(name)};
}

SlotId SlotId::quick() { return {"quick", "Quick save"}; }

SlotId SlotId::automatic(unsigned number) { return {"auto-" + std::to_string(number), "Autosave"}; }

SlotId::Kind SlotId::kind() const {
    return folder == "quick" ? Kind::quick : folder.starts_with("auto-") ? Kind::automatic : Kind::named;
}

AddonDifference compare_addons(const SlotMetadata& save, const std::vector<std::string>& installed) {
    AddonDifference difference{only_in(save.addons, installed), only_in(installed, save.addons)};
    difference.is_reordered = only_in(save.addons, difference.missing) != only_in(installed, difference.added);
    return difference;
}

} // namespace cairn
