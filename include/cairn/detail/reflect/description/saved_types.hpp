#pragma once

#include <cairn/detail/reflect/description/adapters.hpp>

namespace cairn::detail {

/// The types of record that a `T` is saved as. `Levels` ends an adapter that leads back to its own type.
template <class T, int Levels = 8>
constexpr TypeSet saved_types() {
    constexpr Shape shape = shape_of<T>;
    if constexpr (Levels == 0 || shape == Shape::record) {
        return ~TypeSet{0};
    } else if constexpr (shape == Shape::scalar) {
        return set_of(stored_type<T>);
    } else if constexpr (shape == Shape::time) {
        return time_types | set_of(std::is_same_v<T, Ticks> ? Type::s_int64 : Type::float64);
    } else if constexpr (shape == Shape::optional) {
        return set_of(Type::null) | saved_types<typename T::value_type, Levels - 1>();
    } else if constexpr (shape == Shape::unique_pointer) {
        return set_of(Type::null) | saved_types<std::remove_const_t<typename T::element_type>, Levels - 1>();
    } else if constexpr (is_a<T, Untagged>) {
        return []<class... Part>(const Untagged<Part...>*) {
            return (saved_types<Part, Levels - 1>() | ...);
        }(static_cast<const T*>(nullptr));
    } else if constexpr (shape == Shape::adapted) {
        if constexpr (AdaptsForWriting<AdapterOf<T>, T>) {
            return saved_types<WrittenAs<T>, Levels - 1>();
        } else if constexpr (AdaptsForReading<AdapterOf<T>, T>) {
            return saved_types<ReadAs<T>, Levels - 1>();
        } else {
            return 0;
        }
    } else {
        switch (shape) {
        case Shape::text:
        case Shape::named_enum: return set_of(Type::string);
        case Shape::blob: return set_of(Type::blob);
        case Shape::null: return set_of(Type::null);
        case Shape::sequence:
        case Shape::container_adaptor: return set_of(Type::array);
        case Shape::shared_pointer: return set_of(Type::null, Type::list);
        case Shape::definition: return set_of(Type::null, Type::string);
        case Shape::reference: return set_of(Type::null, Type::string, Type::u_int32);
        case Shape::map: return set_of(Type::list, Type::array);
        // JSON has a tuple as an array.
        case Shape::structure: return Described<T> ? set_of(Type::list) : set_of(Type::list, Type::array);
        default: return set_of(Type::list);
        }
    }
}

} // namespace cairn::detail
