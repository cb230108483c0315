#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/salvage.hpp>

#include "backend/peeking_source.hpp"
#include "backend/salvage.hpp"
#include "core/ignored_options.hpp"
#include "io/read.hpp"

namespace cairn {
namespace {

Result<Salvaged> salvage_by_form(ByteSource& source, const LoadOptions& options, LostValues lost_values) {
    backend::PeekingSource peeking(source);
    const Result<Bytes> start = peeking.peek();
    if (!start) return start.error();
    // These load whole or not at all.
    const bool is_own_form = options.backend != nullptr && options.backend->recognises(*start);
    if (options.backend_only || is_own_form || JsonBackend().recognises(*start))
        return io::read(peeking, options).transform([](Block block) { return Salvaged{std::move(block)}; });

    if (options.notes != nullptr) core::note_ignored(options.notices, "notes", "a salvage keeps no comments");
    if (options.schema != nullptr) core::note_ignored(options.notices, "schema", "a salvage changes no types");
    if (options.report != nullptr) *options.report = {};
    return io::may_be_xml(*start) ? backend::salvage_xml(peeking, options, lost_values)
                                  : backend::salvage_binary(peeking, options, lost_values);
}

Result<Salvaged> salvage_from(ByteSource& source, const LoadOptions& options, LostValues lost_values) {
    core::note_struct_options(options);
    Result<Salvaged> salvaged = salvage_by_form(source, options, lost_values);
    if (source.name().empty()) return salvaged;
    if (!salvaged) return salvaged.error().with_file(source.name());
    detail::Access::scope(salvaged->block).file = source.name();
    return salvaged;
}

} // namespace

Result<Salvaged> salvage(const FileName& file, const LoadOptions& options, LostValues lost_values) {
    return io::with_source(file, options,
                           [&](ByteSource& source) { return salvage_from(source, options, lost_values); });
}

Result<Salvaged> salvage(ByteSource& source, const LoadOptions& options, LostValues lost_values) {
    core::note_file_system(options);
    return salvage_from(source, options, lost_values);
}

} // namespace cairn
