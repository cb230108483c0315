#pragma once

#include "content/index.hpp"

namespace cairn::content {

/// What was last seen of a file or a folder.
struct Probe {
    Holding holding;
    /// Since the info last changed.
    std::uint64_t checks = 0;
    bool awaits_close_look = false;
    /// Of a small file's bytes.
    std::optional<std::uint64_t> hash{};
    /// Whether a folder has too many names for more than one close look after a change.
    bool is_large = false;
};

/// A file as it is now.
Probe probe_file(const Holding& file);

/// Finds out whether files and folders have changed, and counts the cost in checks, which are looks at a stamp.
///
/// A stamp may miss a change: a second write in the same tick of the disk's clock, or a new file in a FAT folder. So it
/// also takes a close look, at the bytes or the names, soon after a change and then ever more rarely.
class Prober {
public:
    struct FileCheck {
        bool has_changed;
        std::size_t cost;
    };

    FileCheck check_file(Probe& probe);
    /// Whether the folder has to be listed. If so, call `note_listing` afterwards.
    bool needs_listing(Probe& probe) const { return glance_at(probe) != Sight::same; }
    /// Returns the cost.
    std::size_t note_listing(Probe& probe, std::size_t names);
    /// Gives close looks their share of a poll's checks.
    void end_poll(std::size_t checks_per_poll);

private:
    enum class Sight : std::uint8_t { same, changed, needs_close_look };

    Sight glance_at(Probe& probe) const;
    void pay_for_close_look(const Probe& probe, std::size_t cost);

    /// In checks. While there is any, close looks wait.
    std::int64_t debt_ = 0;
};

} // namespace cairn::content
