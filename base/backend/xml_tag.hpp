#pragma once

#include <cairn/type.hpp>

#include "backend/xml_parser.hpp"

namespace cairn::backend {

/// What a record's start tag says.
struct XmlTag {
    std::string id;
    Type type = Type::null;
    /// For an array whose values are listed as text.
    std::optional<Type> listed_type;
    bool is_hex = false;

    /// Reads `element` into this tag, whose memory is reused. `id` is set as far as it is known even on failure.
    Status read(const XmlElement& element);
};

} // namespace cairn::backend
