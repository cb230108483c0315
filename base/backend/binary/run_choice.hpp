#pragma once

#include <cairn/endian.hpp>
#include <cairn/text.hpp>

#include "backend/binary/part_format.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>

// How a run of values is filtered. No choice here changes what is read back.
namespace cairn::backend {

/// Little-endian values at any alignment. Those of every type are taken as unsigned.
template <std::unsigned_integral T>
struct Values {
    const std::byte* bytes;
    std::size_t count;

    T operator[](std::size_t index) const { return load_little<T>(bytes + index * sizeof(T)); }
};

/// The step from one value to the next, folded so that a small one in either direction is a small number.
template <class T>
T zigzag_difference(T from, T to) {
    const auto step = static_cast<T>(to - from);
    const auto sign = static_cast<T>(T{0} - static_cast<T>(step >> (8 * sizeof(T) - 1)));
    return static_cast<T>(static_cast<T>(step << 1U) ^ sign);
}

template <class T>
unsigned bits_of(T number) {
    return static_cast<unsigned>(std::bit_width(number));
}

/// What some of a run's values say about all of them. Every host takes the same ones.
template <class T>
class RunSample {
public:
    /// There are at least two values.
    explicit RunSample(Values<T> values) : size_(std::clamp<std::size_t>(values.count / 16, 32, largest)) {
        size_ = std::min(size_, values.count - 1);
        const std::size_t stride = (values.count - 1) / size_;
        std::uint32_t random = 1;
        for (std::size_t index = 0; index < size_; ++index) {
            random = random * 1664525 + 1013904223; // A fixed stride alone would be fooled by periodic data.
            const std::size_t position = (values.count - 1) * index / size_ + (random >> 16U) % stride;
            sorted_[index] = values[position];
            add_step(zigzag_difference(values[position], values[position + 1]));
            if (index != 0) far_bits_ += bits_of(zigzag_difference(sorted_[index - 1], sorted_[index]));
        }
        std::ranges::sort(std::span(sorted_).first(size_));
        count_equal_values();
    }

    /// The value that fills over a third of the run, if any.
    [[nodiscard]] std::optional<T> common_value() const {
        return most_often_ * 3 > size_ ? std::optional(commonest_) : std::nullopt;
    }

    /// An estimate, where values come again often enough for one.
    [[nodiscard]] std::optional<std::size_t> distinct_values() const {
        if (equal_pairs_ < 4) return std::nullopt;
        return std::max(distinct_, size_ * (size_ - 1) / 2 / equal_pairs_);
    }

    /// About how many bits it takes to tell the values apart as they are.
    [[nodiscard]] unsigned varying_bits() const {
        T varying = 0;
        for (const T value : std::span(sorted_).first(size_)) varying |= static_cast<T>(value ^ sorted_[0]);
        return static_cast<unsigned>(std::popcount(varying));
    }

    /// The mean width of the differences. Those of 0 don't count, as equal neighbours deflate well in any case.
    [[nodiscard]] unsigned difference_bits() const {
        return static_cast<unsigned>(steps_ != 0 ? step_bits_ / steps_ : 8 * sizeof(T));
    }

    /// Whether neighbours differ by clearly less than values that lie far apart do. Random values never do.
    [[nodiscard]] bool has_near_neighbours() const { return step_bits_ + size_ / 2 < far_bits_; }

private:
    static constexpr std::size_t largest = 256;

    void add_step(T difference) {
        step_bits_ += bits_of(difference);
        if (difference != 0) ++steps_;
    }

    void count_equal_values() {
        std::size_t times = 0;
        for (std::size_t index = 0; index < size_; ++index) {
            if (index == 0 || sorted_[index] != sorted_[index - 1]) {
                times = 0;
                ++distinct_;
            }
            equal_pairs_ += times;
            ++times;
            if (times <= most_often_) continue;
            most_often_ = times;
            commonest_ = sorted_[index];
        }
    }

    std::array<T, largest> sorted_{};
    std::size_t size_;
    std::size_t steps_ = 0;
    std::size_t step_bits_ = 0;
    std::size_t far_bits_ = 0;
    std::size_t distinct_ = 0;
    std::size_t equal_pairs_ = 0;
    std::size_t most_often_ = 0;
    T commonest_ = 0;
};

/// The transform that promises the narrowest result. `offset_bits` is the width that subtracting the minimum leaves.
template <class T>
Transform choose_transform(const RunSample<T>& sample, std::size_t count, unsigned offset_bits) {
    // The other two are slower, and differences hide repeats, so they must gain a few bits.
    constexpr unsigned margin = 3;
    const std::size_t distinct = sample.distinct_values().value_or(longest_run);
    const unsigned code_bits = bits_of(distinct - 1) + static_cast<unsigned>(distinct * 8 * sizeof(T) / count);
    const bool do_codes_gain = distinct <= largest_code_table && code_bits + margin <= offset_bits;
    const unsigned bits_to_beat = do_codes_gain ? code_bits : offset_bits;
    if (sample.difference_bits() + margin <= bits_to_beat && sample.has_near_neighbours()) return Transform::difference;
    return do_codes_gain ? Transform::codes : Transform::offset;
}

} // namespace cairn::backend
