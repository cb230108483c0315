#pragma once

#include <cairn/detail/attributes.hpp>

#include <string_view>

namespace cairn::detail {

template <class T>
constexpr std::string_view name_of_type() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    const std::string_view signature = __PRETTY_FUNCTION__;
    const std::size_t start = signature.find("T = ") + 4;
    const std::size_t end = signature.find(';', start);
    return signature.substr(start, (end != std::string_view::npos ? end : signature.size() - 1) - start);
#endif
}

/// Whether a type of this name is in an anonymous namespace or a function, where no other module can name it.
CAIRN_API bool is_private_type(std::string_view name);

/// Tells types apart without RTTI. Within one module, which is a program or a shared library, addresses decide, since
/// two files' types may have one name. Between modules the addresses differ, so names decide.
struct TypeKey {
    const char* type_marker;
    const char* module_marker;
    std::string_view name;

    bool operator==(const TypeKey& other) const {
        if (module_marker == other.module_marker) return type_marker == other.type_marker;
        return name == other.name && !is_private_type(name);
    }
};

// Only their addresses count. They aren't const, so that no linker folds them into one.
CAIRN_LOCAL inline char this_module = 0;
template <class T>
struct CAIRN_LOCAL TypeMarker {
    static inline char marker = 0;
};

template <class T>
constexpr TypeKey type_key() {
    constexpr std::string_view name = name_of_type<T>();
    return {&TypeMarker<T>::marker, &this_module, name};
}

} // namespace cairn::detail
