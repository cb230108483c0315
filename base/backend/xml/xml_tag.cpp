#include "backend/xml/xml_tag.hpp"

#include "core/hex.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/types.hpp"

namespace cairn::backend {
namespace {

using core::equal_ignoring_case;

Error bad_tag(const std::string& cause) { return {ErrorCode::damaged, cause}; }

CAIRN_NOINLINE Error bad_id(std::string_view id) {
    return bad_tag("the id " + core::quoted(id) + " is longer than 4096 bytes, or holds a NUL");
}

bool is_id(const XmlAttribute& attribute) {
    return equal_ignoring_case(attribute.name, "id") || equal_ignoring_case(attribute.name, "hexid");
}

Status read_detail(const XmlAttribute& attribute, bool is_later, XmlTag& tag) {
    const std::string_view value = core::trim(attribute.value);
    if (is_later && equal_ignoring_case(attribute.name, "type")) {
        std::uint64_t number = 0;
        const bool is_byte = core::parse_number(value, number) == core::Parsed::ok && number <= 255;
        if (!is_byte || !stream::is_later(static_cast<Type>(number))) {
            return bad_tag("wanted a type from 19 to 254, found " + core::quoted(value));
        }
        tag.type = static_cast<Type>(number);
    } else if (tag.type == Type::array && equal_ignoring_case(attribute.name, "of")) {
        tag.listed_type = type_named(value);
        if (!stream::is_listable(tag.listed_type.value_or(Type::null))) {
            return bad_tag("wanted of= to name bool or a type of number, found " + core::quoted(value));
        }
    } else if ((tag.type == Type::string || tag.type == Type::character) &&
               equal_ignoring_case(attribute.name, "enc")) {
        if (!equal_ignoring_case(value, "hex")) return bad_tag("wanted enc=\"hex\", found " + core::quoted(value));
        tag.is_hex = true;
    } else {
        return bad_tag("unknown attribute " + core::quoted(attribute.name) + "; a record is named by id=\"...\"");
    }
    return {};
}

} // namespace

inline Status XmlTag::keep_id(std::string_view text, bool is_valid) {
    if (!is_valid) return bad_id(text);
    id = {id_storage_.data(), text.copy(id_storage_.data(), text.size())};
    return {};
}

Status XmlTag::read_id(const XmlElement& element) {
    id = {};
    bool has_id = false;
    for (const XmlAttribute& attribute : element.attributes) {
        if (!is_id(attribute)) continue;
        if (has_id) return bad_tag("has two ids");
        has_id = true;
        const bool is_plain = attribute.name.size() == std::string_view("id").size();
        if (is_plain) {
            // XML can't hold a NUL, so only the size needs a check.
            if (Status kept = keep_id(attribute.value, attribute.value.size() <= detail::longest_id); !kept)
                return kept;
        } else {
            const Result<std::string> bytes = core::from_hex(attribute.value);
            if (!bytes) return bytes.error();
            if (Status kept = keep_id(*bytes, detail::is_valid_id(*bytes)); !kept) return kept;
        }
    }
    return {};
}

Status XmlTag::read(const XmlElement& element) {
    if (Status named = read_id(element); !named) return named;
    const std::optional<Type> known = type_named(element.name);
    const bool is_later = !known && equal_ignoring_case(element.name, "record");
    if (!known && !is_later) {
        return bad_tag("unknown element " + core::quoted(element.name) +
                       "; wanted bool, char, u_int8 to u_int64, "
                       "s_int8 to s_int64, float, double, string, blob, null, list or array");
    }
    type = known.value_or(Type::null);
    listed_type.reset();
    is_hex = is_later || type == Type::blob;
    const std::size_t id_attributes = id.empty() ? 0 : 1;
    if (!is_later && element.attributes.size() == id_attributes) return {};
    return read_details(element, is_later);
}

Status XmlTag::read_details(const XmlElement& element, bool is_later) {
    bool has_detail = false;
    for (const XmlAttribute& attribute : element.attributes) {
        if (is_id(attribute)) continue;
        if (Status read = read_detail(attribute, is_later, *this); !read) return read;
        if (has_detail) return bad_tag("has the attribute " + core::quoted(attribute.name) + " twice");
        has_detail = true;
    }
    if (is_later && !has_detail) return bad_tag("a <record> needs type=\"...\", from 19 to 254");
    return {};
}

} // namespace cairn::backend
