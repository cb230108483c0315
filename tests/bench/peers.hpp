#pragma once

#include "harness.hpp"
#include "workloads.hpp"

#include <cairn/byte_stream.hpp>

#include <streambuf>

namespace bench {

/// Appends to a string that keeps its memory, for peers that write to streams.
class ReusedBuffer final : public std::streambuf {
public:
    void clear() { setp(storage_.data(), storage_.data() + storage_.size()); }
    [[nodiscard]] std::string_view text() const { return {storage_.data(), pptr()}; }

private:
    int_type overflow(int_type c) override;

    std::string storage_;
};

class BorrowedBuffer final : public std::streambuf {
public:
    explicit BorrowedBuffer(std::string_view text) {
        char* start = const_cast<char*>(text.data());
        setg(start, start, start + text.size());
    }
};

template <class T>
using Encoder = std::function<std::string_view(const T&)>;
template <class T>
using Decoder = std::function<T(std::string_view)>;

struct Inflated {
    std::unique_ptr<char[]> bytes;
    std::size_t size;
};

/// At zlib's default level. The result lies in `file`.
std::string_view deflate_with_zlib(std::string_view bytes, cairn::MemorySink& file);
Inflated inflate_with_zlib(std::string_view file);

template <class T>
void add_zlib_rows(const std::string& workload, const std::string& peer, const T& (*input)(), const Encoder<T>& encode,
                   const Decoder<T>& decode) {
    const auto file = std::make_shared<cairn::MemorySink>();
    const auto save = [=](const T& value) { return deflate_with_zlib(encode(value), *file); };
    const auto load = [=](std::string_view bytes) {
        const Inflated plain = inflate_with_zlib(bytes);
        return decode({plain.bytes.get(), plain.size});
    };
    // Times are compared with cereal's only.
    round_trip(workload + "/compressed ", peer + ", zlib 6", peer == "cereal" ? 9 : 3, input, save, load);
}

/// A peer's rows for *world*: bare, with zlib at its default level, and with Cairn's own compressor and level.
void add_world_rows(const std::string& peer, const Encoder<World>& encode, const Decoder<World>& decode);

} // namespace bench
