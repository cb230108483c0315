#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/salvage.hpp>
#include <cairn/xml_notes.hpp>

#include "backend/peeking_source.hpp"
#include "backend/salvage.hpp"
#include "core/options.hpp"
#include "io/read.hpp"

namespace cairn {
namespace {

Result<Salvaged> salvage_by_form(ByteSource& source, const LoadOptions& options, LostValues lost_values) {
    backend::PeekingSource peeking(source);
    const Result<Bytes> start = peeking.peek();
    if (!start) return start.error();
    // These load whole or not at all.
    const bool is_own_form =
        options.backend != nullptr && (options.backend_only || options.backend->recognises(*start));
    if (is_own_form || JsonBackend().recognises(*start))
        return io::read(peeking, options).transform([](Block block) { return Salvaged{std::move(block)}; });

    if (options.schema != nullptr)
        return core::unusable_option("schema", "a salvage changes no types; call Schema::conform on its result");
    if (options.notes != nullptr) *options.notes = {};
    if (options.report != nullptr) *options.report = {};
    return io::may_be_xml(*start) ? backend::salvage_xml(peeking, options, lost_values)
                                  : backend::salvage_binary(peeking, options, lost_values);
}

} // namespace

Result<Salvaged> salvage(const FileName& file, const LoadOptions& options, LostValues lost_values) {
    return io::with_source(file, options, [&](ByteSource& source) { return salvage(source, options, lost_values); });
}

Result<Salvaged> salvage(ByteSource& source, const LoadOptions& options, LostValues lost_values) {
    if (const Status usable = core::refuse_struct_options(options); !usable) return usable.error();
    Result<Salvaged> salvaged = salvage_by_form(source, options, lost_values);
    if (source.name().empty()) return salvaged;
    if (!salvaged) return salvaged.error().with_file(source.name());
    detail::Access::scope(salvaged->block).file = source.name();
    return salvaged;
}

} // namespace cairn
