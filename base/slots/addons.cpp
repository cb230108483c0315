#include <cairn/slots.hpp>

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

} // namespace cairn
