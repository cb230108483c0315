#pragma once

#include <cairn/detail/reflect/shapes.hpp>

#include <bit>
#include <random>
#include <sstream>

// Lets the engines of <random> be saved, as an array of u_int64 that any standard library can go on from.
namespace cairn::detail {

using EngineNumbers = std::vector<std::uint64_t>;

/// Turns the numbers of an engine's text, which differ between libraries, into the stored ones, or back. Each function
/// takes the next part of the engine off the input.
class CAIRN_API EngineConverter {
public:
    /// A Mersenne twister's parameters, by the standard's letters.
    struct Twister {
        std::size_t w, n, m, r;
        std::uint64_t a;
    };
    enum class Direction : std::uint8_t { to_stored, to_text };

    /// `has_positions` says that the text gives a ring of numbers as it lies, followed by the position in it.
    EngineConverter(EngineNumbers input, Direction direction, bool has_positions);

    void numbers(std::size_t count, std::uint64_t least, std::uint64_t most);
    void twister(const Twister& engine);
    void subtract_with_carry(std::size_t w, std::size_t r);

    Result<EngineNumbers> finish();

    static EngineNumbers parse(const std::string& text);
    static std::string print(const EngineNumbers& numbers);
    static Error not_a_state();

private:
    EngineNumbers take(std::size_t count, std::uint64_t least, std::uint64_t most);
    void add(const EngineNumbers& numbers);

    EngineNumbers input_;
    EngineNumbers output_;
    std::size_t taken_ = 0;
    Direction direction_;
    bool has_positions_;
    bool is_valid_ = true;
};

template <class UInt, UInt A, UInt C, UInt M>
void convert_engine(EngineConverter& converter, Tag<std::linear_congruential_engine<UInt, A, C, M>> /*engine*/) {
    converter.numbers(1, C == 0 ? 1 : 0, static_cast<UInt>(M - 1U));
}

template <class UInt, std::size_t W, std::size_t N, std::size_t M, std::size_t R, UInt A, std::size_t U, UInt D,
          std::size_t S, UInt B, std::size_t T, UInt C, std::size_t L, UInt F>
void convert_engine(EngineConverter& converter,
                    Tag<std::mersenne_twister_engine<UInt, W, N, M, R, A, U, D, S, B, T, C, L, F>> /*engine*/) {
    static_assert((A >> (W - 1)) == 1 && 2 <= M && M < N && R < W,
                  "This twister can't be run backwards. Give it a cairn::Adapter.");
    converter.twister({W, N, M, R, A});
}

template <class UInt, std::size_t W, std::size_t S, std::size_t R>
void convert_engine(EngineConverter& converter, Tag<std::subtract_with_carry_engine<UInt, W, S, R>> /*engine*/) {
    converter.subtract_with_carry(W, R);
}

template <class Base, std::size_t P, std::size_t R>
void convert_engine(EngineConverter& converter, Tag<std::discard_block_engine<Base, P, R>> /*engine*/) {
    convert_engine(converter, Tag<Base>{});
    converter.numbers(1, 0, R);
}

template <class Base, std::size_t W, class UInt>
void convert_engine(EngineConverter& converter, Tag<std::independent_bits_engine<Base, W, UInt>> /*engine*/) {
    convert_engine(converter, Tag<Base>{});
}

template <class Base, std::size_t K>
void convert_engine(EngineConverter& converter, Tag<std::shuffle_order_engine<Base, K>> /*engine*/) {
    convert_engine(converter, Tag<Base>{});
    converter.numbers(K + 1, (Base::min)(), (Base::max)());
}

template <class Engine>
    requires requires(EngineConverter& converter) { convert_engine(converter, Tag<Engine>{}); }
struct StandardAdapter<Engine> {
    static constexpr bool is_repeatable = false;
    static constexpr int output_bits = static_cast<int>(std::bit_width(std::uint64_t{(Engine::max)()}));

    static std::size_t stored_count() { return to_stored(Engine()).value_or(EngineNumbers()).size(); }

    static Result<EngineNumbers> to_stored(const Engine& engine) {
        return convert(numbers_in(engine), EngineConverter::Direction::to_stored);
    }

    static Result<void> from_stored(EngineNumbers stored, Engine& engine) {
        const Result<EngineNumbers> numbers = convert(std::move(stored), EngineConverter::Direction::to_text);
        if (!numbers) return numbers.error();
        std::istringstream text(EngineConverter::print(*numbers));
        text.imbue(std::locale::classic());
        text >> engine;
        return text.fail() ? EngineConverter::not_a_state() : Result<void>();
    }

private:
    template <class Any>
    static EngineNumbers numbers_in(const Any& engine) {
        std::ostringstream text;
        text.imbue(std::locale::classic());
        text << engine;
        return EngineConverter::parse(text.str());
    }

    static Result<EngineNumbers> convert(EngineNumbers input, EngineConverter::Direction direction) {
        const bool has_positions = numbers_in(std::ranlux24_base()).size() > std::ranlux24_base::long_lag + 1;
        EngineConverter converter(std::move(input), direction, has_positions);
        convert_engine(converter, Tag<Engine>{});
        return converter.finish();
    }
};

} // namespace cairn::detail
