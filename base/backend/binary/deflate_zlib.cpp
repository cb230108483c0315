#include "backend/binary/deflate.hpp"

#include "backend/binary/zlib_stream.hpp"

namespace cairn::backend {

struct Deflater::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { end(); }

    bool start(int level, int strategy) {
        if (is_started && level == last_level && strategy == last_strategy) return deflateReset(&stream) == Z_OK;
        // Some versions of zlib can't change the settings of a stream that was reset.
        end();
        last_level = level;
        last_strategy = strategy;
        constexpr int default_memory_level = 8;
        is_started = deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, default_memory_level, strategy) == Z_OK;
        return is_started;
    }

    void end() {
        if (is_started) deflateEnd(&stream);
        is_started = false;
    }

    z_stream stream{};
    bool is_started = false;
    int last_level = 0;
    int last_strategy = 0;
};

Deflater::Deflater() : state_(std::make_unique<State>()) {}
Deflater::Deflater(Deflater&& other) noexcept = default;
Deflater::~Deflater() = default;

std::size_t Deflater::deflate(const Section& section, bool is_last, std::span<std::byte> output) {
    const int strategy = section.has_repeats ? Z_DEFAULT_STRATEGY : Z_HUFFMAN_ONLY;
    if (!state_->start(section.level, strategy)) return 0;
    const std::size_t room = output.size();
    Bytes input = section.bytes;
    const int result = run_zlib(::deflate, state_->stream, is_last ? Z_FINISH : Z_SYNC_FLUSH, input, output);
    const int success = is_last ? Z_STREAM_END : Z_OK;
    // A flush is complete only if it leaves room.
    if (result != success || output.empty()) return 0;
    return room - output.size();
}

bool inflate_member(Bytes member, std::span<std::byte> output) {
    z_stream stream{};
    if (inflateInit2(&stream, gzip_window) != Z_OK) return false;
    const int result = run_zlib(inflate, stream, Z_FINISH, member, output);
    inflateEnd(&stream);
    return result == Z_STREAM_END && member.empty() && output.empty();
}

std::uint32_t crc32_of(Bytes bytes, std::uint32_t before) {
    if (bytes.empty()) return before; // zlib takes a null pointer as a request for the starting value.
    return static_cast<std::uint32_t>(crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace cairn::backend
