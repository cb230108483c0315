#pragma once

#include <cairn/detail/attributes.hpp>

#include <initializer_list>
#include <string_view>

namespace cairn::detail {

template <class T>
constexpr const char* signature_with() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

/// GCC and Clang end a signature with `T = game::Hero]`, and MSVC with `signature_with<struct game::Hero>(void)`.
constexpr std::string_view type_in_signature(std::string_view signature) {
    const bool is_msvcs = !signature.ends_with(']');
    const std::string_view before = is_msvcs ? "<" : "T = ";
    const std::size_t start = signature.find(before) + before.size();
    std::string_view name = signature.substr(start, signature.rfind(is_msvcs ? '>' : ']') - start);
    if (name.ends_with(' ')) name.remove_suffix(1);
    for (const std::string_view keyword : {"struct ", "class ", "union ", "enum "}) {
        if (name.starts_with(keyword)) name.remove_prefix(keyword.size());
    }
    return name;
}

/// With its namespaces. Compilers spell those without a name differently, and a template's arguments too.
template <class T>
constexpr std::string_view name_of_type() {
    return type_in_signature(signature_with<T>());
}

/// "Pool" for "const game::Pool<std::string>", from any compiler.
CAIRN_API std::string_view short_type_name(std::string_view name);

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
