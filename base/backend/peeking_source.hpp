#pragma once

#include "backend/encoding.hpp"
#include "core/byte_stream.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace cairn::backend {

/// Shows the first bytes of a source, and then gives them again, since a pipe can't be rewound.
class PeekingSource final : public ByteSource {
public:
    explicit PeekingSource(ByteSource& source) : source_(source) {}
    PeekingSource(const PeekingSource&) = delete;
    PeekingSource& operator=(const PeekingSource&) = delete;

    /// At least 64 bytes, unless the data is shorter, and more if that many are blank. Call it once, before any `read`.
    Result<Bytes> peek() {
        constexpr std::size_t most = std::size_t{1} << 20U;
        constexpr std::size_t usual = 64;
        if (const Status filled = fill(usual_start_); !filled) return filled.error();
        if (const Bytes start = unread_.first(std::min(usual, unread_.size())); !is_blank_start(text_of(start)))
            return start;
        while (!has_ended_ && unread_.size() < most && is_blank_start(text_of(unread_))) {
            std::vector<std::byte> longer(unread_.size() * 4);
            std::ranges::copy(unread_, longer.begin());
            if (const Status filled = fill(longer); !filled) return filled.error();
            long_start_ = std::move(longer); // The bytes stay where they are.
        }
        return unread_;
    }

    Result<std::size_t> read(std::span<std::byte> into) override {
        if (unread_.empty()) return has_ended_ ? std::size_t{0} : source_.read(into);
        const std::size_t count = std::min(into.size(), unread_.size());
        std::copy_n(unread_.begin(), count, into.begin());
        unread_ = unread_.subspan(count);
        return count;
    }
    bool rewind() override {
        if (!source_.rewind()) return false;
        unread_ = {};
        has_ended_ = false;
        return true;
    }

    [[nodiscard]] std::string name() const override { return source_.name(); }

private:
    /// Reads into the rest of `storage`, which starts with the bytes that have been peeked at so far.
    Status fill(std::span<std::byte> storage) {
        const Result<std::size_t> count = core::read_fully(source_, storage.subspan(unread_.size()));
        if (!count) return count.error();
        unread_ = storage.first(unread_.size() + *count);
        has_ended_ = unread_.size() < storage.size();
        return {};
    }

    ByteSource& source_;
    /// It holds more than is shown, which spares a small file a call to the system.
    std::array<std::byte, 4096> usual_start_{};
    std::vector<std::byte> long_start_;
    Bytes unread_;
    bool has_ended_ = false;
};

} // namespace cairn::backend
