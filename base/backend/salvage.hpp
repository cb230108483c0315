#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/salvaged.hpp>

namespace cairn::backend {

Result<Salvaged> salvage_binary(ByteSource& source, const LoadOptions& options, LostValues lost_values);
Result<Salvaged> salvage_xml(ByteSource& source, const LoadOptions& options, LostValues lost_values);

/// The error of a load, with a hint on salvaging if it is about the data.
inline Error suggesting_salvage(const Error& error) {
    const ErrorCode code = error.code();
    if (code != ErrorCode::damaged && code != ErrorCode::checksum && code != ErrorCode::out_of_range) return error;
    return error.with_cause(error.cause() + "; cairn::salvage or `cairn salvage` may rescue what is intact");
}

/// `BinaryBackend::read` without that hint.
Result<Block> read_binary(ByteSource& source, const LoadOptions& options);

} // namespace cairn::backend
