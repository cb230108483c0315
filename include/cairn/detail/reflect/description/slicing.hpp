#pragma once

#include <cairn/detail/reflect/description/adapters.hpp>

#include <typeinfo>

// Notices an object of a subclass where only its base would be stored.
namespace cairn::detail {

// Both are null in a program without RTTI.
#if defined(__cpp_rtti)
template <class T>
const std::type_info* static_type() {
    return &typeid(T);
}
template <class T>
const std::type_info* dynamic_type(const T& object) {
    return &typeid(object);
}
#else
template <class T>
const std::type_info* static_type() {
    return nullptr;
}
template <class T>
const std::type_info* dynamic_type(const T& /*object*/) {
    return nullptr;
}
#endif

/// False if either is null.
CAIRN_API bool are_different_types(const std::type_info* one, const std::type_info* other);
CAIRN_API Error sliced_object(std::string_view base);

/// Fails if a reference leads to an object of a subclass. Without RTTI, only a `cairn_type` can show that.
template <class T>
Result<void> check_not_sliced([[maybe_unused]] const T& object) {
    if constexpr (OpenBase<T> && !UserAdapted<T>) {
        static_assert(!std::is_abstract_v<T>,
                      "Only the base's part of this object would be stored. Pass the unique_ptr or shared_ptr that "
                      "holds it, with a cairn::Registry in the context.");
        bool is_sliced = are_different_types(static_type<T>(), dynamic_type(object));
        if constexpr (!std::is_abstract_v<T> && requires { object.cairn_type(); })
            is_sliced = is_sliced || object.cairn_type() != object.T::cairn_type();
        if (is_sliced) return sliced_object(name_of_type<T>());
    }
    return {};
}

template <class T>
Result<T> copy_unless_sliced(const T& object) {
    return check_not_sliced(object).transform([&] { return object; });
}

} // namespace cairn::detail
