#include <cairn/detail/reflect/root.hpp>

#include "schema/conform.hpp"
#include "schema/reading_rules.hpp"

namespace cairn::detail {

Result<Block> encode_document(RootWriter write, const SaveOptions& options) {
    Writer writer(options.limits, options.memory);
    write_document(Access::output(writer), write, options);
    return writer.finish();
}

void write_chars(Output& out, std::string_view id, std::span<const char> chars) {
    const std::string_view whole(chars.data(), chars.size());
    const std::size_t end = whole.find('\0');
    if (end != std::string_view::npos && end + 1 == whole.size()) {
        out.string(id, whole.substr(0, end));
    } else if (whole.find_first_not_of('\0', end) == std::string_view::npos) {
        out.scalars(id, chars);
    } else {
        out.fail(id, Error(ErrorCode::ambiguous, "this array of char has more after its NUL, which may be stale; pass "
                                                 "a std::string_view for its text, or a std::span for all of it"));
    }
}

Status decode_document(View root, const RootReader& reader, const LoadOptions& options,
                       const CheckMigrated* check_content) {
    if (schema::has_typed_values(root)) {
        const Result<Block> resolved = schema::resolve_typed_values(root, options.limits, options.memory);
        return resolved ? decode_document(resolved->view(), reader, options, check_content) : resolved.error();
    }
    Decoder decoder(root, options);
    decoder.check_content = check_content;
    decoder.links.allow();
    const Location top;
    const std::optional<Value> sole = schema::sole_value(root);
    if (sole && !reader.is_own_list(sole->type)) return reader.read(decoder, *sole, {&top});
    return reader.read(decoder, {Type::list, root.bytes()}, top);
}

} // namespace cairn::detail
