#pragma once

#include "backend/encoding.hpp"
#include "core/byte_stream.hpp"

#include <algorithm>
#include <vector>

namespace cairn::backend {

/// Shows the first bytes of a source, and then gives them again, since a pipe can't be rewound.
class PeekingSource final : public ByteSource {
public:
    explicit PeekingSource(ByteSource& source) : source_(source) {}

    /// At least 64 bytes, unless the data is shorter, and more if that many are blank. Call it once, before any `read`.
    Result<Bytes> peek() {
        constexpr std::size_t most = std::size_t{1} << 20U;
        for (std::size_t size = usual_size;; size *= 4) {
            const std::size_t known = start_.size();
            start_.resize(size);
            const Result<std::size_t> count = core::read_fully(source_, std::span(start_).subspan(known));
            if (!count) return count.error();
            start_.resize(known + *count);
            has_ended_ = start_.size() < size;
            unread_ = start_;
            if (has_ended_ || size == most || !start_of_text(text_of(unread_)).empty()) return unread_;
        }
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
    static constexpr std::size_t usual_size = 64;

    ByteSource& source_;
    std::vector<std::byte> start_;
    Bytes unread_;
    bool has_ended_ = false;
};

} // namespace cairn::backend
