#pragma once

#include <cairn/cairn.hpp>

#include <limits>

// Columns that call for each filter. The files in 1.1.0/ depend on this, so only add to it.
namespace released {

struct Reading {
    std::uint32_t id = 0;
    std::int16_t offset = 0;
    double level = 0;
    std::uint64_t owner = 0;
    bool is_on = false;
    std::string place{};
    std::optional<float> weight{};
    std::vector<std::uint8_t> marks{};

    bool operator==(const Reading&) const = default;
};
CAIRN_FIELDS(Reading, id, offset, level, owner, is_on, place, weight, marks);

struct Numbers {
    std::string title{};
    std::vector<Reading> readings{};
    std::int32_t total = 0;

    bool operator==(const Numbers&) const = default;
};
CAIRN_FIELDS(Numbers, title, readings, total);

/// The length of the array in packed.data.
inline constexpr std::uint32_t numbers_length = 9000;

/// `noise(index)` decides all that varies.
template <class Noise>
Numbers make_numbers(std::uint32_t length, Noise noise) {
    Numbers numbers{"readings", {}, -7};
    for (std::uint32_t index = 0; index < length; ++index) {
        const std::uint32_t bits = noise(index);
        Reading& reading = numbers.readings.emplace_back();
        reading.id = 4'000'000'000U + index * 3;
        reading.offset = static_cast<std::int16_t>(static_cast<int>(bits % 600) - 300);
        reading.level = bits / 600 % 12 == 0 ? std::numeric_limits<double>::infinity() : bits / 600 % 12 / 8.0 * 1.25e9;
        reading.owner = bits / 7200 % 5 == 0 ? bits * 0x9E3779B97F4A7C15 : ~std::uint64_t{0};
        reading.is_on = bits / 36'000 % 9 == 0;
        reading.place = bits / 324'000 % 2 == 0 ? "inn" : "yard";
        if (bits / 648'000 % 3 != 0) reading.weight = static_cast<float>(bits % 4096) / 16;
        reading.marks.assign(bits / 1'944'000 % 3, static_cast<std::uint8_t>(index / 100));
    }
    return numbers;
}

inline Numbers numbers(std::uint32_t length) {
    return make_numbers(length, [](std::uint32_t index) {
        const std::uint64_t mixed = (index + std::uint64_t{1}) * 0x9E3779B97F4A7C15;
        return static_cast<std::uint32_t>((mixed ^ mixed >> 31U) * 0xD6E8FEB86659FD93 >> 32U);
    });
}

/// The same columns in a far smaller file.
inline Numbers regular_numbers(std::uint32_t length) {
    return make_numbers(length, [](std::uint32_t index) { return index % 8 * 987'654'323U; });
}

} // namespace released
