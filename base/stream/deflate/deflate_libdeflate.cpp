#include "stream/deflate/deflate.hpp"

#include <array>
#include <libdeflate.h>

namespace cairn::stream {

struct FreeDeflateState {
    void operator()(libdeflate_compressor* state) const { libdeflate_free_compressor(state); }
    void operator()(libdeflate_decompressor* state) const { libdeflate_free_decompressor(state); }
};

struct Deflater::State {
    std::array<std::unique_ptr<libdeflate_compressor, FreeDeflateState>, 10> by_level;
};

Deflater::Deflater() : state_(std::make_unique<State>()) {}
Deflater::Deflater(Deflater&& other) noexcept = default;
Deflater::~Deflater() = default;

std::size_t Deflater::deflate(Bytes bytes, int level, std::span<std::byte> output) {
    auto& compressor = state_->by_level[static_cast<std::size_t>(level)];
    if (!compressor) compressor.reset(libdeflate_alloc_compressor(level));
    if (!compressor) return 0;
    return libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), output.data(), output.size());
}

Inflated inflate_whole(Bytes deflated, Wrapper wrapper, std::span<std::byte> output) {
    const std::unique_ptr<libdeflate_decompressor, FreeDeflateState> state(libdeflate_alloc_decompressor());
    if (!state) return Inflated::out_of_memory;
    const auto inflate = wrapper == Wrapper::gzip ? libdeflate_gzip_decompress_ex : libdeflate_deflate_decompress_ex;
    std::size_t used = 0;
    // With no place for the output's size, libdeflate fails unless it fills all of it.
    const libdeflate_result result =
        inflate(state.get(), deflated.data(), deflated.size(), output.data(), output.size(), &used, nullptr);
    return result == LIBDEFLATE_SUCCESS && used == deflated.size() ? Inflated::exactly : Inflated::malformed;
}

std::uint32_t crc32_of(Bytes bytes, std::uint32_t before) {
    if (bytes.empty()) return before; // libdeflate takes a null pointer as a request for the starting value.
    return libdeflate_crc32(before, bytes.data(), bytes.size());
}

} // namespace cairn::stream
