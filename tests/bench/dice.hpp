#pragma once

#include <random>

namespace bench {

/// The same numbers on every run, and with every standard library.
class Dice {
public:
    template <class T = std::uint32_t>
    T below(std::size_t bound) {
        return static_cast<T>(engine_() % bound);
    }
    bool one_in(std::size_t times) { return below(times) == 0; }
    float up_to(float bound) { return below<float>(1U << 24U) / 0x1p24F * bound; }
    const auto& one_of(const auto& choices) { return choices[below(std::size(choices))]; }

private:
    std::mt19937 engine_{2024};
};

} // namespace bench
