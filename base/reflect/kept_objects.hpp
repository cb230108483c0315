#pragma once

#include <cairn/detail/layout.hpp>

#include <map>
#include <memory>
#include <vector>

namespace cairn::detail {

/// The shared objects that one document's unknown records lead to, directly or through each other.
struct KeptObjects {
    struct Object {
        /// As it was loaded, with the references of that document.
        Type type;
        std::vector<std::byte> bytes;
        /// The game's object, if a known pointer led to it too. It may hold unknown records itself, so it isn't owned.
        std::weak_ptr<const void> loaded;
        bool was_loaded;
    };

    std::map<std::uint32_t, Object> by_old_index;

    void note_loaded(std::uint32_t old_index, const std::shared_ptr<const void>& object) {
        const auto found = by_old_index.find(old_index);
        if (found == by_old_index.end()) return;
        found->second.loaded = object;
        found->second.was_loaded = true;
    }
};

} // namespace cairn::detail
