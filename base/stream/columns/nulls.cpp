#include "stream/columns/layout.hpp"

// The nulls of a union. Their codes say all, so they take no bytes.
namespace cairn::detail {
namespace {

class NullsLayout final : public Layout {
public:
    bool visit(const Column& column, ColumnVisitor& visitor) const override { return visitor.expect_end(column.bytes); }

    Value next(Lane& /*lane*/, Unpacker& /*unpacker*/) const override { return {Type::null}; }

    ColumnKind slice(Lane& /*lane*/, std::size_t /*count*/, Unpacker& /*unpacker*/) const override {
        return ColumnKind::nulls;
    }

    bool pack(Pieces& /*pieces*/, Packer& /*packer*/) const override { return true; }
};

} // namespace

const Layout& nulls_layout() {
    static constexpr NullsLayout layout;
    return layout;
}

} // namespace cairn::detail
