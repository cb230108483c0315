#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/salvaged.hpp>

namespace cairn::backend {

Result<Salvaged> salvage_binary(ByteSource& source, const LoadOptions& options, LostValues lost_values);
Result<Salvaged> salvage_xml(ByteSource& source, const LoadOptions& options, LostValues lost_values);

/// Whether this damaged binary file has a member that a salvage can start from.
bool has_intact_parts(Bytes file, const LoadOptions& options);

/// The error of a load, with a hint on salvaging if it is about damage.
inline Error suggesting_salvage(const Error& error) {
    if (error.code() != ErrorCode::damaged) return error;
    return error.with_cause(error.cause() + "; cairn::salvage or `cairn salvage` may rescue what is intact");
}

/// `BinaryBackend::read` for a file in memory, without that hint.
Result<Block> open_binary_file(Bytes file, const LoadOptions& options);

/// The error for data whose start no backend recognises: a binary file that is damaged there, or another program's.
Error refuse_unknown_form(ByteSource& source, const LoadOptions& options);

} // namespace cairn::backend
