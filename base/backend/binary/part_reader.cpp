#include "backend/binary/part_reader.hpp"

#include "backend/binary/run_unfilter.hpp"

namespace cairn::backend {
namespace {

PartAreas areas_of(const PartHeader& header, Bytes part) {
    AreaReader all(part.subspan(PartHeader::bytes));
    return {AreaReader(all.take(header.stored_bytes)), AreaReader(all.take(header.deflated_bytes)),
            AreaReader(all.take(header.script_bytes))};
}

template <class Visit>
void take_landmarks(AreaReader& script, Visit visit) {
    for (auto left = script.number<std::uint16_t>(); left > 0 && script.is_sound(); --left) {
        visit(stream::Landmark{script.number<std::uint32_t>(), script.number<std::uint32_t>(),
                               script.take(script.number<std::uint16_t>())});
    }
}

/// Fills the start of `rest`, and takes that off it.
bool unpack_segment(PartAreas& areas, std::span<std::byte>& rest) {
    const std::size_t width = areas.script.number<std::uint8_t>();
    const std::size_t count = areas.script.number<std::uint32_t>();
    if (count == 0 || (width != plain_segment && count > longest_run)) return false;
    const std::size_t size = width == plain_segment ? count : count * width;
    if (size > rest.size()) return false;
    const std::span<std::byte> segment = rest.first(size);
    rest = rest.subspan(size);
    if (width != plain_segment) return unfilter_run(areas, width, segment);
    detail::copy_bytes(segment.data(), areas.script.take(size));
    return areas.script.is_sound();
}

} // namespace

bool unpack_part(const PartHeader& header, Bytes part, std::byte* range) {
    PartAreas areas = areas_of(header, part);
    take_landmarks(areas.script, [](const stream::Landmark& /*landmark*/) {});
    for (std::span<std::byte> rest(range, header.size); !rest.empty();) {
        if (!unpack_segment(areas, rest)) return false;
    }
    return areas.stored.is_used_up() && areas.deflated.is_used_up() && areas.script.is_used_up();
}

std::vector<stream::Landmark> landmarks_of(const PartHeader& header, Bytes part) {
    std::vector<stream::Landmark> landmarks;
    AreaReader script = areas_of(header, part).script;
    take_landmarks(script, [&](const stream::Landmark& landmark) { landmarks.push_back(landmark); });
    return landmarks;
}

} // namespace cairn::backend
