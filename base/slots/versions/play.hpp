#pragma once

#include "slots/store.hpp"

#include <map>
#include <mutex>
#include <set>

namespace cairn::detail::slots {

/// What a game has had before it from one load to the next. That decides what its saves replace. Any thread may use it.
class Play {
public:
    /// Notes which versions are in `slots/`, unless it has done so before. What can't be read isn't noted.
    void look_around(const Store& store);
    /// Whether the version was there then.
    [[nodiscard]] bool has_seen(const std::string& version) const;

    /// `line` names the version that was last loaded from the slot or saved to it, and then its ancestors.
    void follow(const std::string& id, std::vector<std::string> line);
    /// Empty if there is none.
    [[nodiscard]] std::vector<std::string> followed(const std::string& id) const;

private:
    mutable std::mutex mutex_;
    std::optional<std::set<std::string>> seen_;
    std::map<std::string, std::vector<std::string>> lines_;
};

} // namespace cairn::detail::slots
