#include <cairn/file_system.hpp>
#include <cairn/slots.hpp>

#include "cli/commands.hpp"

#include <ctime>

namespace cairn::cli {
namespace {

std::string time_text(std::chrono::system_clock::time_point time) {
    const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
    const std::tm* local = std::localtime(&seconds);
    std::array<char, 32> text{};
    if (local == nullptr) return "unknown time    ";
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", local)};
}

std::string health_text(const SaveSlots& slots, const SlotId& id, const Result<Slot>& loaded) {
    if (loaded) return "ok";
    if (loaded.error().code() == ErrorCode::too_new) return "too new";
    if (!is_damage(loaded.error())) return "not checked";
    return slots.load_or_backup(id) ? "damaged, has a good backup" : "damaged";
}

std::string remarks_on(const SlotInfo& slot) {
    const std::string& playthrough = slot.metadata.playthrough;
    return (playthrough.empty() ? "" : "\tplaythrough " + printable(playthrough)) +
           (slot.has_rival ? "\thas a rival" : "");
}

} // namespace

Exit run(const Slots& command) {
    if (const auto names = native_file_system().list(command.folder); !names) return report(names.error());
    const auto tell_of_mending = [](const Notice& notice) {
        if (notice.code == NoticeCode::mended) tell(notice);
    };
    const SaveSlots slots(command.folder, {.notices = tell_of_mending});
    const Result<std::vector<SlotInfo>> all = slots.list();
    if (!all) return report(all.error());
    if (all->empty()) say(command.folder + ": no slots here; they would lie in its folder slots/");

    Exit exit = Exit::success;
    for (const SlotInfo& slot : *all) {
        const Result<Slot> loaded = slots.load(slot);
        print(time_text(slot.metadata.saved_at) + '\t' + health_text(slots, slot.id, loaded) + '\t' +
              printable(slot.metadata.title) + '\t' + printable(slot.id.folder + '/' + slot.version) +
              remarks_on(slot) + '\n');
        if (!loaded) exit = report(loaded.error());
    }
    return exit;
}

} // namespace cairn::cli
