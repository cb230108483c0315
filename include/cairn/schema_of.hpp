#pragma once

#include <cairn/encode.hpp>

namespace cairn {

namespace detail {
CAIRN_API Result<Block> write_schema(GetTypeInfo root, const SaveOptions& options);

struct TypeSchema;

/// A type that content is checked against. Making its schema takes longer than loading a small file.
struct LoadedType {
    GetTypeInfo info = nullptr;
    /// Kept from the first load, unless it depends on a registry. Only `schema_for_loading` may touch it.
    std::shared_ptr<const TypeSchema> schema{};
};

template <class T>
LoadedType& loaded_type() {
    static LoadedType type{type_info<T>};
    return type;
}
} // namespace detail

/// Describes what `T` stores, for `Schema::from` and the `cairn` command. The same types give the same stream.
/// The context must hold the registry of each base class that `T` points to. It makes a value of each aggregate, to
/// find its defaults. It fails where a field's range, key or grid doesn't suit its type.
template <class T>
Result<Block> schema_of(const SaveOptions& options = {}) {
    return detail::write_schema(detail::type_info<T>, options);
}

} // namespace cairn
