#pragma once

#include <cairn/byte_stream.hpp>

// Tells whether a text that was read is the one that a writer gives, without keeping either.
namespace cairn::backend {

/// The size and the CRC-32 of a text. It leaves out carriage returns and a byte-order mark, which git and editors add.
class TextDigest {
public:
    void add(Bytes piece);

    bool operator==(const TextDigest& other) const { return size_ == other.size_ && crc_ == other.crc_; }

private:
    std::uint64_t size_ = 0;
    std::uint32_t crc_ = 0;
    std::size_t mark_bytes_ = 0;
};

/// Passes on the bytes of a source, which it borrows.
class DigestSource final : public ByteSource {
public:
    explicit DigestSource(ByteSource& source) : source_(source) {}

    Result<std::size_t> read(std::span<std::byte> into) override;
    [[nodiscard]] std::string name() const override { return source_.name(); }

    TextDigest digest;

private:
    ByteSource& source_;
};

struct DigestSink final : ByteSink {
    Status write(Bytes bytes) override;

    TextDigest digest;
};

} // namespace cairn::backend
