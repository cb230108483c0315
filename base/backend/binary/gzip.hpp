#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/detail/buffer.hpp>
#include <cairn/options.hpp>

#include <array>

namespace cairn::backend {

/// How much each member that we write holds.
inline constexpr std::size_t member_content = std::size_t{1} << 20;
/// Our members start with this: deflate, no name, no time, unknown system, and a `CZ` subfield of four bytes.
/// Those follow, and give the member's whole size.
inline constexpr std::string_view member_start{"\x1F\x8B\x08\x04\0\0\0\0\0\xFF\x08\0CZ\x04\0", 16};
inline constexpr std::size_t member_header = member_start.size() + 4;
/// The CRC-32 and the size of the content.
inline constexpr std::size_t member_trailer = 8;

inline bool is_gzip(Bytes start) { return text_of(start).starts_with("\x1F\x8B"); }

/// Compresses `parts` as if they were one.
Status write_gzip(std::span<const Bytes> parts, ByteSink& sink, const SaveOptions& options);

/// Given the start of the content, says how long all of it may be, or why it is no good.
using SizeCheck = std::function<Result<std::uint64_t>(Bytes)>;

/// Inflates all of `source`. Content that is too long is cut one byte past what `check` allows.
Result<detail::Buffer> read_gzip(ByteSource& source, const LoadOptions& options, const SizeCheck& check);

} // namespace cairn::backend
