#include "schema/conform.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "core/error.hpp"
#include "schema/cursor.hpp"
#include "schema/typed_values.hpp"
#include "stream/children.hpp"
#include "stream/conversions.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace schema {
namespace {

using detail::ValueKind;

/// The path of each notice takes a search.
constexpr std::size_t most_notices = 1000;

/// Nothing if a value of `type` may be stored as `found`. Otherwise the stored type to ask for in the error.
std::optional<Type> wanted_in_place_of(Type found, const StoredType& type) {
    const auto unless = [](bool fits, Type wanted) { return fits ? std::nullopt : std::optional(wanted); };
    switch (type.kind) {
    case Kind::text: return unless(found == Type::string, Type::string);
    case Kind::blob: return unless(found == Type::blob, Type::blob);
    case Kind::null: return unless(found == Type::null, Type::null);
    case Kind::enumeration:
    case Kind::flags: return unless(found == Type::string || stream::is_number(found), Type::string);
    case Kind::sequence:
        return unless(stream::is_container(found) || (type.is_char_array() && found == Type::string), Type::array);
    case Kind::map: return unless(stream::is_container(found), Type::list);
    case Kind::block:
    case Kind::tuple:
    case Kind::structure:
    case Kind::variant:
    case Kind::base: return unless(found == Type::list, Type::list);
    default: return std::nullopt;
    }
}

const detail::JsonOrigin* json_origin_of(View data, const ConformOptions& options) {
    static const detail::JsonOrigin unknown_text;
    const detail::JsonOrigin* own = detail::Access::json_origin(detail::Access::as_record(data));
    return own == nullptr && options.is_json ? &unknown_text : own;
}

class Conformer {
public:
    Conformer(View data, const ConformOptions& options)
        : data_(data), options_(options), json_(json_origin_of(data, options)), writer_(options.limits, options.memory),
          out_(detail::Access::output(writer_)) {}

    Result<Block> run(const StoredType* type) {
        Block storage;
        const Result<TypedValueContent> root = stored_root(type, storage);
        if (!root) return data_.blame(root.error());
        const View document = detail::Access::view(root->value.bytes);
        if (root->is_open) {
            write_children(root->value, Cursor::root(document, type, options_.limits));
        } else {
            for (const Record record : document) out_.copy(record.id(), detail::value_of(record));
        }
        Result<Block> block = writer_.finish();
        if (!block) return data_.blame(block.error());
        detail::Access::scope(*block).file = file();
        // What the schema has no types for is still as JSON has it.
        if (json_ != nullptr && (type == nullptr || has_other_version_)) {
            const auto origin = std::make_shared<detail::JsonOrigin>(*json_);
            origin->has_typed_values = false;
            detail::Access::scope(*block).json = origin;
        }
        return block;
    }

private:
    /// A root is always a list, so a stand-in for it may lie one level down, or need one more level.
    Result<TypedValueContent> stored_root(const StoredType* type, Block& storage) const {
        const Value root{Type::list, data_.bytes()};
        if (json_ != nullptr && is_typed_value(root)) {
            Result<TypedValueContent> content = open_typed_value(root, *json_, options_.limits, storage);
            if (content && content->value.type != Type::list) content->value = {Type::list, storage.view().bytes()};
            return content;
        }
        const Cursor expected(type);
        const std::optional<Value> sole = sole_value(data_);
        const bool holds_parts = sole && stands_in_for_tuple(*sole, expected);
        if (sole && !holds_parts) return TypedValueContent{root, true};
        const Result<Value> stored = stored_form(holds_parts ? *sole : root, expected, storage);
        if (!stored) return stored.error();
        if (stored->type == Type::list) return TypedValueContent{*stored, true};
        return TypedValueContent{{Type::list, storage.view().bytes()}, true};
    }

    /// Whether the root's one record is an array of the tuple's parts. Outside JSON, it may be the part of a tuple of
    /// one.
    [[nodiscard]] bool stands_in_for_tuple(const Value& sole, const Cursor& expected) const {
        if (!expected.is(Kind::tuple) || sole.type != Type::array || data_.find(detail::shared_id)) return false;
        return json_ != nullptr || expected.type()->parts.size() != 1;
    }

    void write(std::string_view id, const Value& value, const Cursor& expected) {
        if (expected.is(Kind::either) && (json_ == nullptr || !is_typed_value(value))) {
            const Cursor one = expected.chosen(value);
            if (!one.is(Kind::either)) return write(id, value, one);
        }
        const Status written = try_to_write(id, value, expected);
        if (written) return;
        // A check would take a bad typed value for an ordinary list.
        const bool is_bad_typed_value = json_ != nullptr && is_typed_value(value);
        if (!options_.keeps_misfits || is_bad_typed_value) {
            out_.fail(id, written.error());
        } else if (expected.is(Kind::duration) && value.type == Type::s_int64) {
            out_.string(id, stream::scalar_text(value)); // It has no unit, which a check would not see in this type.
        } else {
            out_.copy(id, value);
        }
    }

    Status try_to_write(std::string_view id, const Value& value, const Cursor& expected) {
        Block storage;
        if (json_ != nullptr && is_typed_value(value)) {
            return open_typed_value(value, *json_, options_.limits, storage).transform([&](TypedValueContent content) {
                if (content.is_open) {
                    write_as_it_is(id, content.value, expected);
                } else {
                    out_.copy(id, content.value);
                }
            });
        }
        if (expected.type() == nullptr || (value.type == Type::null && expected.may_be_null())) {
            write_as_it_is(id, value, expected);
            return {};
        }
        if (expected.is(Kind::scalar)) {
            stream::Scalar scalar{expected.type()->number};
            return stream::convert_untyped_scalar(value, scalar.type, json_, scalar.bytes.data()).transform([&] {
                out_.copy(id, scalar.value());
            });
        }
        if (expected.is(Kind::either)) return expected.type()->part_for(value).error();
        if (expected.is(Kind::duration)) return write_time(id, value, expected.type()->number);
        return stored_form(value, expected, storage).and_then([&](const Value& stored) -> Status {
            if (const std::optional<Type> wanted = wanted_in_place_of(stored.type, *expected.type()))
                return detail::mismatch(stored, *wanted);
            write_as_it_is(id, stored, expected);
            return {};
        });
    }

    Status write_time(std::string_view id, const Value& value, Type count) {
        const ValueKind wanted = stream::is_real(count) ? ValueKind::real_time : ValueKind::whole_time;
        const Record source = detail::Access::as_record(data_);
        // A copy no longer knows its text.
        const auto is_typed = [&] {
            return detail::Access::json_origin(source) == nullptr || stream::is_typed(source);
        };
        stream::Scalar storage;
        const Result<Value> time =
            json_ != nullptr ? stream::stored_time(value, wanted, *json_, is_typed, storage) : value;
        return time.and_then([&](const Value& stored) { return detail::copy_time(out_, id, stored, count); });
    }

    Result<Value> stored_form(const Value& value, const Cursor& expected, Block& storage) const {
        const std::optional<ValueKind> wanted = wanted_for(value, expected);
        return wanted ? stream::stored_form(value, *wanted, options_.limits, storage) : value;
    }

    /// Outside JSON, a value that may be in a stored form already is taken to be so.
    [[nodiscard]] std::optional<ValueKind> wanted_for(const Value& value, const Cursor& expected) const {
        if (expected.is(Kind::tuple)) return ValueKind::tuple;
        if (expected.is(Kind::blob) && json_ != nullptr) return ValueKind::blob;
        if (!expected.is(Kind::map)) return std::nullopt;
        if (expected.type()->has_text_keys()) return ValueKind::map_with_text_keys;
        if (json_ == nullptr && starts_with_entry(value)) return std::nullopt;
        return ValueKind::map_with_other_keys;
    }

    static bool starts_with_entry(const Value& map) {
        if (map.type != Type::list || map.bytes.size() == 1) return false;
        const Entry first = detail::entry_at(map.bytes.data() + 1);
        return first.type == Type::list && detail::Access::view(first.bytes).find(stream::entry_key_id);
    }

    void write_as_it_is(std::string_view id, const Value& value, const Cursor& expected) {
        if (!stream::is_container(value.type)) {
            out_.copy(id, value);
        } else if (out_.open(id, value.type)) {
            write_children(value, expected.inside(value));
            out_.close();
        }
    }

    void write_children(const Value& container, const Cursor& inside) {
        const std::vector<const SchemaVersion*> missing = inside.missing_versions(container);
        if (missing.empty() || options_.keeps_misfits) {
            write_each_child(container, inside);
        } else if (options_.missing_version == MissingVersion::current) {
            write_each_child(container, inside, missing);
        } else if (refuses_missing_version(options_.missing_version, detail::Access::as_record(data_))) {
            out_.fail(missing_version(missing.front()->id, missing.front()->current));
        } else {
            write_each_child(container, inside.in_other_version());
        }
    }

    /// It adds `new_versions` where `save` puts them.
    void write_each_child(const Value& container, const Cursor& inside,
                          std::span<const SchemaVersion* const> new_versions = {}) {
        if (inside.current_struct() != nullptr && inside.type() == nullptr) has_other_version_ = true;
        if (inside.is(Kind::structure)) note_unknown_ids(container, *inside.type(), inside.tag());
        const auto add_version = [&] {
            for (const SchemaVersion* version : std::exchange(new_versions, {}))
                out_.scalar(version->id, version->current);
        };
        stream::for_each_child(container, [&](std::string_view id, std::size_t position, const Value& child) {
            if (id != inside.tag() && id != detail::json_schema_id) add_version();
            write(id, child, inside.child(id, position));
            return !out_.has_failed();
        });
        add_version();
    }

    void note_unknown_ids(const Value& list, const StoredType& type, std::string_view tag) {
        if (type.ignores_unknown) return;
        for (const Record record : detail::Access::view(list.bytes)) {
            const std::string_view id = record.id();
            const bool is_known = id.empty() || id.starts_with('$') || id == tag || detail::is_comment(id) ||
                                  type.find(id) != nullptr || type.retired.contains(id);
            if (is_known || told_.size() == most_notices || !told_.emplace(&type, id).second) continue;
            core::notify(options_.notices,
                         {NoticeCode::unknown_id,
                          "the schema has no type for this id, so it stays as it is" + suggestion(type.nearest(id)),
                          file(), 0, out_.path_of_next(id)});
        }
    }

    [[nodiscard]] std::string file() const { return data_.blame(Error(ErrorCode::invalid, {})).file(); }

    View data_;
    const ConformOptions& options_;
    const detail::JsonOrigin* json_;
    Writer writer_;
    detail::Output& out_;
    std::set<std::pair<const StoredType*, std::string>> told_;
    bool has_other_version_ = false;
};

/// Gives the result of a conversion the origin of its data.
Result<Block> with_text_origin(Result<Block> converted, View data) {
    if (converted) stream::add_text_origin(*converted, detail::Access::as_record(data));
    return converted;
}

} // namespace

Result<Block> conform(View data, const StoredType* root, const ConformOptions& options) {
    if (const Status fits = check_unpacked_limits(data, options.limits); !fits) return data.blame(fits.error());
    return Conformer(data, options).run(root);
}

bool has_typed_values(View data) {
    const detail::JsonOrigin* json = json_origin_of(data, {});
    return json != nullptr && json->has_typed_values;
}

Result<Block> resolve_typed_values(View json, const Limits& limits, std::pmr::memory_resource* memory) {
    return with_text_origin(conform(json, nullptr, {.limits = limits, .memory = memory}), json);
}

} // namespace schema

Result<Block> Schema::conform(View data, const ConformOptions& options) const {
    return schema::with_text_origin(schema::conform(data, model_->root, options), data);
}

} // namespace cairn
