#include "backend/binary/plane_choice.hpp"

#include <cairn/endian.hpp>

#include "backend/binary/entropy.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace cairn::backend {
namespace {

constexpr std::size_t window_size = 64;
constexpr std::size_t most_windows = largest_histogram / window_size;

/// Calls `visit(start)` for some windows that are spread evenly over `size` bytes. The last ends with them.
template <class Visit>
void for_each_window(std::size_t size, Visit visit) {
    const std::size_t count = std::min(most_windows, size / window_size);
    for (std::size_t window = 1; window <= count; ++window) visit(size * window / count - window_size);
}

struct Sample {
    /// Of one byte.
    std::size_t entropy = 0;
    /// Whether a byte equals the one before it much more often than by chance.
    bool has_runs = false;
};

Sample sample_of(Plane plane) {
    Histogram counts{};
    std::size_t size = 0;
    std::size_t changes = 0;
    for_each_window(plane.size(), [&](std::size_t start) {
        const Plane window = plane.subspan(start, window_size);
        for (const std::uint8_t value : window) ++counts[value];
        for (std::size_t index = 1; index < window_size; ++index)
            changes += window[index] != window[index - 1] ? 1U : 0U;
        size += window_size;
    });
    std::size_t equal_pairs = 0;
    for (const std::size_t count : counts) equal_pairs += count * count;
    const std::size_t changes_by_chance = size - equal_pairs / size;
    return {information_in(counts) / size, changes * 4 < changes_by_chance * 3};
}

/// Whether sequences of `words` times eight bytes come again. It notes one in every `window_size` positions and looks
/// up all positions of a window, so it finds a long repeat at any distance.
bool has_repeats(Plane plane, std::size_t words) {
    constexpr unsigned table_bits = 11;
    constexpr std::size_t fewest_hits = 3;
    const std::size_t length = words * sizeof(std::uint64_t);
    if (plane.size() < length) return false;
    const auto hash_at = [&](std::size_t start) {
        std::uint64_t hash = 1;
        for (std::size_t offset = 0; offset < length; offset += sizeof hash) {
            const std::uint64_t word = load_little<std::uint64_t>(&std::as_bytes(plane)[start + offset]);
            hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
        }
        return hash;
    };
    const auto slot_of = [](std::uint64_t hash) { return static_cast<std::size_t>(hash >> (64 - table_bits)); };
    const auto check_of = [](std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 20U); };

    std::array<std::uint32_t, std::size_t{1} << table_bits> noted{};
    std::size_t next_to_note = 0;
    std::size_t hits = 0;
    for_each_window(plane.size() - length, [&](std::size_t start) {
        for (; next_to_note < start; next_to_note += window_size) {
            const std::uint64_t hash = hash_at(next_to_note);
            noted[slot_of(hash)] = check_of(hash);
        }
        for (std::size_t position = start; position < start + window_size; ++position) {
            const std::uint64_t hash = hash_at(position);
            hits += noted[slot_of(hash)] == check_of(hash) ? 1U : 0U;
        }
    });
    return hits >= fewest_hits;
}

Redundancy redundancy_of(Plane plane, unsigned bits, int level) {
    if (plane.size() < window_size) return Redundancy::none;
    const Sample sample = sample_of(plane);
    // A long stretch of the commonest byte is the only thing that can stand for less than a bit a byte.
    if (sample.has_runs || sample.entropy < one_bit / 2) return Redundancy::repeats;
    // The sequences are long enough not to come again by chance.
    const std::size_t words = (6 * one_bit + sample.entropy - 1) / sample.entropy;
    if (has_repeats(plane, words)) return Redundancy::repeats;

    // Deflate's codes have whole bits, so it gains a little less than the entropy promises.
    const std::size_t percent_worth_deflating = level < 4 ? 80 : 96;
    return sample.entropy * 100 < bits * one_bit * percent_worth_deflating ? Redundancy::skew : Redundancy::none;
}

} // namespace

PlaneForm choose_form(Plane plane, int level) {
    std::uint8_t lowest = 0xFF;
    std::uint8_t highest = 0;
    for (const std::uint8_t value : plane) {
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
    }
    if (lowest >= highest) return {lowest};
    const auto bits = static_cast<unsigned>(std::bit_width(static_cast<unsigned>(highest - lowest)));
    const Redundancy redundancy = redundancy_of(plane, bits, level);
    if (redundancy == Redundancy::none) return {lowest, bits, redundancy};
    // Deflate sees whole bytes, so no value may lie across two. Repeats must also be able to start at any value.
    const bool is_packed = bits == 1 || (redundancy == Redundancy::skew && bits <= 4);
    return is_packed ? PlaneForm{lowest, std::bit_ceil(bits), redundancy} : PlaneForm{0, 8, redundancy};
}

} // namespace cairn::backend
