#include <cairn/detail/reflect/root.hpp>

#include "stream/references.hpp"

namespace cairn::detail {
namespace {

/// The root's one anonymous record, if that is all it has beside `$shared`, and it is a reference or no list.
std::optional<Value> sole_value(View root) {
    Bytes rest = root.bytes().subspan(1);
    if (rest.empty() || rest[0] != std::byte{0}) return std::nullopt;
    const Value first = take_entry(rest).value();
    if (!rest.empty() && take_entry(rest).id != shared_id) return std::nullopt;
    const bool would_be_root = first.type == Type::list && !stream::as_reference(first);
    return rest.empty() && !would_be_root ? std::optional(first) : std::nullopt;
}

} // namespace

Result<Block> encode_document(RootWriter write, const SaveOptions& options) {
    Writer writer(options.limits, options.memory);
    write_document(Access::output(writer), write, options);
    return writer.finish();
}

Status decode_document(View root, const RootReader& reader, const LoadOptions& options) {
    Decoder decoder(root, options);
    const Location top;
    const std::optional<Value> sole = sole_value(root);
    if (sole && !reader.is_own_list(sole->type)) return reader.read(decoder, *sole, {&top});
    return reader.read(decoder, {Type::list, root.bytes()}, top);
}

} // namespace cairn::detail
