#include "stream/columns/array_builder.hpp"

#include <cairn/detail/columns/arrays.hpp>

#include "stream/columns/packer.hpp"

#include <algorithm>

namespace cairn::detail {

std::optional<ColumnKind> ArrayBuilder::replace_from(std::size_t from, Pieces& pieces, Buffer& buffer,
                                                     std::uint64_t ceiling) {
    Buffer packed(scratch());
    packed.reserve(buffer.size() - from);
    Packer packer(packed, Format::two, ceiling, scratch());
    const ColumnKind kind = packer.pack(pieces);
    if (packer.has_given_up()) return std::nullopt;
    buffer.truncate(from);
    buffer.append(packed.bytes());
    return kind;
}

bool ArrayBuilder::pack_chunk(Buffer& buffer, std::uint64_t ceiling) {
    const std::size_t count = count_ - packed_count_;
    Pieces pieces(scratch());
    pieces.all.reserve(count);
    for (Bytes rest = buffer.bytes().subspan(records_); !rest.empty();) {
        pieces.all.push_back(Piece::of(take_entry(rest).value()));
    }
    const std::optional<ColumnKind> kind = replace_from(records_, pieces, buffer, ceiling);
    if (!kind) return false;
    chunks_.push_back({*kind, count, buffer.size() - records_});
    records_ = buffer.size();
    packed_count_ = count_;
    return true;
}

bool ArrayBuilder::finish(Buffer& buffer, std::uint64_t ceiling, const ArrayBuilder* outer) {
    if (count_ == 0) {
        buffer.truncate(start_ + count_bytes);
        store_count(buffer.data() + start_, 0);
        return true;
    }
    // The outer array packs all that lies in its chunk anew, so a short array inside it needs only to be well-formed.
    if (outer != nullptr && chunks_.empty() && buffer.size() - outer->records_ < chunk_bytes) {
        store_array_head(buffer.data() + start_, count_, ColumnKind::records);
        return true;
    }
    if (!pack_chunk(buffer, ceiling)) return false;

    std::optional<ColumnKind> kind = chunks_.front().kind;
    const bool are_numbers = scalar_width(type_in(*kind).value_or(Type::null)) != 0 &&
                             std::ranges::all_of(chunks_, [&](const Chunk& chunk) { return chunk.kind == kind; });
    if (chunks_.size() > 1 && !are_numbers) {
        Pieces pieces(scratch());
        Bytes rest = buffer.bytes().subspan(start_ + head_bytes);
        for (const Chunk& chunk : chunks_) {
            pieces.all.push_back(Piece::of(Column{chunk.kind, chunk.count, rest.first(chunk.size)}));
            rest = rest.subspan(chunk.size);
        }
        kind = replace_from(start_ + head_bytes, pieces, buffer, ceiling);
        if (!kind) return false;
    }
    store_array_head(buffer.data() + start_, count_, *kind);
    return true;
}

} // namespace cairn::detail
