#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>
#include <cairn/json.hpp>

#include "backend/json/json_text.hpp"
#include "core/text.hpp"
#include "schema/numbers.hpp"
#include "stream/conversions.hpp"

// Describes a schema's JSON files as a JSON Schema. That is built as a stream, and then written as any other.
namespace cairn {
namespace backend {
namespace {

using schema::Kind;
using schema::StoredType;

/// Each level of a type's spelling takes a few here.
constexpr Limits json_schema_limits{.depth = 512};

/// A name as a step of a JSON pointer in a URI.
std::string pointer_step(std::string_view name) {
    std::string step;
    for (const char& c : name) {
        if (c == '~' || c == '/') {
            step += c == '~' ? "~0" : "~1";
        } else if (core::is_letter(c) || core::is_digit(c) || c == '_') {
            step += c;
        } else {
            step += '%' + core::to_hex({&c, 1});
        }
    }
    return step;
}

/// A regular expression for any one of the names.
std::string name_pattern(const StoredType& type) {
    std::string pattern;
    for (const auto& [name, number] : type.member_numbers) {
        if (!pattern.empty()) pattern += '|';
        for (const char c : name) {
            if (std::string_view(R"(\^$.|?*+()[]{})").find(c) != std::string_view::npos) pattern += '\\';
            pattern += c;
        }
    }
    return '(' + pattern + ')';
}

/// The double that another program reads where Cairn writes the bound as a number of this type. For a float that is a
/// little off: 0.1, where the float is 0.100000001.
stream::Scalar as_written(const detail::Value& bound, Type type) {
    stream::Scalar stored{type};
    stream::Scalar read{Type::float64};
    const std::string text =
        stream::scalar_text(detail::convert_number(bound, type, stored.bytes.data()) ? stored.value() : bound);
    static_cast<void>(stream::parse_scalar(read.type, text, read.bytes));
    return read;
}

/// Each `describe` adds keywords to the open object.
class JsonSchemaWriter {
public:
    Result<Block> write(const StoredType& root) {
        out_.put(detail::json_schema_id, "http://json-schema.org/draft-07/schema#");
        describe_root(root);
        out_.block("definitions", [&] {
            // Defining one type may name others.
            for (std::size_t next = 0; next < named_.size(); ++next) { // NOLINT(modernize-loop-convert)
                const StoredType& type = *named_[next];
                out_.block(type.name, [&] { define(type); });
            }
        });
        return out_.finish();
    }

private:
    using Range = std::optional<schema::Range>;
    enum class OtherIds : std::uint8_t { refused, allowed };

    /// A root that is no list, and has shared objects, lies in `$value`. A tuple then has keys for its positions, or is
    /// a typed value, and is left unchecked.
    void describe_root(const StoredType& root) {
        const StoredType& held = schema::held_type(root);
        if (held.kind == Kind::block) return;
        if (held.kind == Kind::structure || held.is_choice()) {
            out_.array("allOf", [&] { out_.block([&] { describe(root); }); });
            return;
        }

        out_.block("if", [&] {
            out_.put("type", "object");
            put_either([&] { put_strings("required", {detail::shared_id}); },
                       [&] { put_strings("required", {detail::as_id}); });
        });
        out_.block("then", [&] {
            out_.block("if", [&] { put_strings("required", {detail::value_id, detail::shared_id}); });
            out_.block("then", [&] { describe_value_holder(root); });
            if (held.kind == Kind::map) out_.block("else", [&] { describe(root); });
        });
        out_.block("else", [&] { describe(root); });
    }

    void describe(const StoredType& type, const Range& range = {}) {
        const bool may_be_typed =
            type.kind == Kind::text || (type.kind == Kind::scalar && type.number == Type::character);
        if (!may_be_typed) {
            describe_plain(type, range);
            return;
        }
        // Text that isn't Unicode is written as a typed value.
        put_either([&] { describe_plain(type, range); }, [&] { put_object({detail::as_id, detail::value_id}, [] {}); });
    }

    void describe_plain(const StoredType& type, const Range& range) {
        switch (type.kind) {
        case Kind::scalar: describe_scalar(type, range); break;
        case Kind::text:
            out_.put("type", "string");
            put_capacity("maxLength", type);
            break;
        case Kind::blob: put_pattern(R"(^\s*([0-9A-Fa-f]\s*[0-9A-Fa-f]\s*)*$)"); break;
        case Kind::null: out_.put("type", "null"); break;
        case Kind::block: put_strings("type", {"object", "array"}); break;
        case Kind::any: break;
        case Kind::duration:
            put_strings("type", {"string", "number", "object"});
            out_.put("pattern", R"(^\s*([-+.0-9eE]+\s*([nu\u00b5\u03bcm]?s|min|h|d)|-?inf|nan.*)\s*$)");
            break;
        case Kind::sequence: describe_sequence(type, range); break;
        case Kind::map: describe_map(type, range); break;
        case Kind::tuple: describe_tuple(type); break;
        case Kind::optional:
            put_either([&] { describe(*type.parts[0], range); }, [&] { out_.put("type", "null"); });
            break;
        case Kind::either:
            out_.array("anyOf", [&] {
                for (const StoredType* part : type.parts) out_.block([&] { describe(*part, range); });
            });
            break;
        case Kind::shared: describe_pointer(); break;
        default: put_reference(type);
        }
    }

    void define(const StoredType& type) {
        if (type.kind == Kind::structure) {
            describe_struct(type);
        } else if (type.kind == Kind::enumeration) {
            out_.array("enum", [&] {
                for (const auto& [name, number] : type.member_numbers) out_.put(name);
            });
        } else if (type.kind == Kind::flags) {
            const std::string name = R"(\s*)" + name_pattern(type) + R"(\s*)";
            put_pattern(R"(^(\s*|)" + name + R"((\|)" + name + ")*)$");
        } else if (type.is_choice()) {
            describe_choice(type);
        } else {
            describe(*type.parts[0]);
        }
    }

    void describe_scalar(const StoredType& type, const Range& range) {
        if (type.number == Type::boolean) {
            out_.put("type", "boolean");
        } else if (type.number == Type::character) {
            put_pattern(R"(^[\u0000-\u007F]$)");
        } else if (!stream::is_real(type.number)) {
            out_.put("type", "integer");
            const auto [least, most] = schema::bounds_of(type);
            const bool starts_later = range && schema::is_less(least.value(), range->minimum);
            const bool ends_earlier = range && schema::is_less(range->maximum, most.value());
            put_bound("minimum", starts_later ? range->minimum : least.value());
            put_bound("maximum", ends_earlier ? range->maximum : most.value());
        } else if (range) {
            describe_real_range(*range, type.number);
        } else {
            put_strings("type", {"number", "string"});
            out_.put("pattern", R"(^(-?inf|nan(\(0x[0-9a-fA-F]+\))?)$)");
        }
    }

    void describe_real_range(const schema::Range& range, Type type) {
        if (is_finite(range.minimum) && is_finite(range.maximum)) {
            out_.put("type", "number");
        } else {
            put_strings("type", {"number", "string"});
            const std::string sign = is_finite(range.minimum) ? "" : "-";
            out_.put("pattern",
                     '^' + sign + (is_finite(range.minimum) || is_finite(range.maximum) ? "" : "?") + "inf$");
        }
        const stream::Scalar least = as_written(range.minimum, type);
        const stream::Scalar most = as_written(range.maximum, type);
        put_bound("minimum", schema::is_less(least.value(), range.minimum) ? least.value() : range.minimum);
        put_bound("maximum", schema::is_less(range.maximum, most.value()) ? most.value() : range.maximum);
    }

    void describe_sequence(const StoredType& type, const Range& range) {
        if (type.is_char_array()) {
            put_strings("type", {"array", "string"});
        } else {
            out_.put("type", "array");
        }
        out_.block("items", [&] { describe(*type.parts[0], range); });
        if (type.sequence == StoredType::Sequence::array) put_capacity("minItems", type);
        put_capacity("maxItems", type);
        if (type.has_unique_keys) out_.put("uniqueItems", true);
    }

    void describe_map(const StoredType& type, const Range& range) {
        put_strings("type", {"object", "array"});
        out_.block("patternProperties", [&] { out_.put(R"(^(//|\$shared$))", true); });
        out_.block("additionalProperties", [&] { describe(*type.parts[1], range); });
        const StoredType& key = schema::held_type(*type.parts[0]);
        if (key.is_enum()) out_.block("propertyNames", [&] { describe(key); });
        if (key.is_number()) out_.block("propertyNames", [&] { put_pattern("^-?[0-9]+$"); });
        out_.block("items", [&] {
            put_object({stream::entry_key_id, stream::entry_value_id}, [&] {
                out_.block(stream::entry_key_id, [&] { describe(*type.parts[0]); });
                out_.block(stream::entry_value_id, [&] { describe(*type.parts[1], range); });
            });
        });
    }

    void describe_tuple(const StoredType& type) {
        if (type.parts.empty()) return;
        out_.put("type", "array");
        out_.array("items", [&] {
            for (const StoredType* part : type.parts) out_.block([&] { describe(*part); });
        });
        out_.put("minItems", static_cast<std::uint64_t>(type.parts.size()));
        out_.put("additionalItems", false);
    }

    void describe_pointer() {
        put_strings("type", {"object", "null"});
        put_strings("required", {detail::reference_id});
    }

    /// `tag` is the id of one more record that it may have, or empty.
    void describe_struct(const StoredType& type, std::string_view tag = {}) {
        std::vector<std::string_view> required;
        required.reserve(type.versions.size());
        for (const schema::SchemaVersion& version : type.versions) required.push_back(version.id);
        for (const schema::Member& field : type.members) {
            if (field.is_required && field.former.empty()) required.push_back(field.name);
        }
        put_object(
            required,
            [&] {
                for (const schema::SchemaVersion& version : type.versions)
                    out_.block(version.id, [&] { out_.put("const", version.current); });
                if (!tag.empty() && type.find(tag) == nullptr) out_.put(tag, true);
                for (const schema::Member& field : type.members) describe_field(field);
                for (const std::string& id : type.retired) out_.block(id, [&] { out_.put("deprecated", true); });
            },
            type.keeps_unknown || type.ignores_unknown ? OtherIds::allowed : OtherIds::refused);
    }

    void describe_field(const schema::Member& field) {
        // Beside a reference, draft 7 ignores every other keyword.
        const auto put_type = [&] {
            out_.array("allOf", [&] { out_.block([&] { describe(*field.type, field.range); }); });
        };
        out_.block(field.name, [&] {
            if (!field.description.empty()) out_.put("description", field.description);
            if (field.default_value) detail::Access::output(out_).copy("default", *field.default_value);
            put_type();
        });
        for (const std::string& former : field.former) {
            out_.block(former, [&] {
                out_.put("deprecated", true);
                put_type();
            });
        }
    }

    /// With `if`, an editor tells what is wrong with the alternative that is meant, and not with all of them.
    void describe_choice(const StoredType& type) {
        const auto put_type_names = [&](const auto& is_wanted) {
            put_strings("required", {type.tag});
            out_.open_block("properties");
            out_.open_block(type.tag);
            out_.array("enum", [&] {
                for (const auto& [name, number] : type.member_numbers) {
                    if (is_wanted(type.members[number])) out_.put(name);
                }
            });
            out_.close();
            out_.close();
        };
        out_.put("type", "object");
        // A placeholder is saved under the name that it was loaded with.
        if (type.keeps_unknown) {
            put_strings("required", {type.tag});
        } else {
            put_type_names([](const schema::Member&) { return true; });
        }
        if (type.members.empty()) return;
        out_.open_array("allOf");
        for (const schema::Member& alternative : type.members) {
            out_.block([&] {
                out_.block("if",
                           [&] { put_type_names([&](const schema::Member& each) { return &each == &alternative; }); });
                out_.block("then", [&] { describe_alternative(*alternative.type, type.tag); });
            });
        }
        out_.close();
    }

    void describe_alternative(const StoredType& type, std::string_view tag) {
        if (tag != detail::type_id) {
            describe_struct(type, tag);
        } else if (type.kind == Kind::structure) {
            describe(type);
        } else {
            describe_value_holder(type);
        }
    }

    void describe_value_holder(const StoredType& type) {
        put_object({detail::value_id}, [&] { out_.block(detail::value_id, [&] { describe(type); }); });
    }

    /// Any id that starts with `$` or `//` is allowed too.
    template <class PutProperties>
    void put_object(const std::vector<std::string_view>& required, PutProperties put_properties,
                    OtherIds others = OtherIds::refused) {
        out_.put("type", "object");
        out_.block("properties", put_properties);
        if (!required.empty()) put_strings("required", required);
        out_.block("patternProperties", [&] { out_.put(R"(^(\$|//))", true); });
        out_.put("additionalProperties", others == OtherIds::allowed);
    }

    template <class First, class Second>
    void put_either(First first, Second second) {
        out_.array("anyOf", [&] {
            out_.block(first);
            out_.block(second);
        });
    }

    void put_reference(const StoredType& type) {
        if (is_named_.insert(&type).second) named_.push_back(&type);
        out_.put(detail::reference_id, "#/definitions/" + pointer_step(type.name));
    }

    void put_strings(std::string_view keyword, const std::vector<std::string_view>& strings) {
        out_.array(keyword, [&] {
            for (const std::string_view text : strings) out_.put(text);
        });
    }

    void put_pattern(std::string_view pattern) {
        out_.put("type", "string");
        out_.put("pattern", pattern);
    }

    void put_capacity(std::string_view keyword, const StoredType& type) {
        if (type.capacity != schema::unbounded) out_.put(keyword, type.capacity);
    }

    void put_bound(std::string_view keyword, const detail::Value& bound) {
        if (is_finite(bound)) detail::Access::output(out_).copy(keyword, bound);
    }

    Writer out_{json_schema_limits};
    std::vector<const StoredType*> named_;
    std::set<const StoredType*> is_named_;
};

} // namespace
} // namespace backend

Status write_json_schema(const Schema& schema, ByteSink& sink) {
    return backend::JsonSchemaWriter().write(*detail::Access::model(schema).root).and_then([&](const Block& block) {
        return JsonBackend().write(block.view(), sink,
                                   {.notices = ignore_notices, .limits = backend::json_schema_limits});
    });
}

} // namespace cairn
