#pragma once

#include <cairn/schema.hpp>

namespace cairn::schema {

struct StoredType;

/// As `Schema::conform`, but the result doesn't know whether its text was typed, which takes time to find out. With a
/// null `root` it only resolves JSON's typed values.
Result<Block> conform(View data, const StoredType* root, const ConformOptions& options);

/// Whether it was read from JSON that has a `$as`.
bool has_typed_values(View data);
/// Puts what each `$as` stands for in its place. All else is still read as JSON is.
Result<Block> resolve_typed_values(View json, const Limits& limits, std::pmr::memory_resource* memory);

} // namespace cairn::schema
