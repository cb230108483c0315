#include "stream/deflate/deflate.hpp"

#include "stream/deflate/zlib_stream.hpp"

namespace cairn::stream {

struct Deflater::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { end(); }

    bool start(int level) {
        if (is_started && level == last_level) return deflateReset(&stream) == Z_OK;
        // Some versions of zlib can't change the level of a stream that was reset.
        end();
        last_level = level;
        constexpr int memory_level = 8;
        is_started = deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY) == Z_OK;
        return is_started;
    }

    void end() {
        if (is_started) deflateEnd(&stream);
        is_started = false;
    }

    z_stream stream{};
    bool is_started = false;
    int last_level = 0;
};

Deflater::Deflater() : state_(std::make_unique<State>()) {}
Deflater::Deflater(Deflater&& other) noexcept = default;
Deflater::~Deflater() = default;

std::size_t Deflater::deflate(Bytes bytes, int level, std::span<std::byte> output) {
    if (!state_->start(level)) return 0;
    const std::size_t room = output.size();
    int result = Z_OK;
    while (result == Z_OK) {
        const int flush = bytes.size() > longest_zlib_step ? Z_NO_FLUSH : Z_FINISH;
        result = run_zlib(::deflate, state_->stream, flush, bytes, output);
    }
    return result == Z_STREAM_END ? room - output.size() : 0;
}

Inflated inflate_whole(Bytes deflated, Wrapper wrapper, std::span<std::byte> output) {
    z_stream stream{};
    if (inflateInit2(&stream, wrapper == Wrapper::gzip ? gzip_window : -MAX_WBITS) != Z_OK)
        return Inflated::out_of_memory;
    int result = Z_OK;
    while (result == Z_OK) result = run_zlib(inflate, stream, Z_NO_FLUSH, deflated, output);
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR) return Inflated::out_of_memory;
    return result == Z_STREAM_END && deflated.empty() && output.empty() ? Inflated::exactly : Inflated::malformed;
}

std::uint32_t crc32_of(Bytes bytes, std::uint32_t before) { return run_checksum(crc32, bytes, before); }

} // namespace cairn::stream
