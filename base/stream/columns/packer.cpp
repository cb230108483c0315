#include <cairn/detail/columns/arrays.hpp>

#include "stream/columns/choice.hpp"
#include "stream/columns/layout.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

bool is_mixed(const Piece& piece) { return piece.is(ColumnKind::records) || piece.is(ColumnKind::union_of_shapes); }

} // namespace

ColumnKind Packer::pack(const Column& column) {
    Pieces pieces(scratch_);
    pieces.all.push_back(Piece::of(column));
    return pack(pieces);
}

ColumnKind Packer::pack(Pieces& pieces) {
    const std::uint64_t unpacked_before = unpacked_bytes_;
    ColumnKind kind = plain_kind(pieces.all);
    if (format_ == Format::two && may_be_union(kind, pieces.all) && union_layout().pack(pieces, *this)) {
        kind = ColumnKind::union_of_shapes;
    } else {
        kind = pack_as(kind, pieces);
    }
    unpacked_bytes_ = unpacked_before;
    return kind;
}

ColumnKind Packer::pack_branch(Pieces& pieces) { return pack_as(plain_kind({pieces.all.data(), 1}), pieces); }

ColumnKind Packer::pack_as(ColumnKind kind, Pieces& pieces) {
    if (kind != ColumnKind::records) split_mixed_columns(pieces);
    if (has_given_up()) return kind;
    if (format_ == Format::two && kind == ColumnKind::strings && dictionary_layout().pack(pieces, *this)) {
        return ColumnKind::dictionary;
    }
    layout_of(kind).pack(pieces, *this);
    return kind;
}

/// Replaces each union and each column of records by its values.
void Packer::split_mixed_columns(Pieces& pieces) {
    if (std::ranges::none_of(pieces.all, is_mixed)) return;
    std::pmr::vector<Piece> split(scratch_);
    split.reserve(pieces.all.size() == 1 ? pieces.all[0].count : pieces.all.size());
    for (Piece& piece : pieces.all) {
        if (piece.is(ColumnKind::union_of_shapes)) unpack(piece, pieces);
        if (has_given_up()) return;
        for_each_part(piece, [&](const Piece& part) {
            split.push_back(part);
            return true;
        });
    }
    pieces.all = std::move(split);
}

void Packer::unpack(Piece& piece, Pieces& pieces) {
    // Records are larger than their column, so they may take more than the result.
    const std::uint64_t most_unpacked = 2 * ceiling_ + (std::uint64_t{1} << 20U);
    Buffer& records = pieces.storage.emplace_back(scratch_);
    Lane lane({}, piece.column(), scratch_);
    Unpacker unpacker(records);
    for (std::size_t left = piece.count; left > 0 && !has_given_up_; --left) {
        unpacker.append_record({}, lane);
        if (unpacked_bytes_ + records.size() > most_unpacked) has_given_up_ = true;
    }
    unpacked_bytes_ += records.size();
    piece = Piece::of(Column{ColumnKind::records, piece.count, records.bytes()});
}

std::byte* Packer::extend(std::uint64_t size) {
    if (result.size() + size > std::min<std::uint64_t>(ceiling_, PTRDIFF_MAX)) has_given_up_ = true;
    return has_given_up_ ? nullptr : result.extend(static_cast<std::size_t>(size));
}

void Packer::append_repacked(const Value& value) {
    if (value.type == Type::list) {
        *result.extend(1) = little_order;
        for (Bytes rest = value.bytes.subspan(1); !rest.empty() && !has_given_up();) {
            const Entry record = take_entry(rest);
            append_entry(result, record.id, [&] {
                append_repacked(record.value());
                return record.type;
            });
        }
    } else if (value.type == Type::array) {
        const Column elements = column_of_array(value.bytes);
        store_count(result.extend(count_bytes), elements.count);
        if (elements.count != 0) append_kind_and_column(result, [&] { return pack(elements); });
    } else {
        append_value(result, value);
    }
}

} // namespace cairn::detail
