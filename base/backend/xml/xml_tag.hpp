#pragma once

#include <cairn/detail/layout.hpp>

#include "backend/xml/xml_parser.hpp"

namespace cairn::backend {

/// What a record's start tag says.
struct XmlTag {
    /// It lasts until the next `read`.
    std::string_view id;
    Type type = Type::null;
    /// For an array whose values are listed as text.
    std::optional<Type> listed_type;
    bool is_hex = false;

    /// Reads `element` into this tag, whose memory is reused. `id` is set as far as it is known even on failure.
    Status read(const XmlElement& element);

private:
    Status read_id(const XmlElement& element);
    Status keep_id(std::string_view text, bool is_valid);
    Status read_details(const XmlElement& element, bool is_later);

    std::array<char, detail::longest_id> id_storage_{};
};

} // namespace cairn::backend
