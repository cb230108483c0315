#include <cairn/slots.hpp>

#include "core/text.hpp"

namespace cairn {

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

} // namespace cairn
