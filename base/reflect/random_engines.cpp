#include <cairn/random.hpp>

#include <algorithm>

// The standard's text for an engine is its last numbers, oldest first, and that is what is stored. libstdc++ prints
// its ring of numbers as it lies, and then its position in the ring. The position is stored too, and other libraries
// pass over it. It changes no output, but libstdc++'s operator== compares it.
namespace cairn::detail {
namespace {

using Twister = EngineConverter::Twister;

std::uint64_t low_bits(std::size_t count) { return count < 64 ? (std::uint64_t{1} << count) - 1 : ~std::uint64_t{0}; }

/// Moves a window of the twister's numbers on by one.
void step_forward(const Twister& engine, EngineNumbers& x) {
    const std::uint64_t lower = low_bits(engine.r);
    const std::uint64_t y = (x[0] & ~lower) | (x[1] & lower);
    x[0] = x[engine.m] ^ (y >> 1U) ^ ((y & 1U) != 0 ? engine.a : 0);
    std::ranges::rotate(x, x.begin() + 1);
}

/// The `y` that `step_forward` made `newest` from.
std::uint64_t untwist(const Twister& engine, std::uint64_t newest, std::uint64_t middle) {
    const std::uint64_t twisted = newest ^ middle;
    const bool was_odd = (twisted >> (engine.w - 1)) != 0;
    return was_odd ? ((twisted ^ engine.a) << 1U) | 1U : twisted << 1U;
}

void step_back(const Twister& engine, EngineNumbers& x) {
    const std::uint64_t lower = low_bits(engine.r);
    const std::uint64_t upper_from = untwist(engine, x[engine.n - 1], x[engine.m - 1]);
    const std::uint64_t lower_from = untwist(engine, x[engine.n - 2], x[engine.m - 2]);
    x.back() = (upper_from & ~lower) | (lower_from & lower);
    std::ranges::rotate(x, x.end() - 1);
}

} // namespace

EngineConverter::EngineConverter(EngineNumbers input, Direction direction, bool has_positions)
    : input_(std::move(input)), direction_(direction), has_positions_(has_positions) {}

/// Gives `count` numbers within the bounds even where the input doesn't.
EngineNumbers EngineConverter::take(std::size_t count, std::uint64_t least, std::uint64_t most) {
    EngineNumbers numbers(count, least);
    for (std::uint64_t& number : numbers) {
        is_valid_ = is_valid_ && taken_ < input_.size() && least <= input_[taken_] && input_[taken_] <= most;
        if (!is_valid_) break;
        number = input_[taken_];
        ++taken_;
    }
    return numbers;
}

void EngineConverter::add(const EngineNumbers& numbers) {
    output_.insert(output_.end(), numbers.begin(), numbers.end());
}

void EngineConverter::numbers(std::size_t count, std::uint64_t least, std::uint64_t most) {
    add(take(count, least, most));
}

void EngineConverter::twister(const Twister& engine) {
    const bool is_saving = direction_ == Direction::to_stored;
    EngineNumbers window = take(engine.n, 0, low_bits(engine.w));
    const std::uint64_t position = has_positions_ || !is_saving ? take(1, 0, engine.n).front() : engine.n;
    const bool gives_only_zeros =
        (window[0] >> engine.r) == 0 && std::count(window.begin() + 1, window.end(), 0) == std::ssize(window) - 1;
    if (gives_only_zeros) is_valid_ = false;
    // The ring is filled ahead, all at once.
    const auto step = is_saving ? step_back : step_forward;
    for (std::uint64_t ahead = position; has_positions_ && ahead < engine.n; ++ahead) step(engine, window);
    add(window);
    if (has_positions_ || is_saving) add({position});
}

void EngineConverter::subtract_with_carry(std::size_t w, std::size_t r) {
    const bool is_saving = direction_ == Direction::to_stored;
    EngineNumbers window = take(r, 0, low_bits(w));
    const EngineNumbers carry = take(1, 0, 1);
    const std::uint64_t position = has_positions_ || !is_saving ? take(1, 0, r - 1).front() : 0;
    const auto oldest = static_cast<std::ptrdiff_t>(position);
    if (has_positions_) std::ranges::rotate(window, is_saving ? window.begin() + oldest : window.end() - oldest);
    add(window);
    add(carry);
    if (has_positions_ || is_saving) add({position});
}

Result<EngineNumbers> EngineConverter::finish() {
    if (!is_valid_ || taken_ != input_.size()) return not_a_state();
    return std::move(output_);
}

EngineNumbers EngineConverter::parse(const std::string& text) {
    std::istringstream words(text);
    words.imbue(std::locale::classic());
    EngineNumbers numbers;
    for (std::uint64_t number = 0; words >> number;) numbers.push_back(number);
    return numbers;
}

std::string EngineConverter::print(const EngineNumbers& numbers) {
    std::string text;
    for (const std::uint64_t number : numbers) text += std::to_string(number) + ' ';
    return text;
}

Error EngineConverter::not_a_state() {
    return {ErrorCode::out_of_range, "these numbers are no state of this random engine; was another kind saved here?"};
}

} // namespace cairn::detail
