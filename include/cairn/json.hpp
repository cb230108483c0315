#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/view.hpp>

namespace cairn {

/// Writes JSON for tools such as `jq`. It doesn't keep the types of numbers, so it can't be loaded again.
CAIRN_API Status write_json(View view, ByteSink& sink, const Limits& limits = {});
/// The same for one value, which may be a bare one.
CAIRN_API Status write_json(const Record& record, ByteSink& sink, const Limits& limits = {});

} // namespace cairn
