#pragma once

#include <cstdint>
#include <span>

namespace cairn::backend {

/// One byte from each of a run's values.
using Plane = std::span<const std::uint8_t>;

/// What deflate could find in some bytes.
enum class Redundancy : std::uint8_t {
    none,
    skew,    ///< Some bytes are far more common than others, in no order.
    repeats, ///< Sequences come again.
};

struct PlaneForm {
    /// Each byte is written less `base`, in `bits` bits. With 0 bits, all are `base`.
    std::uint8_t base = 0;
    unsigned bits = 0;
    Redundancy redundancy = Redundancy::none;
};

/// Judges the redundancy by a sample, with integers only, so that every host chooses the same.
/// A higher compression level leaves less of it unused.
PlaneForm choose_form(Plane plane, int level);

} // namespace cairn::backend
