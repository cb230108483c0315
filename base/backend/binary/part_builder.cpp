#include "backend/binary/part_builder.hpp"

#include "backend/binary/bit_packing.hpp"

namespace cairn::backend {
namespace {

/// The header and the stored area come before the deflated planes.
constexpr std::size_t stored_sections = 2;
/// Less than this doesn't repay a code table of its own.
constexpr std::size_t smallest_section = 512;

} // namespace

PartBuilder::PartBuilder(std::size_t room, int level, std::pmr::memory_resource* memory)
    : script(memory), level_(level), stored_(memory), deflated_(memory), sections_(detail::or_heap(memory)) {
    for (detail::Buffer* area : {&script, &stored_, &deflated_}) area->reserve(room + packing_slack);
    sections_.reserve(stored_sections + room / smallest_section + 2);
    clear();
}

void PartBuilder::clear() {
    for (detail::Buffer* area : {&script, &stored_, &deflated_}) area->truncate(0);
    sections_.assign(stored_sections, {});
}

void PartBuilder::add_plain(Bytes bytes) {
    append_number(script, plain_segment);
    append_number(script, static_cast<std::uint32_t>(bytes.size()));
    script.append(bytes);
}

void PartBuilder::add_plane(Plane plane) {
    const PlaneForm form = choose_form(plane, level_);
    const bool is_deflated = form.redundancy != Redundancy::none;
    append_number(script, static_cast<std::uint8_t>(form.bits + (is_deflated ? in_deflated_area : 0U)));
    append_number(script, form.base);
    if (form.bits == 0) return;

    const std::size_t size = packed_size(plane.size(), form.bits);
    std::byte* packed = (is_deflated ? deflated_ : stored_).extend(size);
    pack_bits(plane, form.base, form.bits, packed);
    if (!is_deflated) return;

    if (sections_.size() == stored_sections || sections_.back().bytes.size() >= smallest_section)
        sections_.push_back({.bytes = Bytes(packed, std::size_t{0}), .has_repeats = false});
    Section& section = sections_.back();
    section.bytes = {section.bytes.data(), packed + size};
    section.has_repeats = section.has_repeats || form.redundancy == Redundancy::repeats;
}

void PartBuilder::expect_repeats() {
    for (Section& planes : sections_) planes.has_repeats = true;
}

std::span<const Section> PartBuilder::finish(PartHeader header, int level_for_planes, int level_for_script) {
    header.stored_bytes = static_cast<std::uint32_t>(stored_.size());
    header.deflated_bytes = static_cast<std::uint32_t>(deflated_.size());
    header.script_bytes = static_cast<std::uint32_t>(script.size());
    header_ = header.written();
    for (Section& planes : sections_) planes.level = level_for_planes;
    sections_[0] = {header_};
    sections_[1] = {stored_.bytes()};
    sections_.push_back({script.bytes(), level_for_script});
    return sections_;
}

} // namespace cairn::backend
