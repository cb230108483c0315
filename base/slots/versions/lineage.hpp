#pragma once

#include "slots/versions/version.hpp"

#include <unordered_map>

namespace cairn::detail::slots {

/// What is known of a version's ancestors.
enum class Ancestry : std::uint8_t {
    recorded,  ///< Its manifest lists them.
    by_number, ///< A release before 2.0.0 saved it. It replaced each lower number that wasn't saved later.
    unknown,   ///< Its manifest can't be read. Such backups as `by_number` gives may stand in for it.
};

/// A version, with what places it among the slot's others.
struct Relative {
    /// The copy to read.
    Version version{};
    /// Whether a copy lies in `slots/`, where all machines see it.
    bool is_synced = false;
    Ancestry ancestry = Ancestry::recorded;
    std::vector<std::string> ancestors{};
    /// Release 1.0.0 took the time in the name from the clock alone.
    bool is_timed_by_clock = false;
    bool has_damaged_manifest = false;
};

/// Which of a slot's versions replaced which. Nothing here touches a disk.
///
/// A head is a version that nothing has replaced. Each is in `slots/`, or is a backup that replaced such a one, as when
/// sync puts an old folder back. So the backups of a save that another machine has removed never become heads.
class CAIRN_API Lineage {
public:
    explicit Lineage(std::vector<Relative> versions);

    /// Latest first. The other members give indices into this, in the same order.
    [[nodiscard]] const std::vector<Relative>& versions() const { return versions_; }
    /// When it was saved, for comparing it with other slots' versions.
    [[nodiscard]] std::uint64_t time_of(std::size_t index) const { return times_[index]; }
    [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;

    /// The first is the current version, and any others are its rivals.
    [[nodiscard]] const std::vector<std::size_t>& heads() const { return heads_; }
    [[nodiscard]] bool is_head(std::size_t index) const;
    /// The first head that is the version of this name, or replaced it.
    [[nodiscard]] std::optional<std::size_t> head_after(const std::string& name) const;

    /// `starts` and all their ancestors.
    [[nodiscard]] std::vector<std::size_t> lines_of(const std::vector<std::size_t>& starts) const;
    /// A head, and those of its ancestors that no other head has.
    [[nodiscard]] std::vector<std::size_t> own_line_of(std::size_t head) const;
    /// The names of a version and of all its ancestors, including those that are gone.
    [[nodiscard]] std::vector<std::string> names_in_line_of(std::size_t index) const;

private:
    [[nodiscard]] bool has_replaced_by_number(std::size_t later, std::size_t earlier) const;
    [[nodiscard]] bool has_replaced(std::size_t later, std::size_t earlier) const;
    void mark_ancestors(std::size_t start, std::vector<bool>& is_ancestor) const;
    void sort();
    void find_heads();

    std::vector<Relative> versions_;
    std::vector<std::uint64_t> times_;
    std::unordered_map<std::string, std::size_t> index_;
    std::vector<std::size_t> heads_;
};

} // namespace cairn::detail::slots
