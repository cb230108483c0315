#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/schema.hpp>

namespace cairn {

/// Writes the JSON that `save` does, but for tools such as `jq`: an id that repeats becomes `id#1`, `id#2` and so on.
CAIRN_API Result<void> write_json(View view, ByteSink& sink, const Limits& limits = {});
/// The same for one value, which may be a bare one.
CAIRN_API Result<void> write_json(const Record& record, ByteSink& sink, const Limits& limits = {});

/// Writes a JSON Schema of draft 7, with which editors complete and check the JSON files of `schema`.
CAIRN_API Result<void> write_json_schema(const Schema& schema, ByteSink& sink);

} // namespace cairn
