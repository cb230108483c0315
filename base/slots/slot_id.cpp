#include "slots/slot_id.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace cairn {

namespace {

/// The letters are for whoever browses the folder, and the hash tells names apart.
std::string folder_text(std::string_view name) {
    constexpr std::size_t longest = 24;
    std::string letters;
    const auto end_word = [&] {
        if (!letters.empty() && letters.back() != '-') letters += '-';
    };
    for (const char c : name) {
        if (letters.size() >= longest) break;
        if (core::is_letter(c) || core::is_digit(c)) {
            letters += core::lower(c);
        } else {
            end_word();
        }
    }
    end_word();
    return letters + core::to_hex(core::hash(name), 16);
}

} // namespace

std::string detail::slots::playthrough_ending(std::string_view playthrough) {
    return playthrough.empty() ? std::string() : '@' + folder_text(playthrough);
}

std::string_view detail::slots::playthrough_ending_of(const SlotId& id) {
    return std::string_view(id.folder).substr(std::min(id.folder.find('@'), id.folder.size()));
}

SlotId SlotId::named(std::string_view name) { return {"named-" + folder_text(name), std::string(name)}; }

SlotId SlotId::quick(std::string_view playthrough) {
    return {"quick" + detail::slots::playthrough_ending(playthrough), "Quick save", std::string(playthrough)};
}

SlotId SlotId::automatic(unsigned number, std::string_view playthrough) {
    return {"auto-" + std::to_string(number) + detail::slots::playthrough_ending(playthrough), "Autosave",
            std::string(playthrough)};
}

SlotId::Kind SlotId::kind() const {
    if (folder == "quick" || folder.starts_with("quick@")) return Kind::quick;
    return folder.starts_with("auto-") ? Kind::automatic : Kind::named;
}

} // namespace cairn
