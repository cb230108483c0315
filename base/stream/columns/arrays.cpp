#include <cairn/detail/columns/arrays.hpp>

#include "stream/columns/layout.hpp"

#include <algorithm>

// Arrays; see <cairn/detail/columns/arrays.hpp>.
namespace cairn::detail {
namespace {

class ArraysLayout final : public Layout {
public:
    bool visit(const Column& column, ColumnVisitor& visitor) const override {
        Bytes rest = column.bytes;
        std::uint64_t total = 0;
        if (!visitor.take_counts(rest, column.count, RunRole::counts, total)) return false;
        if (total == 0) return visitor.expect_end(rest);
        if (rest.empty()) return visitor.count_is_too_large(rest, total);
        // A total that doesn't fit is too large for any column.
        const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(total, SIZE_MAX));
        return visitor.elements({static_cast<ColumnKind>(rest[0]), count, rest.subspan(1)});
    }

    Value next(Lane& lane, Unpacker& unpacker) const override {
        const std::size_t start = unpacker.result.size();
        slice(lane, 1, unpacker);
        return {Type::array, unpacker.result.bytes().subspan(start)};
    }

    ColumnKind slice(Lane& lane, std::size_t count, Unpacker& unpacker) const override {
        const Bytes counts = lane.take(count * count_bytes);
        unpacker.result.append(counts);
        const auto total = static_cast<std::size_t>(sum_of_counts(counts.data(), count));
        if (total != 0)
            append_kind_and_column(unpacker.result, [&] { return unpacker.slice(lane.children[0], total); });
        return ColumnKind::arrays;
    }

    bool pack(Pieces& pieces, Packer& packer) const override {
        Pieces elements(packer.scratch());
        elements.all.reserve(pieces.all.size());
        for (const Piece& arrays : pieces.all) {
            packer.result.append(arrays.bytes.first(arrays.count * count_bytes));
            const Column inner = elements_of_arrays(arrays.column());
            if (inner.count != 0) elements.all.push_back(Piece::of(inner));
        }
        if (!elements.all.empty()) append_kind_and_column(packer.result, [&] { return packer.pack(elements); });
        return true;
    }
};

} // namespace

const Layout& arrays_layout() {
    static constexpr ArraysLayout layout;
    return layout;
}

Column elements_of_arrays(const Column& arrays) {
    const Bytes rest = arrays.bytes.subspan(arrays.count * count_bytes);
    if (rest.empty()) return {};
    const auto count = static_cast<std::size_t>(sum_of_counts(arrays.bytes.data(), arrays.count));
    return {static_cast<ColumnKind>(rest[0]), count, rest.subspan(1)};
}

} // namespace cairn::detail
