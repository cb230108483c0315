#pragma once

#include <cairn/detail/type_key.hpp>

#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

namespace cairn {

namespace detail {
class ClassTable;
class ClassTables;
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
                         std::is_const_v<Objects>, classes_of(objects)}...} {}

    /// The first object of exactly this type, or null. A const object is found only as const.
    template <class T>
    [[nodiscard]] T* find() const {
        constexpr detail::TypeKey key = detail::type_key<std::remove_const_t<T>>();
        for (const Entry& entry : entries_) {
            if (entry.key == key && (std::is_const_v<T> || !entry.is_const)) {
                return const_cast<T*>(static_cast<const T*>(entry.object));
            }
        }
        return nullptr;
    }

private:
    friend class detail::ClassTables;

    struct Entry {
        detail::TypeKey key;
        const void* object;
        bool is_const;
        /// Null unless it is a `Registry`, which is also found by the classes that it holds.
        const detail::ClassTable* classes;
    };

    template <class Object>
    static const detail::ClassTable* classes_of([[maybe_unused]] const Object& object) {
        if constexpr (requires { cairn_classes(object); }) {
            return &cairn_classes(object);
        } else {
            return nullptr;
        }
    }

    std::vector<Entry> entries_;
};

} // namespace cairn
