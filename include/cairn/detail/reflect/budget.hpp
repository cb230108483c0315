#pragma once

#include <cairn/view.hpp>

namespace cairn::detail {

/// What one call to `decode` may still spend, under its limits.
class CAIRN_API Budget {
public:
    explicit Budget(const Limits& limits) : memory_left_(limits.memory_bytes), expanded_bytes_(limits.expanded_bytes) {}

    [[nodiscard]] CAIRN_INLINE bool take_memory(std::uint64_t bytes) {
        if (bytes > memory_left_) return false;
        memory_left_ -= bytes;
        return true;
    }

    /// Whether unpacking all of `source` element by element stays within the limit. It is measured only once.
    [[nodiscard]] bool allows_unpacking(const Record& source);

private:
    std::uint64_t memory_left_;
    std::uint64_t expanded_bytes_;
    bool allows_unpacking_ = false;
};

} // namespace cairn::detail
