#pragma once

#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

namespace cairn {

namespace detail {
/// Tells types apart without RTTI, and across shared libraries, where the address of a static would differ.
template <class T>
constexpr std::string_view type_key() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    const std::string_view signature = __PRETTY_FUNCTION__;
    const std::size_t start = signature.find("T = ") + 4;
    const std::size_t end = signature.find(';', start);
    return signature.substr(start, (end != std::string_view::npos ? end : signature.size() - 1) - start);
#endif
}
} // namespace detail

/// The game's objects that saving and loading need, found by their type: registries, an asset manager, an id table.
/// It borrows them.
class Context {
public:
    Context() = default;

    template <class... Objects>
        requires(sizeof...(Objects) > 0 && (!std::is_same_v<std::remove_const_t<Objects>, Context> && ...))
    Context(Objects&... objects)
        : entries_{Entry{detail::type_key<std::remove_const_t<Objects>>(), std::addressof(objects),
                         std::is_const_v<Objects>}...} {}

    /// The first object of exactly this type, or null. A const object is found only as const.
    template <class T>
    [[nodiscard]] T* find() const {
        constexpr std::string_view key = detail::type_key<std::remove_const_t<T>>();
        for (const Entry& entry : entries_) {
            const bool is_same = entry.key.size() == key.size() && (entry.key.data() == key.data() || entry.key == key);
            if (is_same && (std::is_const_v<T> || !entry.is_const)) {
                return const_cast<T*>(static_cast<const T*>(entry.object));
            }
        }
        return nullptr;
    }

private:
    struct Entry {
        std::string_view key;
        const void* object;
        bool is_const;
    };

    std::vector<Entry> entries_;
};

} // namespace cairn
