#pragma once

#include "support/check.hpp"

#include <random>
#include <set>

namespace test {

/// The same numbers on every platform, which the standard distributions don't promise.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t bound) { return engine_() % bound; }
    bool one_in(std::size_t times) { return below(times) == 0; }
    std::string bytes(std::size_t count);
    /// Often awkward for XML. Never holds a NUL.
    std::string text();

private:
    std::mt19937 engine_;
};

/// A record as plain data, with its own reading of the format to hold the library against.
struct Model {
    std::string id{};
    int type = 12;
    std::string value{};
    std::vector<Model> children{};

    static Model random(Dice& dice);
    static Model of(View records);

    /// The bytes that the format prescribes for this list. Adds the column kinds that it uses to `kinds`.
    [[nodiscard]] std::string stream(std::set<int>& kinds, int format = 2) const;
    [[nodiscard]] Block written() const;
};

/// The same data with the columns of format 1, as an old file loads.
Block in_format_1(const Block& block);

} // namespace test
