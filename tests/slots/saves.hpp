#pragma once

#include "support/check.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/slots.hpp>

namespace test {

/// A test that stops a call at each of its steps takes only every so many in an emulated or sanitized build.
inline constexpr std::size_t step_stride = STEP_STRIDE;

/// Calls `attempt` with every `stride`th step, until it says that there was no such step. There must be some.
inline void for_each_step(std::size_t stride, const std::function<bool(std::size_t step)>& attempt) {
    for (std::size_t step = 0;; step += stride) {
        CAPTURE(step);
        if (attempt(step)) continue;
        CHECK(step > 0);
        return;
    }
}

/// Three files that all hold `number`. The last one's name differs between odd and even numbers.
inline SlotContents contents_of(int number) {
    SlotContents contents;
    contents.metadata.saved_at = std::chrono::system_clock::time_point(std::chrono::hours(number));
    contents.add("state.data", number);
    contents.add("maps\\inn.xml", number);
    contents.add(number % 2 == 0 ? "even.data" : "odd.data", number);
    return contents;
}

/// The number of a slot that is wholly one save, or else -1.
inline int number_in(const Result<Slot>& slot) {
    if (!slot) return -1;
    const int number = slot->load<int>("state.data").value_or(-1);
    const bool is_whole = slot->load<int>("maps/inn.xml").value_or(-1) == number &&
                          slot->load<int>(number % 2 == 0 ? "even.data" : "odd.data").value_or(-1) == number &&
                          !slot->open(number % 2 == 0 ? "odd.data" : "even.data");
    return is_whole ? number : -1;
}

/// Changes `state.data`, and carries the other files on.
inline SlotContents changes_to(const Slot& base, int number) {
    SlotContents contents = SlotContents::based_on(base);
    contents.add("state.data", number);
    return contents;
}

inline int state_of(const Result<Slot>& slot) { return slot ? slot->load<int>("state.data").value_or(-1) : -1; }

/// Slots on a fake disk with Windows' rules, which allow nothing that the other systems' forbid.
struct Saves {
    Saves() { disk.follows_windows_rules = true; }

    FakeDisk disk;
    Notices notices;
    SaveSlots slots{"saves", {.backups = 2, .notices = notices.sink(), .file_system = &disk}};
    SlotId quick = SlotId::quick();

    Slot put(int number) { return slots.save(quick, contents_of(number)).value(); }

    /// The same folder, as a later run of the game sees it.
    SaveSlots restarted(SlotCheck check = SlotCheck::on_load) {
        return SaveSlots("saves", {.backups = 2, .notices = notices.sink(), .file_system = &disk, .check = check});
    }

    /// The state in each version, newest first.
    std::vector<int> history(const SlotId& id) const {
        std::vector<int> states;
        for (const SlotInfo& version : slots.versions(id).value_or({})) states.push_back(state_of(slots.load(version)));
        return states;
    }

    /// Copies the files in another machine's `slots/` here, as cloud sync does. It deletes none.
    void receive_from(Saves& other) {
        for (const auto& [name, content] : other.disk.files()) {
            const bool is_new = disk.info(name).value().kind == FileInfo::Kind::missing;
            if (is_new && name.starts_with("saves/slots/")) write_file(name, content, &disk);
        }
    }

    /// Keeps the file's size.
    void damage(const Slot& slot) {
        const FileName file = slot.directory / "state.data";
        write_file(file, std::string(read_file(file, &disk).size(), '\0'), &disk);
    }
};

} // namespace test
