#include <cairn/detail/reflect/root.hpp>

#include "schema/conform.hpp"
#include "schema/reading_rules.hpp"

namespace cairn::detail {

Result<Block> encode_document(RootWriter write, const SaveOptions& options) {
    Writer writer(options.limits, options.memory);
    write_document(Access::output(writer), write, options);
    return writer.finish();
}

Status decode_document(View root, const RootReader& reader, const LoadOptions& options,
                       const CheckMigrated* check_content) {
    if (schema::has_typed_values(root)) {
        const Result<Block> resolved = schema::resolve_typed_values(root, options.limits, options.memory);
        return resolved ? decode_document(resolved->view(), reader, options, check_content) : resolved.error();
    }
    Decoder decoder(root, options);
    decoder.check_content = check_content;
    const Location top;
    const std::optional<Value> sole = schema::sole_value(root);
    if (sole && !reader.is_own_list(sole->type)) return reader.read(decoder, *sole, {&top});
    return reader.read(decoder, {Type::list, root.bytes()}, top);
}

} // namespace cairn::detail
