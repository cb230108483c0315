#include "stream/columns/layout.hpp"

// Strings and blobs; see <cairn/detail/columns/sized.hpp>.
namespace cairn::detail {
namespace {

template <class Visit>
void for_each_value(const Piece& piece, Visit visit) {
    if (!piece.is_column) {
        visit(piece.bytes);
    } else if (piece.kind == ColumnKind::dictionary) {
        const DictionaryValues values(piece.column());
        const Codes codes(piece.column());
        for (std::size_t row = 0; row < piece.count; ++row) visit(values[codes.at(row)]);
    } else {
        SizedColumn values(piece.column());
        for (std::size_t left = piece.count; left > 0; --left) visit(values.next());
    }
}

Bytes take_content(Lane& lane, std::size_t size) { return {std::exchange(lane.content, lane.content + size), size}; }

class SizedLayout final : public Layout {
public:
    bool visit(const Column& column, ColumnVisitor& visitor) const override {
        Bytes rest = column.bytes;
        std::uint64_t total = 0;
        Bytes content;
        return visitor.take_counts(rest, column.count, RunRole::lengths, total) &&
               visitor.take_bytes(rest, total, content) && visitor.expect_end(rest) && visitor.content(content);
    }

    [[nodiscard]] std::uint64_t value_bytes(const Column& column) const override {
        return column.bytes.size() - column.count * count_bytes;
    }

    Value next(Lane& lane, Unpacker& /*unpacker*/) const override {
        const std::size_t length = load_count(lane.take(count_bytes).data());
        return {static_cast<Type>(lane.column.kind), take_content(lane, length)};
    }

    ColumnKind slice(Lane& lane, std::size_t count, Unpacker& unpacker) const override {
        const Bytes lengths = lane.take(count * count_bytes);
        unpacker.result.append(lengths);
        unpacker.result.append(take_content(lane, static_cast<std::size_t>(sum_of_counts(lengths.data(), count))));
        return lane.column.kind;
    }

    bool pack(Pieces& pieces, Packer& packer) const override {
        SizedBuilder builder;
        for (const Piece& piece : pieces.all) {
            builder.measure(piece.is_column ? layout_of(piece.kind).value_bytes(piece.column()) : piece.bytes.size());
        }
        const std::size_t count = pieces.count();
        std::byte* to = packer.extend(builder.plan(count).bytes);
        if (to == nullptr) return true;
        builder.place(to, count);
        for (const Piece& piece : pieces.all) for_each_value(piece, [&](Bytes value) { builder.write(value); });
        return true;
    }
};

} // namespace

const Layout& sized_layout() {
    static constexpr SizedLayout layout;
    return layout;
}

} // namespace cairn::detail
