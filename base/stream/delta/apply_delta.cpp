#include <cairn/delta.hpp>
#include <cairn/detail/access.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "stream/deflate/deflate.hpp"
#include "stream/delta/script_reader.hpp"
#include "stream/digest.hpp"
#include "stream/format.hpp"
#include "stream/validate.hpp"

namespace cairn {
namespace stream::delta {
namespace {

Error malformed(std::string_view part) {
    return {ErrorCode::damaged, "the delta's " + std::string(part) + " is malformed"};
}

/// What lies between the head and the trailer of exactly one intact delta.
Result<Bytes> body_of(Bytes delta) {
    const std::string_view start = text_of(delta).substr(0, magic.size());
    const bool is_of_this_format = start.starts_with("CAIRN\2") && start.find_last_of("DKLPZ") == magic.size() - 1;
    if (start.size() == magic.size() && start.starts_with("CAIRN") && !is_of_this_format)
        return Error(ErrorCode::too_new, "the delta was made by a later version of Cairn");
    if (!magic.starts_with(start))
        return Error(ErrorCode::other_format, "wanted a delta, found data that starts with " + core::quoted(start));
    if (delta.size() < head_bytes + trailer_bytes) return Error(ErrorCode::damaged, "the delta is cut short");
    const std::uint64_t size = head_bytes + std::uint64_t{load_count(&delta[magic.size()])};
    if (size != delta.size()) {
        return Error(ErrorCode::damaged, "wanted the " + std::to_string(size) + " bytes that the delta claims, found " +
                                             std::to_string(delta.size()));
    }
    const Bytes checked = delta.first(delta.size() - trailer_bytes);
    if (crc32_of(checked) != load_little<std::uint32_t>(&delta[checked.size()]))
        return Error(ErrorCode::checksum, "the delta differs from its checksum");
    return checked.subspan(head_bytes);
}

/// Takes an area of at most `largest` bytes off `rest`. One that is deflated is put into `storage`.
Result<Bytes> take_area(Bytes& rest, std::uint64_t largest, detail::Buffer& storage) {
    const std::optional<std::uint64_t> size = take_varint(rest);
    const std::optional<std::uint64_t> deflated_size = take_varint(rest);
    if (!size || !deflated_size || *size > std::min<std::uint64_t>(largest, PTRDIFF_MAX)) return malformed("header");
    const std::uint64_t stored_size = *deflated_size != 0 ? *deflated_size : *size;
    if (stored_size > rest.size() || *size > stored_size * best_deflate_ratio) return malformed("header");
    const Bytes stored = rest.first(static_cast<std::size_t>(stored_size));
    rest = rest.subspan(stored.size());
    if (*deflated_size == 0) return stored;
    if (*deflated_size >= *size) return malformed("header");

    const auto length = static_cast<std::size_t>(*size);
    storage.reserve(length);
    switch (inflate_whole(stored, Wrapper::none, {storage.extend(length), length})) {
    case Inflated::exactly: return storage.bytes();
    case Inflated::out_of_memory: return core::out_of_memory("inflating");
    default: return malformed("deflated data");
    }
}

/// `rest` starts with the result's size.
Result<detail::Buffer> rebuild(Bytes base, Bytes rest, const Limits& limits, std::pmr::memory_resource* memory) {
    const std::optional<std::uint64_t> size = take_varint(rest);
    if (!size) return malformed("header");
    if (*size > std::min<std::uint64_t>(largest_stream(limits), PTRDIFF_MAX)) return too_large(limits);
    detail::Buffer script_storage(memory);
    const Result<Bytes> script = take_area(rest, largest_areas(*size), script_storage);
    if (!script) return script.error();
    detail::Buffer data_storage(memory);
    const Result<Bytes> data = take_area(rest, largest_areas(*size) - script->size(), data_storage);
    if (!data) return data.error();
    if (!rest.empty()) return malformed("header");
    if (check_steps({*script, *data}, base) != size) return malformed("script");

    detail::Buffer result(memory);
    result.reserve(static_cast<std::size_t>(*size));
    run_steps({*script, *data}, base, result.extend(static_cast<std::size_t>(*size)));
    return result;
}

Result<Block> apply(Bytes base, Bytes body, const Limits& limits, std::pmr::memory_resource* memory) {
    constexpr std::size_t digest_bytes = sizeof(std::uint64_t);
    if (body.size() < 2 * digest_bytes) return malformed("header");
    if (load_little<std::uint64_t>(body.data()) != digest_of_bytes(base))
        return Error(ErrorCode::unmatched, "the delta was made from other data than it is applied to");
    Result<detail::Buffer> result = rebuild(base, body.subspan(2 * digest_bytes), limits, memory);
    if (!result) return result.error();

    const Bytes stream = result->bytes();
    if (load_little<std::uint64_t>(&body[digest_bytes]) != digest_of_bytes(stream))
        return Error(ErrorCode::checksum, "what the delta gives differs from its digest");
    const Result<Dialect> dialect = validate(stream, limits);
    if (!dialect) return dialect.error();
    if (*dialect == Dialect::classic) return Error(ErrorCode::damaged, "the delta gives a stream with classic forms");
    return detail::Access::block(std::move(*result), stream);
}

} // namespace
} // namespace stream::delta

Result<Block> apply_delta(View before, Bytes delta, const Limits& limits, std::pmr::memory_resource* memory) {
    const Result<Bytes> body = stream::delta::body_of(delta);
    if (!body) return body.error();
    detail::Buffer base_storage(memory);
    return stream::delta::apply(stream::usual_layout(before, base_storage), *body, limits, memory);
}

} // namespace cairn
