#pragma once

#include <cairn/schema_of.hpp>

namespace cairn::content {

/// Decodes data that people typed. An unknown id, a short fixed array, and a broken range, key or grid are errors.
Status check_and_decode(View data, detail::LoadedType& type, const detail::RootReader& reader, LoadOptions options);

} // namespace cairn::content
