#pragma once

#include <cairn/schema.hpp>

#include "schema/model.hpp"

namespace cairn::schema {

/// As `Schema::conform`. With a null `root` it only puts JSON's typed values in their places.
Result<Block> conform(View data, const StoredType* root, const ConformOptions& options);

} // namespace cairn::schema
