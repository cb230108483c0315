#pragma once

#include <cairn/result.hpp>
#include <cairn/text.hpp>

#include <concepts>
#include <memory>
#include <vector>

namespace cairn {

/// Somewhere bytes go: a file, memory, a socket. Cairn calls it on the caller's thread only.
class CAIRN_API ByteSink {
public:
    virtual ~ByteSink();
    /// Takes all of `bytes`, or fails.
    virtual Result<void> write(Bytes bytes) = 0;
};

/// Somewhere bytes come from. Cairn calls it on the caller's thread only.
class CAIRN_API ByteSource {
public:
    virtual ~ByteSource();
    /// Fills the start of `into` and says how much of it. 0 means the end.
    virtual Result<std::size_t> read(std::span<std::byte> into) = 0;
    /// Goes back to the start if it can, which lets an error in a struct be traced to its line.
    virtual bool rewind() { return false; }
    /// What errors and notices call this source.
    [[nodiscard]] virtual std::string name() const { return {}; }
};

/// Collects what is written to it.
class CAIRN_API MemorySink final : public ByteSink {
public:
    Result<void> write(Bytes more) override;

    std::vector<std::byte> bytes;
};

/// Reads bytes that the caller keeps alive.
class CAIRN_API MemorySource final : public ByteSource {
public:
    explicit MemorySource(Bytes bytes CAIRN_LIFETIMEBOUND, std::string name = {})
        : bytes_(bytes), name_(std::move(name)) {}
    /// A temporary vector is kept alive by the source itself.
    template <std::same_as<std::vector<std::byte>> Vector>
    explicit MemorySource(Vector&& bytes, std::string name = {})
        : owned_(std::make_shared<const Vector>(std::forward<Vector>(bytes))), bytes_(*owned_), name_(std::move(name)) {
    }

    Result<std::size_t> read(std::span<std::byte> into) override;
    bool rewind() override;
    [[nodiscard]] std::string name() const override { return name_; }

private:
    std::shared_ptr<const std::vector<std::byte>> owned_;
    Bytes bytes_;
    std::size_t position_ = 0;
    std::string name_;
};

} // namespace cairn
