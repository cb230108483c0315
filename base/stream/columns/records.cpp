#include "stream/columns/choice.hpp"
#include "stream/columns/layout.hpp"

// Whatever fits no other kind: the elements as anonymous records.
namespace cairn::detail {
namespace {

Entry take_record(Lane& lane) {
    const Entry record = entry_at(lane.next);
    lane.next = record.end();
    return record;
}

void append_element(Packer& packer, const Value& value) {
    append_entry(packer.result, {}, [&] {
        packer.append_repacked(value);
        return value.type;
    });
}

void append_elements(Packer& packer, const Column& column) {
    Lane lane({}, column, packer.scratch());
    Buffer element(packer.scratch());
    Unpacker unpacker(element);
    for (std::size_t left = column.count; left > 0 && !packer.has_given_up(); --left) {
        element.truncate(0);
        append_element(packer, unpacker.next(lane));
    }
}

class RecordsLayout final : public Layout {
public:
    bool visit(const Column& column, ColumnVisitor& visitor) const override { return visitor.records(column); }

    Value next(Lane& lane, Unpacker& /*unpacker*/) const override { return take_record(lane).value(); }

    ColumnKind slice(Lane& lane, std::size_t count, Unpacker& unpacker) const override {
        const std::byte* start = lane.next;
        for (std::size_t left = count; left > 0; --left) take_record(lane);
        const Piece records = Piece::of(Column{ColumnKind::records, count, {start, lane.next}});
        unpacker.result.append(records.bytes);
        if (plain_kind({&records, 1}) != ColumnKind::records) unpacker.needs_repacking = true;
        return ColumnKind::records;
    }

    bool pack(Pieces& pieces, Packer& packer) const override {
        for (const Piece& piece : pieces.all) {
            if (packer.has_given_up()) break;
            if (piece.is_column) {
                append_elements(packer, piece.column());
            } else {
                append_element(packer, piece.value());
            }
        }
        return true;
    }
};

} // namespace

const Layout& records_layout() {
    static constexpr RecordsLayout layout;
    return layout;
}

} // namespace cairn::detail
