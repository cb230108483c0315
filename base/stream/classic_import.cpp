#include "stream/classic.hpp"

#include <cairn/detail/access.hpp>

#include "core/endian.hpp"
#include "stream/conversions.hpp"

#include <algorithm>

namespace cairn::stream {
namespace {

Entry take_classic_entry(Bytes& rest, bool is_big_endian) {
    const std::string_view id = reinterpret_cast<const char*>(rest.data());
    const Bytes header = rest.subspan(id.size());
    const std::size_t size = is_big_endian ? core::load_big_32(&header[2]) : load_count(&header[2]);
    const Bytes value = header.subspan(header_bytes, size);
    rest = header.subspan(header_bytes + value.size());
    return {id, static_cast<Type>(header[1]), value};
}

void import_real(const Entry& record, detail::Output& output) {
    const Type type = record.type == classic_float ? Type::float32 : Type::float64;
    std::string text(text_of(record.bytes.first(record.bytes.size() - 1)));
    std::ranges::replace(text, ',', '.'); // The engine followed the locale.
    ScalarBytes value{};
    if (const Status parsed = parse_scalar(type, text, value); !parsed) output.fail(record.id, parsed.error());
    output.copy(record.id, {type, Bytes(value).first(scalar_width(type))});
}

void import_block(Bytes block, detail::Output& output) {
    const bool is_big_endian = block[0] == big_order;
    for (Bytes rest = block.subspan(1); !rest.empty() && !output.has_failed();) {
        const Entry record = take_classic_entry(rest, is_big_endian);
        const std::size_t width = is_big_endian ? scalar_width(record.type) : 0;
        if (record.type == Type::list) {
            output.open(record.id, Type::list);
            import_block(record.bytes, output);
            output.close();
        } else if (record.type == classic_float || record.type == classic_double) {
            import_real(record, output);
        } else if (width < 2) {
            output.copy(record.id, record.value());
        } else if (std::byte* to = output.record(record.id, record.type, width)) {
            if (width == 2) store_little(to, core::load_big_16(record.bytes.data()));
            if (width == 4) store_little(to, core::load_big_32(record.bytes.data()));
        }
    }
}

} // namespace

RecordPath::Step classic_step_to(Bytes block, const Entry& record) {
    RecordPath::Step step{std::string(record.id)};
    for (Bytes earlier(block.data() + 1, record.start()); !earlier.empty();) {
        const Entry sibling = take_classic_entry(earlier, block[0] == big_order);
        if (sibling.id == record.id || record.id.empty()) ++step.index;
    }
    return step;
}

Result<Block> from_classic(Bytes stream, const LoadOptions& options) {
    Writer writer(options.limits, options.memory);
    import_block(stream, detail::Access::output(writer));
    return writer.finish();
}

} // namespace cairn::stream
