#include <cairn/detail/columns/cursor.hpp>

#include "stream/columns/layout.hpp"

namespace cairn::detail {
namespace {

class LaneOpener final : public ColumnVisitor {
public:
    explicit LaneOpener(Lane& lane) : lane_(lane) {}

private:
    bool content(Bytes bytes) override {
        lane_.content = bytes.data();
        return true;
    }
    bool field(std::string_view id, const Column& values) override {
        constexpr std::size_t usual_fields = 4;
        lane_.children.reserve(usual_fields);
        lane_.children.emplace_back(id, values, lane_.children.get_allocator().resource());
        return true;
    }
    bool elements(const Column& values) override { return field({}, values); }
    bool branch(const Column& values) override { return field({}, values); }
    bool records(const Column& /*values*/) override { return true; }

    Lane& lane_;
};

} // namespace

Lane::Lane(std::string_view field_id, const Column& values_of_lane, std::pmr::memory_resource* memory)
    : id(field_id), column(values_of_lane), layout(&layout_of(column.kind)), next(column.bytes.data()),
      children(memory), values(memory) {
    LaneOpener opener(*this);
    layout->visit(column, opener);
}

Value Unpacker::next(Lane& lane) { return lane.layout->next(lane, *this); }

ColumnKind Unpacker::slice(Lane& lane, std::size_t count) { return lane.layout->slice(lane, count, *this); }

void Unpacker::append_record(std::string_view id, Lane& lane) {
    append_entry(result, id, [&] {
        const std::size_t size_before = result.size();
        const Value value = next(lane);
        const bool is_appended = result.size() != size_before;
        if (!is_appended) append_value(result, value);
        return value.type;
    });
}

struct ColumnCursor::State {
    explicit State(const Column& column) : lane({}, column, std::pmr::new_delete_resource()) {}

    Lane lane;
    Buffer unpacked;
    Buffer repacked;
};

ColumnCursor::ColumnCursor(const Column& column) {
    if (column.count != 0) state_ = std::make_unique<State>(column);
}

ColumnCursor::ColumnCursor(ColumnCursor&& other) noexcept = default;
ColumnCursor& ColumnCursor::operator=(ColumnCursor&& other) noexcept = default;
ColumnCursor::~ColumnCursor() = default;

Value ColumnCursor::next() {
    state_->unpacked.truncate(0);
    Unpacker unpacker(state_->unpacked);
    const Value value = unpacker.next(state_->lane);
    if (!unpacker.needs_repacking) return value;

    // Short arrays may grow when they are packed anew. Only a crafted stream grows this much, and it stays as it is.
    const std::uint64_t ceiling =
        std::min<std::uint64_t>(value.bytes.size() * std::uint64_t{64} + (1U << 20U), 1U << 31U);
    state_->repacked.truncate(0);
    Packer packer(state_->repacked, Format::two, ceiling, std::pmr::new_delete_resource());
    packer.append_repacked(value);
    return packer.has_given_up() ? value : Value{value.type, state_->repacked.bytes()};
}

} // namespace cairn::detail
