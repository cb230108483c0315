#pragma once

#include <cairn/schema.hpp>
#include <cairn/schema_of.hpp>

#include <map>

namespace cairn::detail {

/// A C++ type's schema, and what it calls each struct.
struct TypeSchema {
    Schema schema;
    std::map<const StructInfo*, std::string> struct_names;
};

/// As `schema_of`, but a base class whose registry isn't in the context has no subclasses, as the data may need none.
Result<std::shared_ptr<const TypeSchema>> schema_for_loading(LoadedType& type, const Context& context);

} // namespace cairn::detail
