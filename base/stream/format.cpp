#include "stream/format.hpp"

#include <cairn/detail/access.hpp>

#include "core/scratch_memory.hpp"
#include "stream/columns/choice.hpp"
#include "stream/columns/packer.hpp"
#include "stream/columns/visitor.hpp"
#include "stream/extent.hpp"
#include "stream/references.hpp"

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

bool is_meant_for_format_1(View view) {
    const Value root{Type::list, view.bytes()};
    if (needs_format_2(root.bytes)) return false;
    return !has_references(root) || detail::needs_repacking(root, std::pmr::new_delete_resource());
}

Result<Bytes> in_format_1(Bytes stream, const Limits& limits, detail::Buffer& storage,
                          std::pmr::memory_resource* scratch) {
    if (!needs_format_2(stream)) return stream;
    detail::Packer packer(storage, detail::Format::one, largest_stream(limits), scratch);
    packer.append_repacked({Type::list, stream});
    if (!packer.has_given_up()) return storage.bytes();
    const Error error = too_large(limits);
    return error.with_cause("in format 1, " + error.cause());
}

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

Status check_format_version(int version) {
    if (version == 1 || version == 2) return {};
    return Error(ErrorCode::invalid, "wanted a format_version of 1 or 2, found " + std::to_string(version));
}

Result<View> prepare_for_file(View view, const SaveOptions& options, detail::Buffer& storage) {
    if (const Status known = check_format_version(options.format_version); !known) return known.error();
    if (const Result<Extent> extent = check_limits(view, options.limits); !extent) return extent.error();
    core::ScratchMemory scratch(detail::or_heap(options.memory));
    // Where nothing changed, the caller's view is kept, as it knows its file for the errors of a backend.
    const auto as_view = [&](Bytes stream) {
        return stream.data() == view.bytes().data() ? view : detail::Access::view(stream);
    };
    if (options.format_version == 2) {
        const Value root{Type::list, view.bytes()};
        return as_view(in_format_2(root, largest_stream(options.limits), storage, &scratch).bytes);
    }
    note_references(view, options);
    return in_format_1(view.bytes(), options.limits, storage, &scratch).transform(as_view);
}

void note_references(View view, const SaveOptions& options) {
    if (options.format_version != 1 || !options.notices || !has_references({Type::list, view.bytes()})) return;
    options.notices({NoticeCode::references_kept,
                     "its shared pointers stay as $ref, which a game built with Cairn 1.0.0 can't read as pointers; "
                     "for such a game, save the structs themselves with format_version 1"});
}

} // namespace cairn::stream
