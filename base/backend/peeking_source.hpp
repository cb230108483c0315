#pragma once

#include "core/byte_stream.hpp"

#include <algorithm>
#include <array>

namespace cairn::backend {

/// Shows the first bytes of a source, and then gives them again, since a pipe can't be rewound.
class PeekingSource final : public ByteSource {
public:
    explicit PeekingSource(ByteSource& source) : source_(source) {}

    /// Call it once, before any `read`.
    Result<Bytes> peek() {
        return core::read_fully(source_, start_).transform([&](std::size_t count) {
            has_ended_ = count < start_.size();
            return unread_ = Bytes(start_).first(count);
        });
    }

    Result<std::size_t> read(std::span<std::byte> into) override {
        if (unread_.empty()) return has_ended_ ? std::size_t{0} : source_.read(into);
        const std::size_t count = std::min(into.size(), unread_.size());
        std::copy_n(unread_.begin(), count, into.begin());
        unread_ = unread_.subspan(count);
        return count;
    }
    [[nodiscard]] std::string name() const override { return source_.name(); }

private:
    ByteSource& source_;
    std::array<std::byte, 64> start_{};
    Bytes unread_;
    bool has_ended_ = false;
};

} // namespace cairn::backend
