#include "backend/binary/part_builder.hpp"

#include "backend/binary/bit_packing.hpp"

namespace cairn::backend {
namespace {

/// Less than this doesn't repay a code table of its own.
constexpr std::size_t smallest_huffman_section = 256;

} // namespace

PartBuilder::PartBuilder(std::size_t room, int level, Search search, std::pmr::memory_resource* memory)
    : script(memory), level_(level), search_(search), stored_(memory), deflated_(memory),
      sections_(detail::or_heap(memory)) {
    for (detail::Buffer* area : {&script, &stored_, &deflated_}) area->reserve(room + packing_slack);
    sections_.reserve(2 * (room / smallest_huffman_section) + 2);
    clear();
}

void PartBuilder::clear() {
    for (detail::Buffer* area : {&script, &stored_, &deflated_}) area->truncate(0);
    sections_.assign(1, {header_});
}

void PartBuilder::add_plain(Bytes bytes) {
    append_number(script, plain_segment);
    append_number(script, static_cast<std::uint32_t>(bytes.size()));
    script.append(bytes);
}

void PartBuilder::add_plane(Plane plane) {
    const PlaneForm form = choose_form(plane, level_);
    const std::size_t size = packed_size(plane.size(), form.bits);
    const bool is_skewed = form.redundancy == Redundancy::skew;
    const bool is_coded = is_skewed && search_ == Search::sampled_repeats && size >= smallest_huffman_section;
    const bool is_deflated = form.redundancy != Redundancy::none && !is_coded;
    append_number(script, static_cast<std::uint8_t>(form.bits + (is_deflated ? in_deflated_area : 0U)));
    append_number(script, form.base);
    if (form.bits == 0) return;

    std::byte* packed = (is_deflated ? deflated_ : stored_).extend(size);
    pack_bits(plane, form.base, form.bits, packed);
    if (!is_deflated) add_to_sections({packed, size}, is_coded ? Section::Coding::huffman : Section::Coding::stored);
}

/// Stored planes share a section. The first is the header's alone, where a reader finds it without inflating.
void PartBuilder::add_to_sections(Bytes packed, Section::Coding coding) {
    Section& last = sections_.back();
    if (sections_.size() > 1 && coding == Section::Coding::stored && last.coding == coding) {
        last.bytes = {last.bytes.data(), last.bytes.size() + packed.size()};
    } else {
        sections_.push_back({packed, coding});
    }
}

MemberContent PartBuilder::finish(PartHeader header, int level) {
    header.stored_bytes = static_cast<std::uint32_t>(stored_.size());
    header.deflated_bytes = static_cast<std::uint32_t>(deflated_.size());
    header.script_bytes = static_cast<std::uint32_t>(script.size());
    header_ = header.written();
    deflated_.append(script.bytes());
    return {sections_, deflated_.bytes(), level};
}

} // namespace cairn::backend
