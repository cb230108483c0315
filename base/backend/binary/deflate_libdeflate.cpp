#include "backend/binary/deflate.hpp"

#include <libdeflate.h>
#include <memory>

namespace cairn::backend {
namespace {

struct Free {
    void operator()(libdeflate_compressor* state) const { libdeflate_free_compressor(state); }
    void operator()(libdeflate_decompressor* state) const { libdeflate_free_decompressor(state); }
};

} // namespace

std::size_t deflate_piece(Bytes input, std::span<std::byte> output, int level) {
    const std::unique_ptr<libdeflate_compressor, Free> state(libdeflate_alloc_compressor(level));
    if (!state) return 0;
    const std::byte nothing{};
    return libdeflate_deflate_compress(state.get(), input.empty() ? &nothing : input.data(), input.size(),
                                       output.data(), output.size());
}

bool inflate_member(Bytes member, std::span<std::byte> output) {
    const std::unique_ptr<libdeflate_decompressor, Free> state(libdeflate_alloc_decompressor());
    std::size_t used = 0;
    return state &&
           libdeflate_gzip_decompress_ex(state.get(), member.data(), member.size(), output.data(), output.size(), &used,
                                         nullptr) == LIBDEFLATE_SUCCESS &&
           used == member.size();
}

std::uint32_t crc32_of(Bytes bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

} // namespace cairn::backend
