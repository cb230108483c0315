#pragma once

#include <cairn/addons.hpp>

#include <map>

namespace cairn::content {

/// What the directories of one search path say about themselves.
struct ManifestTable {
    /// Those that exist, by rank.
    std::map<std::size_t, Addon> addons{};
    /// Its id is empty if the game has no manifest.
    AddonManifest game{};

    [[nodiscard]] std::vector<Addon> in_order() const;
    /// Whether an add-on, or the game, fits the text of an `AddonReference`.
    [[nodiscard]] Result<bool> has(std::string_view reference) const;
    /// Whether the add-on at `rank` needs that at `other`, itself or through others.
    [[nodiscard]] bool needs(std::size_t rank, std::size_t other) const;
};

} // namespace cairn::content
