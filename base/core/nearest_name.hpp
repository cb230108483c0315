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

} // namespace cairn::core
