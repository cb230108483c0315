#include <cairn/delta.hpp>

#include "core/error.hpp"
#include "stream/deflate/deflate.hpp"
#include "stream/delta/differ.hpp"
#include "stream/digest.hpp"
#include "stream/format.hpp"

namespace cairn {
namespace stream::delta {
namespace {

/// False if memory ran out.
bool append_area(detail::Buffer& to, Bytes area, Deflater& deflater) {
    constexpr std::size_t smallest_deflated = 48;
    constexpr std::size_t largest_searched_thoroughly = 16 << 10U;
    append_varint(to, area.size());
    detail::Buffer room;
    Bytes deflated;
    if (area.size() >= smallest_deflated) {
        const std::span output(room.extend(deflate_bound(area.size())), deflate_bound(area.size()));
        deflated = output.first(deflater.deflate(area, area.size() <= largest_searched_thoroughly ? 6 : 1, output));
        if (deflated.empty()) return false;
    }
    const bool is_deflated = !deflated.empty() && deflated.size() < area.size();
    append_varint(to, is_deflated ? deflated.size() : 0);
    to.append(is_deflated ? deflated : area);
    return true;
}

ScriptWriter steps_between(Bytes base, Bytes result) {
    ScriptWriter steps;
    write_steps(base, result, steps);
    if (steps.script.size() + std::uint64_t{steps.data.size()} <= largest_areas(result.size())) return steps;
    ScriptWriter whole;
    whole.insert(result);
    whole.flush();
    return whole;
}

Result<std::vector<std::byte>> make(Bytes base, Bytes result, const Limits& limits) {
    const ScriptWriter steps = steps_between(base, result);
    detail::Buffer delta;
    std::ranges::copy(bytes_of(magic), delta.extend(head_bytes));
    store_little(delta.extend(8), digest_of_bytes(base));
    store_little(delta.extend(8), digest_of_bytes(result));
    append_varint(delta, result.size());
    Deflater deflater;
    if (!append_area(delta, steps.script.bytes(), deflater) || !append_area(delta, steps.data.bytes(), deflater))
        return core::out_of_memory("compressing");

    const std::uint64_t after_head = std::uint64_t{delta.size()} - head_bytes + trailer_bytes;
    if (after_head > UINT32_MAX) return too_large(limits);
    store_count(delta.data() + magic.size(), after_head);
    const std::uint32_t crc = crc32_of(delta.bytes());
    store_little(delta.extend(trailer_bytes), crc);
    return std::vector(delta.bytes().begin(), delta.bytes().end());
}

} // namespace
} // namespace stream::delta

Result<std::vector<std::byte>> make_delta(View before, View after, const Limits& limits) {
    detail::Buffer result_storage;
    const Result<View> result = stream::prepare_for_file(after, limits, result_storage);
    if (!result) return result.error();
    detail::Buffer base_storage;
    return stream::delta::make(stream::usual_layout(before, base_storage), result->bytes(), limits);
}

} // namespace cairn
