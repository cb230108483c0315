#include "stream/format.hpp"

#include <cairn/detail/access.hpp>

#include "core/scratch_memory.hpp"
#include "stream/checksum.hpp"
#include "stream/columns/choice.hpp"
#include "stream/columns/packer.hpp"
#include "stream/columns/visitor.hpp"
#include "stream/extent.hpp"

namespace cairn::stream {
namespace {

/// Stops at the first column that format 1 lacks.
class Format1Checker final : public detail::ColumnVisitor {
    bool column(const Column& values) override {
        const bool is_new = values.kind == ColumnKind::dictionary || values.kind == ColumnKind::union_of_shapes;
        return !is_new && ColumnVisitor::column(values);
    }
};

} // namespace

bool needs_format_2(Bytes stream) { return !Format1Checker().value({Type::list, stream}); }

Value in_format_2(const Value& value, std::uint64_t ceiling, detail::Buffer& storage,
                  std::pmr::memory_resource* scratch) {
    if (!detail::needs_repacking(value, scratch)) return value;
    storage.reserve(value.bytes.size());
    // Packing may unpack the elements first. The layout is valid as it is, so that gets only so much memory.
    const std::uint64_t affordable = value.bytes.size() * std::uint64_t{32} + (1U << 20U);
    detail::Packer packer(storage, detail::Format::two, std::min(ceiling, affordable), scratch);
    packer.append_repacked(value);
    return packer.has_given_up() ? value : Value{value.type, storage.bytes()};
}

std::uint32_t canonical_checksum(Bytes stream) {
    if (!needs_format_2(stream)) return checksum(stream);
    core::ScratchMemory scratch(std::pmr::new_delete_resource());
    detail::Buffer plain;
    detail::Packer packer(plain, detail::Format::one, largest_stream({.stream_bytes = SIZE_MAX / 8}), &scratch);
    packer.append_repacked({Type::list, stream});
    return checksum(packer.has_given_up() ? stream : plain.bytes());
}

Bytes usual_layout(View view, detail::Buffer& storage) {
    core::ScratchMemory scratch(storage.memory());
    return in_format_2({Type::list, view.bytes()}, UINT32_MAX, storage, &scratch).bytes;
}

Result<View> prepare_for_file(View view, const Limits& limits, detail::Buffer& storage) {
    if (const Result<Extent> extent = check_limits(view, limits); !extent) return extent.error();
    core::ScratchMemory scratch(storage.memory());
    const Bytes stream = in_format_2({Type::list, view.bytes()}, largest_stream(limits), storage, &scratch).bytes;
    // Where nothing changed, the caller's view is kept, as it knows its file for the errors of a backend.
    return stream.data() == view.bytes().data() ? view : detail::Access::view(stream);
}

} // namespace cairn::stream
