#pragma once

#include <cairn/block.hpp>

#include "stream/types.hpp"

// The forms of the Adonthell engine: big-endian blocks, and floats as text.
namespace cairn::stream {

/// The step to `record` in a block of either byte order that is valid up to it.
RecordPath::Step classic_step_to(Bytes block, const Entry& record);

/// Rewrites a valid stream in canonical form.
Result<Block> from_classic(Bytes stream, const LoadOptions& options);

enum class ClassicTarget : std::uint8_t {
    binary,         ///< Floats become text, so the result is no longer canonical.
    xml,            ///< Floats stay.
    xml_with_nulls, ///< Null fields stay too, so that every record keeps its position for its comments.
};

/// The same data in the types that the engine reads.
Result<detail::Buffer> to_classic(View view, ClassicTarget target, const SaveOptions& options);

/// A bool or a number as the engine reads it: like `scalar_text`, but with `-nan`.
std::string classic_text(const Value& value);

} // namespace cairn::stream
