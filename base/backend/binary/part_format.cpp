#include "backend/binary/part_format.hpp"

#include <algorithm>

namespace cairn::backend {

std::optional<PartHeader> PartHeader::read(Bytes part) {
    if (!is_packed(part)) return std::nullopt;
    AreaReader reader(part.subspan(part_magic.size()));
    const auto next = [&] { return reader.number<std::uint32_t>(); };
    const PartHeader header{{next(), next()}, next(), next(), next(), next(), next()};
    const std::uint64_t areas = std::uint64_t{header.stored_bytes} + header.deflated_bytes + header.script_bytes;
    const bool is_in_stream = std::uint64_t{header.start} + header.size <= header.stream.length;
    const bool is_small = header.size <= largest_part_range && bytes + areas <= largest_part;
    if (!reader.is_sound() || header.size == 0 || !is_in_stream || !is_small) return std::nullopt;
    return header;
}

std::array<std::byte, PartHeader::bytes> PartHeader::written() const {
    std::array<std::byte, bytes> header{};
    std::ranges::copy(bytes_of(part_magic), header.begin());
    const std::array numbers{stream.length, stream.checksum, start, size, stored_bytes, deflated_bytes, script_bytes};
    store_little(&header[part_magic.size()], std::span<const std::uint32_t>(numbers));
    return header;
}

} // namespace cairn::backend
