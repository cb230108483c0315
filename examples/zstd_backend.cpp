// A third backend, made from the public interface alone: a frame, compressed with Zstandard.
#include <cairn/cairn.hpp>

#include <cstdio>
#include <zstd.h>
#include <zstd_errors.h>

namespace {

cairn::Error zstd_error(std::size_t code) {
    // Lack of memory must not pass for damage, which may make a game fall back to an older save.
    const bool lacks_memory = ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation;
    return {lacks_memory ? cairn::ErrorCode::out_of_memory : cairn::ErrorCode::damaged, ZSTD_getErrorName(code)};
}

class ZstdBackend final : public cairn::Backend {
public:
    [[nodiscard]] bool recognises(cairn::Bytes start) const override {
        return start.size() >= 4 && cairn::load_little<std::uint32_t>(start.data()) == ZSTD_MAGICNUMBER;
    }

    cairn::Status write(cairn::View view, cairn::ByteSink& sink, const cairn::SaveOptions& options) const override {
        cairn::MemorySink frame;
        if (cairn::Status framed = cairn::write_frame(view, frame, options.limits); !framed) return framed;
        std::vector<std::byte> packed(ZSTD_compressBound(frame.bytes.size()));
        const std::size_t size =
            ZSTD_compress(packed.data(), packed.size(), frame.bytes.data(), frame.bytes.size(), options.level);
        if (ZSTD_isError(size) != 0) return zstd_error(size);
        return sink.write(cairn::Bytes(packed).first(size));
    }

    /// The frame reader enforces the limits while the bytes arrive, and checks the checksum.
    cairn::Result<cairn::Block> read(cairn::ByteSource& source, const cairn::LoadOptions& options) const override {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
        if (!context) return cairn::Error(cairn::ErrorCode::out_of_memory, "out of memory");
        cairn::FrameReader frames(options.limits, options.memory);
        std::optional<cairn::Block> block;
        std::vector<std::byte> packed(ZSTD_DStreamInSize());
        std::vector<std::byte> plain(ZSTD_DStreamOutSize());
        std::size_t lacking = 1;
        while (true) {
            const cairn::Result<std::size_t> count = source.read(packed);
            if (!count) return count.error();
            if (*count == 0) break;
            for (ZSTD_inBuffer in{packed.data(), *count, 0}; in.pos < in.size;) {
                ZSTD_outBuffer out{plain.data(), plain.size(), 0};
                lacking = ZSTD_decompressStream(context.get(), &out, &in);
                if (ZSTD_isError(lacking) != 0) return zstd_error(lacking);
                if (const cairn::Status fed = frames.feed(cairn::Bytes(plain).first(out.pos)); !fed) return fed.error();
                if (!block) block = frames.next();
                if (frames.next()) return cairn::Error(cairn::ErrorCode::damaged, "holds more than one frame");
            }
        }
        if (lacking != 0 || !block || !frames.finish()) return cairn::Error(cairn::ErrorCode::damaged, "is cut short");
        return std::move(*block);
    }
};

} // namespace

int main() {
    const ZstdBackend zstd;
    const std::map<std::string, std::vector<int>> maps{{"inn", std::vector(100'000, 7)}, {"yard", {1, 2, 3}}};
    cairn::save("maps.zst", maps, {.backend = &zstd}).value();
    cairn::save("maps.data", maps).value();

    // Without `backend_only`, the files from before the game had this backend load too.
    const cairn::LoadOptions any_form{.backend = &zstd, .backend_only = false};
    for (const char* file : {"maps.zst", "maps.data"}) {
        if (cairn::load<std::map<std::string, std::vector<int>>>(file, any_form).value() != maps) return 1;
        std::printf("%s came back whole\n", file);
    }
}
