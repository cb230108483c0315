#pragma once

#include <cairn/block.hpp>

#include <array>

namespace cairn::backend {

inline constexpr std::size_t frame_header = 5;
inline constexpr std::size_t frame_trailer = 4;
inline constexpr std::string_view later_frame_start = "CAIRN";
/// What goes before the usual header in format 2.
inline constexpr std::string_view format_2_prefix = "CAIRN\2";

/// A borrowed stream with its header and its checksum. It has the prefix only where its columns need format 2,
/// which keeps small messages short and lets the classic export be a frame too.
class Frame {
public:
    explicit Frame(Bytes stream);

    [[nodiscard]] std::array<Bytes, 4> parts() const { return {prefix_, header_, stream_, trailer_}; }

private:
    Bytes prefix_;
    std::array<std::byte, frame_header> header_{};
    Bytes stream_;
    std::array<std::byte, frame_trailer> trailer_{};
};

/// Of the frame that begins with `start`, its prefix included.
std::size_t frame_header_size(Bytes start);

/// The size that the frame which begins with `start` claims, header and checksum included.
Result<std::uint64_t> frame_size(Bytes start, const Limits& limits);

Error wrong_checksum(std::uint32_t stored, std::uint32_t actual);

/// Checks that `frame` is exactly one sound frame, and takes its stream.
Result<Block> open_frame(detail::Buffer frame, const LoadOptions& options);

} // namespace cairn::backend
