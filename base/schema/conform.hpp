#pragma once

#include <cairn/schema.hpp>

namespace cairn::schema {

/// Whether it was read from JSON that has a `$as`.
bool has_typed_values(View data);
/// Puts what each `$as` stands for in its place. All else is still read as JSON is.
Result<Block> resolve_typed_values(View json, const Limits& limits, std::pmr::memory_resource* memory);

} // namespace cairn::schema
