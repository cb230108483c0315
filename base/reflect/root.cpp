#include <cairn/detail/reflect/root.hpp>

#include "schema/conform.hpp"
#include "stream/stand_ins.hpp"

namespace cairn::detail {

Result<Block> encode_document(RootWriter write, const SaveOptions& options) {
    Writer writer(options.limits, options.memory);
    write_document(Access::output(writer), write, options);
    return writer.finish();
}

Status decode_document(View root, const RootReader& reader, const LoadOptions& options) {
    const JsonOrigin* json = Access::json_origin(Access::as_record(root));
    if (json != nullptr && json->has_typed_values) {
        Result<Block> plain = schema::conform(root, nullptr, {.limits = options.limits, .memory = options.memory});
        if (!plain) return plain.error();
        Access::scope(*plain).json = std::make_shared<JsonOrigin>(JsonOrigin{json->halfway_numbers});
        return decode_document(plain->view(), reader, options);
    }
    Decoder decoder(root, options);
    const Location top;
    const std::optional<Value> sole = schema::sole_value(root);
    if (sole && !reader.is_own_list(sole->type)) return reader.read(decoder, *sole, {&top});
    return reader.read(decoder, {Type::list, root.bytes()}, top);
}

} // namespace cairn::detail
