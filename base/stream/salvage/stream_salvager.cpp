#include "stream/salvage/stream_salvager.hpp"

#include "stream/columns/partial_columns.hpp"
#include "stream/validate.hpp"

namespace cairn::stream {
namespace {

/// A few known bytes can claim a billion lost elements, so the work must follow the bytes.
std::uint64_t budget_for(const PartialStream& stream) {
    return (std::uint64_t{1} << 28U) + stream.known_bytes() * 1024;
}

} // namespace

Error nothing_to_rescue(const Error& why_damaged) {
    return why_damaged.with_cause("nothing can be salvaged: " + why_damaged.cause());
}

StreamSalvager::StreamSalvager(const PartialStream& partial, const LoadOptions& options, LostValues lost_values)
    : stream(partial), writer(options, lost_values, budget_for(partial)), options_(options) {}

Result<Salvaged> StreamSalvager::run(const Error& why_damaged) {
    const Range all{0, stream.size()};
    if (const std::optional<Bytes> whole = stream.bytes(all)) {
        if (Result<Block> block = Block::from_bytes(*whole, {.limits = limits(), .memory = options_.memory}))
            return Salvaged{std::move(*block)};
    }
    const Bytes start = stream.opening(all);
    if (all.size != 0 && (start.empty() || start[0] == detail::little_order)) salvage_records(all.after(1));
    Result<Salvaged> salvaged = writer.finish();
    if (salvaged && salvaged->block.view().empty()) return nothing_to_rescue(why_damaged);
    return salvaged;
}

bool StreamSalvager::put_if_valid(std::string_view id, Type type, Bytes value) {
    detail::Buffer alone(options_.memory);
    *alone.extend(1) = detail::little_order;
    detail::store_header(alone.extend(header_bytes), {}, type, value.size());
    alone.append(value);
    const Bytes bytes = alone.bytes();
    LoadOptions own{.limits = limits(), .memory = options_.memory};
    own.limits.depth -= std::min(own.limits.depth, writer.depth());
    const Result<Block> block = adopt(std::move(alone), bytes, own);
    if (block) writer.put(id, detail::entry_at(&block->view().bytes()[1]).value());
    return block.has_value();
}

void StreamSalvager::salvage_record(std::string_view id, const Child& record) {
    const std::optional<Bytes> value = stream.bytes(record.content);
    if (value && put_if_valid(id, record.type, *value)) return;

    const bool can_nest = writer.depth() < limits().depth;
    const bool has_order_mark = !record.opening.empty() && record.opening[0] == detail::little_order;
    if (can_nest && record.type == Type::list && has_order_mark) {
        writer.open(id, Type::list);
        salvage_records(record.content.after(1));
        writer.close();
        return;
    }
    if (can_nest && record.type == Type::array && salvage_array(*this, id, record)) return;
    writer.lose(id, record.type, {stream.fault_in(record.content)});
}

void StreamSalvager::salvage_records(Range records) {
    const Children children = stream.children(records);
    for (const Child& record : children.found) {
        if (record.missing_before != 0) writer.lose_unknown({record.gap}, record.missing_before);
        salvage_record(record.id, record);
    }
    if (!children.gap.empty()) writer.lose_unknown({children.gap});
}

} // namespace cairn::stream
