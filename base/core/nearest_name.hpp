#pragma once

#include <cstdint>
#include <string_view>

namespace cairn::core {

/// Finds the name that a typo most likely stands for. It borrows the names.
class NearestName {
public:
    /// A longer name allows more edits, up to `most_edits`.
    explicit NearestName(std::string_view typed, std::size_t most_edits = SIZE_MAX);

    void offer(std::string_view name);
    /// Empty if none is near enough.
    [[nodiscard]] std::string_view name() const { return name_; }

private:
    std::string_view typed_;
    std::string_view name_;
    /// A name must be nearer than this.
    std::size_t distance_;
};

/// Whether the names differ only in letter case and in one edit, or in two if the longer has at least five bytes.
/// An edit adds, drops or replaces a byte, or swaps two. Names of one byte may differ only in case.
bool is_slip(std::string_view typed, std::string_view name);

} // namespace cairn::core
