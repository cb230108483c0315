#pragma once

#include <cairn/detail/function_ref.hpp>
#include <cairn/detail/reflect/state/reporter.hpp>

namespace cairn::detail {

/// Keeps copies of locations. One that starts as the one before it did shares those steps.
class PathTree {
public:
    using Path = std::size_t;

    Path add(const Location& location);
    /// The memory that it has taken since this was last asked.
    std::size_t take_new_bytes();

    /// Calls `use` with the location again. If `positions` are given, they replace those of its steps without an id,
    /// from the innermost outwards.
    Outcome with_location(Path path, std::span<const std::uint32_t> positions,
                          FunctionRef<Outcome(const Location&)> use) const;

private:
    struct Step {
        Path parent;
        std::size_t id_start;
        std::size_t id_size;
        std::size_t index;
    };

    /// `depth` is set to the number of its steps.
    Path add(const Location& location, std::size_t& depth);
    [[nodiscard]] std::string_view id_of(const Step& step) const;

    /// The first is the root.
    std::vector<Step> steps_{Step{}};
    std::string ids_;
    /// The steps of the latest location, from the outermost.
    std::vector<Path> latest_;
    std::size_t counted_bytes_ = 0;
};

} // namespace cairn::detail
