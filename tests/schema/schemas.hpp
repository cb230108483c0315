#pragma once

#include "reflect/values.hpp"

#include <cairn/check.hpp>
#include <cairn/schema_of.hpp>

namespace test {

template <class T>
Schema schema_for(const Context& context = {}) {
    const Block block = schema_of<T>({.context = context}).value();
    return Schema::from(block.view()).value();
}

/// A schema whose root has this spelling. `types` is the XML of its definitions.
inline Result<Schema> typed_schema(const std::string& root, const std::string& types = {}) {
    const Block block = from_xml("<u_int32 id='cairn_schema'>1</u_int32><string id='root'>" + root +
                                 "</string><list id='types'>" + types + "</list>");
    return Schema::from(block.view());
}

/// A field, an enumerator or an alternative.
inline std::string member(const std::string& id, const std::string& type, const std::string& more = {}) {
    return "<list id='" + id + "'><string id='type'>" + type + "</string>" + more + "</list>";
}

inline std::string definition(const std::string& name, const std::string& kind, const std::string& members,
                              const std::string& more = {}) {
    std::string id = "alternatives";
    if (kind == "struct") id = "fields";
    if (kind == "enum") id = "enumerators";
    return "<list id='" + name + "'><string id='kind'>" + kind + "</string>" + more + "<list id='" + id + "'>" +
           members + "</list></list>";
}

} // namespace test
