// A backend that seals saves with libsodium: nobody can read or change one without the key.
#include <cairn/cairn.hpp>

#include <cstdio>
#include <sodium.h>

namespace {

using Key = std::array<unsigned char, crypto_secretbox_KEYBYTES>;

unsigned char* raw(std::byte* bytes) { return reinterpret_cast<unsigned char*>(bytes); }

/// A file is a mark, a random nonce, a tag, and Cairn's own binary file, encrypted.
class SealedBackend final : public cairn::Backend {
public:
    explicit SealedBackend(const Key& key) : key_(key) {}

    [[nodiscard]] bool recognises(cairn::Bytes start) const override { return cairn::text_of(start).starts_with(mark); }

    /// It compresses first, as encrypted bytes don't compress.
    cairn::Status write(cairn::View view, cairn::ByteSink& sink, const cairn::SaveOptions& options) const override {
        cairn::MemorySink file;
        file.bytes.resize(content_at);
        std::ranges::copy(cairn::bytes_of(mark), file.bytes.begin());
        if (cairn::Status packed = cairn::BinaryBackend().write(view, file, options); !packed) return packed;

        unsigned char* start = raw(file.bytes.data());
        randombytes_buf(start + nonce_at, crypto_secretbox_NONCEBYTES);
        crypto_secretbox_detached(start + content_at, start + tag_at, start + content_at,
                                  file.bytes.size() - content_at, start + nonce_at, key_.data());
        return sink.write(file.bytes);
    }

    /// Nothing is parsed before the tag has proved it.
    cairn::Result<cairn::Block> read(cairn::ByteSource& source, const cairn::LoadOptions& options) const override {
        cairn::Result<std::vector<std::byte>> file = read_all(source, options.limits);
        if (!file) return file.error();
        if (file->size() < content_at) return cairn::Error(cairn::ErrorCode::damaged, "is cut short");

        unsigned char* start = raw(file->data());
        if (crypto_secretbox_open_detached(start + content_at, start + content_at, start + tag_at,
                                           file->size() - content_at, start + nonce_at, key_.data()) != 0) {
            return cairn::Error(cairn::ErrorCode::checksum, "was edited or damaged, or sealed with another key");
        }
        cairn::MemorySource content(cairn::Bytes(*file).subspan(content_at));
        return cairn::BinaryBackend().read(content, options);
    }

private:
    static constexpr std::string_view mark = "SEALED\1";
    static constexpr std::size_t nonce_at = mark.size();
    static constexpr std::size_t tag_at = nonce_at + crypto_secretbox_NONCEBYTES;
    static constexpr std::size_t content_at = tag_at + crypto_secretbox_MACBYTES;

    static cairn::Result<std::vector<std::byte>> read_all(cairn::ByteSource& source, const cairn::Limits& limits) {
        std::vector<std::byte> file;
        std::vector<std::byte> piece(65536);
        // Data that doesn't compress grows a little.
        while (file.size() / 2 <= limits.stream_bytes + piece.size()) {
            const cairn::Result<std::size_t> count = source.read(piece);
            if (!count) return count.error();
            if (*count == 0) return file;
            file.insert(file.end(), piece.data(), piece.data() + *count);
        }
        return cairn::Error(cairn::ErrorCode::limit, "is too large for Limits::stream_bytes");
    }

    Key key_;
};

struct Purse {
    int gold = 0;
};
CAIRN_ALL_FIELDS(Purse, gold);

bool is_refused(const char* what, const cairn::Result<Purse>& loaded) {
    std::printf("%s: %s\n", what, loaded ? "accepted" : loaded.error().message().c_str());
    return !loaded;
}

} // namespace

int main() {
    if (sodium_init() < 0) return 1;
    // A real game keeps its key, for example in the player's account. One inside the program stops only casual edits.
    Key key{};
    crypto_secretbox_keygen(key.data());
    const SealedBackend sealed(key);
    // A load that names the backend refuses a plain file in the place of a sealed one.
    const cairn::LoadOptions sealed_only{.backend = &sealed};

    cairn::save("purse.sealed", Purse{120}, {.backend = &sealed}).value();
    const int gold = cairn::load<Purse>("purse.sealed", sealed_only).value().gold;
    std::printf("a sealed file: %d gold\n", gold);

    cairn::MemorySink edited;
    cairn::save(edited, Purse{120}, {.backend = &sealed}).value();
    edited.bytes.back() ^= std::byte{1};
    cairn::MemorySource source(edited.bytes, "purse.edited");
    const bool refuses_edits = is_refused("an edited file", cairn::load<Purse>(source, sealed_only));

    cairn::save("purse.plain", Purse{999'999}).value();
    const bool refuses_plain = is_refused("a plain file", cairn::load<Purse>("purse.plain", sealed_only));
    return gold == 120 && refuses_edits && refuses_plain ? 0 : 1;
}
