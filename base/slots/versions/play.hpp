#pragma once

#include "slots/store.hpp"
#include "slots/versions/manifest.hpp"

#include <map>
#include <mutex>
#include <set>

namespace cairn::detail::slots {

/// What a game goes on from, between one load and the next. That decides what its saves replace. Any thread may use it.
class Play {
public:
    /// Notes which versions are in `slots/`, if this is the first load or save of the run. What can't be read isn't
    /// noted.
    void look_around(const Store& store);

    /// The play that begins with a load. `head` is the loaded version, or the save that replaced it.
    [[nodiscard]] std::shared_ptr<Play> after_load(const Store& store, const VersionName& head,
                                                   const Result<Manifest>& manifest) const;

    /// Whether a version of any slot is part of the game's past, or came of it. One isn't if sync brought it during the
    /// run, or if it and a save that the game loaded were made without knowing of each other.
    [[nodiscard]] bool is_in_timeline(const Store& store, const std::string& version) const;

    /// `line` names the version that was last loaded from the slot or saved to it, and then its ancestors.
    void follow(const std::string& id, std::vector<std::string> line);
    /// Empty if there is none.
    [[nodiscard]] std::vector<std::string> followed(const std::string& id) const;

private:
    mutable std::mutex mutex_;
    bool has_looked_around_ = false;
    std::set<NameHash> seen_;
    std::set<std::string> concurrent_;
    std::map<std::string, std::vector<std::string>> lines_;
};

} // namespace cairn::detail::slots
