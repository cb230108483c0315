#include "stream/columns/layout.hpp"

// Bools, chars and numbers; see <cairn/detail/columns/fixed.hpp>.
namespace cairn::detail {
namespace {

Type type_of(const Column& column) { return static_cast<Type>(column.kind); }
std::size_t width_of(const Column& column) { return scalar_width(type_of(column)); }

class FixedLayout final : public Layout {
public:
    bool visit(const Column& column, ColumnVisitor& visitor) const override {
        if (column.count > column.bytes.size() / width_of(column)) {
            return visitor.count_is_too_large(column.bytes, column.count);
        }
        return visitor.expect_end(column.bytes.subspan(column.count * width_of(column))) &&
               visitor.run(RunRole::values, type_of(column), column.bytes);
    }

    [[nodiscard]] std::uint64_t value_bytes(const Column& column) const override { return column.bytes.size(); }

    Value next(Lane& lane, Unpacker& /*unpacker*/) const override {
        return {type_of(lane.column), lane.take(width_of(lane.column))};
    }

    ColumnKind slice(Lane& lane, std::size_t count, Unpacker& unpacker) const override {
        unpacker.result.append(lane.take(count * width_of(lane.column)));
        return lane.column.kind;
    }

    bool pack(Pieces& pieces, Packer& packer) const override {
        for (const Piece& piece : pieces.all) packer.result.append(piece.bytes);
        return true;
    }
};

} // namespace

const Layout& fixed_layout() {
    static constexpr FixedLayout layout;
    return layout;
}

} // namespace cairn::detail
