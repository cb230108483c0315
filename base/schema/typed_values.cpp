#include "schema/typed_values.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "core/hex.hpp"
#include "core/text.hpp"
#include "stream/children.hpp"
#include "stream/conversions.hpp"
#include "stream/extent.hpp"

namespace cairn::schema {
namespace {

using detail::Entry;
using detail::Value;

Result<Block> read_raw_record(const Value& hex, const Limits& limits) {
    if (hex.type != Type::string) return detail::mismatch(hex, Type::string);
    const Result<std::string> raw = core::from_hex(text_of(hex.bytes));
    if (!raw) return raw.error();
    if (raw->empty()) return Error(ErrorCode::damaged, "wanted a type and a value in hex, found nothing");
    const auto type = static_cast<Type>(raw->front());
    const std::string content = raw->substr(1) + (type == Type::string ? std::string(1, '\0') : "");
    std::vector<std::byte> stream(1 + detail::header_bytes + content.size(), detail::little_order);
    detail::copy_bytes(detail::store_header(&stream[1], {}, type, content.size()), bytes_of(content));
    Result<Block> block = Block::from_bytes(stream, {.limits = limits});
    if (block && stream::extent_of(Value{Type::list, block->view().bytes()}).row_bytes() > limits.expanded_bytes)
        return stream::too_expanded(limits);
    return block;
}

/// `content` is one value, or an array of them.
Result<Block> read_scalars(const Value& content, Type type, const detail::JsonOrigin& json, const Limits& limits) {
    Writer writer(limits);
    detail::Output& out = detail::Access::output(writer);
    const auto put = [&](std::string_view /*id*/, std::size_t /*position*/, const Value& value) {
        stream::Scalar scalar{type};
        const Status converted = stream::convert_untyped_scalar(value, type, &json, scalar.bytes.data());
        if (!converted) out.fail(converted.error());
        out.copy({}, scalar.value());
        return !out.has_failed();
    };
    if (content.type == Type::array) {
        writer.array([&] { stream::for_each_child(content, put); });
    } else {
        put({}, 0, content);
    }
    return writer.finish();
}

} // namespace

bool is_typed_value(const Value& value) {
    if (value.type != Type::list || value.bytes.size() == 1) return false;
    Bytes rest = value.bytes.subspan(1);
    const Entry first = detail::take_entry(rest);
    if (first.id != detail::as_id || first.type != Type::string || rest.empty()) return false;
    const Entry second = detail::take_entry(rest);
    return second.id == detail::value_id && rest.empty();
}

Result<TypedValueContent> open_typed_value(const Value& list, const detail::JsonOrigin& json, const Limits& limits,
                                           Block& storage) {
    Bytes rest = list.bytes.subspan(1);
    const std::string_view name = text_of(detail::take_entry(rest).value().bytes);
    const Value content = detail::take_entry(rest).value();
    const Type type = type_named(name).value_or(Type::null);

    if (type == Type::blob || type == Type::list) {
        const bool is_list = type == Type::list;
        const Result<Value> stored =
            stream::stored_form(content, is_list ? detail::ValueKind::tuple : detail::ValueKind::blob, limits, storage);
        if (!stored) return stored.error();
        if (stored->type != type) return detail::mismatch(content, is_list ? Type::array : Type::string);
        return TypedValueContent{*stored, is_list};
    }
    if (name != raw_record_name && detail::scalar_width(type) == 0)
        return Error(ErrorCode::damaged, "wanted a type's name in $as, such as u_int8, found " + core::quoted(name));
    Result<Block> block =
        name == raw_record_name ? read_raw_record(content, limits) : read_scalars(content, type, json, limits);
    if (!block) return block.error().with_path({});
    storage = std::move(*block);
    return TypedValueContent{detail::value_of(*storage.view().begin())};
}

} // namespace cairn::schema
