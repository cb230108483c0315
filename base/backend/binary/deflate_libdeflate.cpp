#include "backend/binary/deflate.hpp"

#include <cairn/endian.hpp>

#include "backend/binary/zlib_stream.hpp"
#include "core/scope_exit.hpp"

#include <array>
#include <libdeflate.h>

namespace cairn::backend {

struct FreeDeflateState {
    void operator()(libdeflate_compressor* state) const { libdeflate_free_compressor(state); }
    void operator()(libdeflate_decompressor* state) const { libdeflate_free_decompressor(state); }
};

namespace {

/// libdeflate always marks its last block as the end of the data. This takes the mark off, and reaches a byte's edge
/// with an empty stored block. Only inflating tells where that block starts and ends.
/// Returns the new size of the `size` bytes at the start of `output`, or 0 if memory ran out.
std::size_t leave_open(std::span<std::byte> output, std::size_t size) {
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return 0;
    const core::ScopeExit end([&] { inflateEnd(&stream); });
    // The fields of `data_type`; see `inflate` in zlib.h.
    constexpr int unused_bits = 63;
    constexpr int is_in_last_block = 64;
    constexpr int is_between_blocks = 128;

    std::array<std::byte, 16384> discarded{};
    Bytes input = output.first(size);
    std::size_t start_bit = 0;
    std::size_t end_bit = 0;
    for (bool has_ended = false; !has_ended;) {
        std::span<std::byte> room = discarded;
        if (run_zlib(inflate, stream, Z_BLOCK, input, room) != Z_OK) return 0;
        if ((stream.data_type & is_between_blocks) == 0) continue;
        start_bit = end_bit;
        end_bit = (size - input.size()) * 8 - static_cast<std::size_t>(stream.data_type & unused_bits);
        has_ended = (stream.data_type & is_in_last_block) != 0;
    }
    output[start_bit / 8] &= ~(std::byte{1} << start_bit % 8);

    // The stored block has three zero bits, zeros up to the edge, and then a length of 0 and its complement.
    const std::size_t length_at = (end_bit + 3 + 7) / 8;
    output[end_bit / 8] &= ~(std::byte{0xFF} << end_bit % 8);
    std::fill(&output[end_bit / 8 + 1], &output[length_at], std::byte{0});
    store_little<std::uint32_t>(&output[length_at], 0xFFFF0000);
    return length_at + 4;
}

} // namespace

struct Deflater::State {
    std::array<std::unique_ptr<libdeflate_compressor, FreeDeflateState>, 10> by_level;
};

Deflater::Deflater() : state_(std::make_unique<State>()) {}
Deflater::Deflater(Deflater&& other) noexcept = default;
Deflater::~Deflater() = default;

std::size_t Deflater::deflate(const Section& section, bool is_last, std::span<std::byte> output) {
    auto& compressor = state_->by_level[static_cast<std::size_t>(section.level)];
    if (!compressor) compressor.reset(libdeflate_alloc_compressor(section.level));
    if (!compressor) return 0;
    const std::size_t size = libdeflate_deflate_compress(compressor.get(), section.bytes.data(), section.bytes.size(),
                                                         output.data(), output.size());
    return is_last || size == 0 ? size : leave_open(output, size);
}

bool inflate_member(Bytes member, std::span<std::byte> output) {
    const std::unique_ptr<libdeflate_decompressor, FreeDeflateState> state(libdeflate_alloc_decompressor());
    if (!state) return false;
    std::size_t used = 0;
    // With no place for the output's size, libdeflate fails unless it fills all of it.
    const libdeflate_result result = libdeflate_gzip_decompress_ex(state.get(), member.data(), member.size(),
                                                                   output.data(), output.size(), &used, nullptr);
    return result == LIBDEFLATE_SUCCESS && used == member.size();
}

std::uint32_t crc32_of(Bytes bytes, std::uint32_t before) {
    if (bytes.empty()) return before; // libdeflate takes a null pointer as a request for the starting value.
    return libdeflate_crc32(before, bytes.data(), bytes.size());
}

} // namespace cairn::backend
