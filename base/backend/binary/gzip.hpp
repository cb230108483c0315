#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/detail/buffer.hpp>
#include <cairn/options.hpp>

#include "stream/deflate/deflate.hpp"

#include <algorithm>

namespace cairn::backend {

/// How much of a frame each member that we write holds.
inline constexpr std::size_t member_content = std::size_t{1} << 20;
/// Our members start with this: deflate, no name, no time, unknown system, and a `CZ` subfield of four bytes.
/// Those follow, and give the member's whole size.
inline constexpr std::string_view member_start{"\x1F\x8B\x08\x04\0\0\0\0\0\xFF\x08\0CZ\x04\0", 16};
inline constexpr std::size_t member_header = member_start.size() + 4;
/// The CRC-32 and the size of the content.
inline constexpr std::size_t member_trailer = 8;
/// What comes before the bytes of a stored deflate block.
inline constexpr std::size_t stored_block_header = 5;
inline constexpr std::size_t largest_stored_block = 0xFFFF;

inline bool is_gzip(Bytes start) { return text_of(start).starts_with("\x1F\x8B"); }

/// Fails unless it is from 0 to 9.
Status check_level(int level);

/// How much of a stream deflate searches for repeats.
struct SearchedBytes {
    std::uint64_t plain = 0;
    std::uint64_t planes = 0;
};

/// Where there is little to search, more effort than `level` asks adds little to a save's time. Plain bytes hold the
/// many short matches that make a thorough search slow, so planes count half.
constexpr int level_for(int level, SearchedBytes searched, std::uint64_t stream_size) {
    if (level == 0 || searched.plain + searched.planes / 2 > 256 << 10U) return level;
    if (searched.plain <= std::max<std::uint64_t>(64 << 10U, stream_size / 3)) return std::max(level, 6);
    return searched.plain <= 128 << 10U ? std::max(level, 2) : level;
}

/// Bytes of a member that are kept out of the search for repeats.
struct Section {
    enum class Coding : std::uint8_t { stored, huffman };

    Bytes bytes{};
    Coding coding = Coding::stored;
};

/// The content of a member: its sections, and then the bytes that are deflated in the usual way.
struct MemberContent {
    std::span<const Section> sections{};
    Bytes deflated{};
    /// From 1 to 9, or 0 to store them as they are.
    int level = 0;
};

/// Makes one thread's gzip members. It takes all its memory when it is made.
class MemberCompressor {
public:
    /// No member will hold more than `largest`.
    MemberCompressor(std::size_t largest, std::pmr::memory_resource* memory);

    /// Compresses one form of the member's content, and keeps it unless an earlier one was smaller.
    void offer(const MemberContent& content);
    /// Of the smallest form so far.
    [[nodiscard]] std::size_t size() const { return best_.size(); }
    /// Exchanges the member for a buffer with as much room. The member is empty if memory ran out.
    void hand_over(detail::Buffer& member);

    static std::size_t room_for(std::size_t largest);

private:
    stream::Deflater deflater_;
    detail::Buffer best_;
    detail::Buffer latest_;
    bool has_failed_ = false;
};

struct MemberPlan {
    std::size_t members = 0;
    std::size_t workers = 0;
    /// No member holds more.
    std::size_t largest = 0;
};

/// Offers the content of a member. Each worker is a thread, so this must allocate nothing from the caller's memory.
using MemberSource = std::function<void(std::size_t member, std::size_t worker, MemberCompressor& compressor)>;

Status write_members(const MemberPlan& plan, const MemberSource& source, ByteSink& sink,
                     std::pmr::memory_resource* memory);

/// Compresses `parts` as if they were one, at `level` rather than that of the options.
Status write_gzip(std::span<const Bytes> parts, int level, ByteSink& sink, const SaveOptions& options);

/// All of `source`, unless it is too long for the compressed form of any stream within the limits.
Result<detail::Buffer> read_binary_file(ByteSource& source, const LoadOptions& options);

/// Whether `member` is exactly one sound gzip member that exactly fills `output`. False too if memory ran out, so
/// only `inflate_in_order` may call data damaged.
inline bool inflate_member(Bytes member, std::span<std::byte> output) {
    return stream::inflate_whole(member, stream::Wrapper::gzip, output) == stream::Inflated::exactly;
}

/// The whole size of the member that `file` starts with, if it has our hint and that is plausible.
std::optional<std::size_t> hinted_size(Bytes file);

/// Appends the content of any gzip data, until it ends or `content` holds `size` bytes.
Status inflate_in_order(Bytes file, std::uint64_t size, detail::Buffer& content);

/// Given the start of the content, says how long all of it may be, or why it is no good.
using SizeCheck = std::function<Result<std::uint64_t>(Bytes)>;

/// Inflates all of `file`. Content that is too long is cut one byte past what `check` allows.
Result<detail::Buffer> inflate_file(Bytes file, const LoadOptions& options, const SizeCheck& check);

} // namespace cairn::backend
