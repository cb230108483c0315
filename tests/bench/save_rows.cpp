#include "raw.hpp"
#include "saves.hpp"

#include <cairn/save.hpp>

#include <benchmark/benchmark.h>
#include <lz4.h>
#include <zstd.h>

// Saves beside an untagged serializer with a fast compressor, and one element of them as a message.
namespace bench {

template <>
inline constexpr bool is_copied_whole<Triangle> = true;

namespace {

using cairn::bytes_of;
using cairn::text_of;

constexpr int save_runs = 61;

/// Level 1. It keeps its contexts, as its manual recommends.
class Zstandard {
public:
    static constexpr const char* name = "raw, Zstandard 1";

    std::string_view compress(std::string_view plain) {
        file_.resize(std::max(file_.size(), ZSTD_compressBound(plain.size())));
        return {file_.data(),
                ZSTD_compressCCtx(compressor_.get(), file_.data(), file_.size(), plain.data(), plain.size(), 1)};
    }
    static std::size_t size_of(std::string_view file) { return ZSTD_getFrameContentSize(file.data(), file.size()); }
    bool expand(std::string_view file, std::span<char> plain) {
        return ZSTD_decompressDCtx(expander_.get(), plain.data(), plain.size(), file.data(), file.size()) ==
               plain.size();
    }

private:
    std::shared_ptr<ZSTD_CCtx> compressor_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::shared_ptr<ZSTD_DCtx> expander_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::string file_;
};

/// One block, after its size.
class Lz4 {
public:
    static constexpr const char* name = "raw, LZ4";

    std::string_view compress(std::string_view plain) {
        const int size = static_cast<int>(plain.size());
        const int room = LZ4_compressBound(size);
        file_.resize(std::max(file_.size(), sizeof size + static_cast<std::size_t>(room)));
        std::memcpy(file_.data(), &size, sizeof size);
        const int written = LZ4_compress_default(plain.data(), &file_[sizeof size], size, room);
        return {file_.data(), sizeof size + static_cast<std::size_t>(written)};
    }
    static std::size_t size_of(std::string_view file) {
        return cairn::load_little<std::uint32_t>(bytes_of(file).data());
    }
    static bool expand(std::string_view file, std::span<char> plain) {
        const std::string_view block = file.substr(sizeof(int));
        const int size = static_cast<int>(plain.size());
        return LZ4_decompress_safe(block.data(), plain.data(), static_cast<int>(block.size()), size) == size;
    }

private:
    std::string file_;
};

template <class Compressor, class T>
void add_compressed_peer(const std::string& workload, const T& (*input)()) {
    const auto compressor = std::make_shared<Compressor>();
    const auto save = [compressor, buffer = std::make_shared<std::string>()](const T& value) {
        return compressor->compress(raw_encode(value, *buffer));
    };
    round_trip(workload + "/compressed ", Compressor::name, save_runs, input, save, [=](std::string_view file) {
        const std::size_t size = Compressor::size_of(file);
        const auto plain = std::make_unique_for_overwrite<char[]>(size);
        require(compressor->expand(file, {plain.get(), size}));
        return raw_decode<T>({plain.get(), size});
    });
}

template <class T>
[[gnu::noinline]] std::string_view cairn_encode(const T& value, cairn::Writer& writer) {
    return text_of(cairn::encode(value, writer).value().bytes());
}

template <class T>
[[gnu::noinline]] T cairn_decode(std::string_view bytes) {
    return cairn::decode<T>(cairn::View::from_bytes(bytes_of(bytes)).value()).value();
}

template <class T>
void add_save(const std::string& workload, const T& (*input)()) {
    const auto writer = std::make_shared<cairn::Writer>();
    const auto buffer = std::make_shared<std::string>();
    const auto encode = [=](const T& value) { return cairn_encode(value, *writer); };
    const auto encode_raw = [=](const T& value) { return raw_encode(value, *buffer); };
    round_trip(workload + '/', "Cairn", 41, input, encode, cairn_decode<T>);
    round_trip(workload + '/', "raw", 41, input, encode_raw, raw_decode<T>);

    const auto save = [writer, file = std::make_shared<cairn::MemorySink>()](const T& value) {
        file->bytes.clear();
        cairn::save(*file, cairn::encode(value, *writer).value(), {.threads = 1}).value();
        return text_of(file->bytes);
    };
    round_trip(workload + "/compressed ", "Cairn", save_runs, input, save, [](std::string_view file) {
        cairn::MemorySource source(bytes_of(file));
        return cairn::load<T>(source, {.threads = 1}).value();
    });
    add_compressed_peer<Zstandard>(workload, input);
    add_compressed_peer<Lz4>(workload, input);
}

/// One time is too short to measure, so each row does it a thousand times.
template <class Buffer>
void add_one_roster(const std::string& contender, std::string_view (*encode)(const Roster&, Buffer&),
                    Roster (*decode)(std::string_view)) {
    const auto repeat = [](auto work) {
        for (std::size_t left = scaled(1000); left > 1; --left) benchmark::DoNotOptimize(work());
        return work();
    };
    round_trip(
        "one roster/", contender, 41, one_roster,
        [=, buffer = std::make_shared<Buffer>()](const Roster& value) {
            return repeat([&] { return encode(value, *buffer); });
        },
        [=](std::string_view bytes) { return repeat([&] { return decode(bytes); }); });
}

} // namespace

void add_save_rows() {
    add_save("rosters", rosters);
    add_save("battles", battles);
    add_save("journal", journal);
    add_save("mesh", mesh);
    add_one_roster<cairn::Writer>("Cairn", cairn_encode<Roster>, cairn_decode<Roster>);
    add_one_roster<std::string>("raw", raw_encode<Roster>, raw_decode<Roster>);
}

} // namespace bench
