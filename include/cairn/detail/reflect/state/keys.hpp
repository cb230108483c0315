#pragma once

#include <cairn/detail/reflect/description/bases.hpp>

// What the compiled half of the library needs to know about raw pointers and the objects that they lead to.
namespace cairn::detail {

/// One key of a class. A class has several only if several of its bases have one.
struct KeyedClass {
    std::span<const BaseCast> casts;
    std::string_view key_field;
    bool is_first_key;
    /// An integer type, or a string.
    Type key_type;
};

/// The class that a pointer is declared to lead to.
struct PointerType {
    TypeKey type;
    /// Of its first key. Empty for a base without a key, whose pointers go by the first key of each object's class.
    std::string_view key_field;
};

/// The value of a key. A negative number is held as its bits.
struct KeyView {
    Type type = Type::null;
    std::uint64_t number = 0;
    std::string_view text{};
};

} // namespace cairn::detail
