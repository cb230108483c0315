#include "support/gzip.hpp"
#include "support/random_document.hpp"

#include <bit>
#include <functional>
#include <map>

namespace test::backend_filter {
namespace {

/// Gives the bits of the value at an index. A narrow type takes the low ones.
using Distribution = std::function<std::uint64_t(std::size_t)>;

std::uint64_t random_bits(Dice& dice) {
    return std::uint64_t{dice.below(1U << 30U)} * 0x9E3779B97F4A7C15 >> 1U ^ dice.below(1U << 30U) * 0xD6E8FEB86659FD93;
}

/// For a type of `bits` bits.
std::map<std::string, Distribution> distributions(Dice& dice, unsigned bits) {
    const std::uint64_t top = std::uint64_t{1} << (bits - 1);
    // As floats: zeros of both signs, the smallest denormal, infinity, and NaNs that signal or have a payload.
    const std::uint64_t infinity = bits == 64 ? 0x7FF0000000000000 : 0x7F800000;
    const std::array<std::uint64_t, 8> extremes{0, top, 1, infinity, infinity + 1, top - 1, ~std::uint64_t{0}, top + 1};
    const std::uint64_t base = random_bits(dice);
    const std::uint64_t mask = ~std::uint64_t{0} >> (63 - dice.below(bits));
    const std::size_t few = 2 + dice.below(300);
    const auto scattered = [base](std::uint64_t number) { return (number + base) * 0x9E3779B97F4A7C15 >> 1U; };
    return {
        {"constant", [=](std::size_t) { return base; }},
        {"constant but the first", [=](std::size_t index) { return index == 0 ? ~base : base; }},
        {"constant but a few", [=](std::size_t index) { return index % 1021 == 1020 ? scattered(index) : base; }},
        {"random", [&](std::size_t) { return random_bits(dice); }},
        {"a range", [=, &dice](std::size_t) { return base + (random_bits(dice) & mask); }},
        {"around zero", [&](std::size_t) { return std::uint64_t{dice.below(41)} - 20; }},
        {"extremes", [=, &dice](std::size_t) { return extremes.at(dice.below(extremes.size())); }},
        {"counting past the top", [=](std::size_t index) { return top - 500 + index; }},
        {"falling, with jumps",
         [=, &dice](std::size_t index) { return scattered(index / 700) - index * 5 + dice.below(4); }},
        {"few", [=, &dice](std::size_t) { return scattered(dice.below(few)); }},
        {"just too many for codes",
         [=, &dice](std::size_t) { return scattered(dice.below(dice.one_in(2) ? 9 : 2100)); }},
        {"one common", [=, &dice](std::size_t) { return dice.one_in(3) ? random_bits(dice) : base; }},
        {"two", [=, &dice](std::size_t) { return dice.one_in(2) ? ~base : base; }},
        {"skewed", [&](std::size_t) { return std::countr_zero(dice.below(1U << 15U) | 1U << 15U); }},
        {"stretches", [=](std::size_t index) { return scattered(index / few); }},
        {"periodic", [=](std::size_t index) { return scattered(index % few); }},
    };
}

/// An array of `type` as it is stored, so that no NaN passes through a register.
std::string array_of(Type type, unsigned bits, std::size_t count, const Distribution& distribution) {
    std::string array = u32(count) + static_cast<char>(type);
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint64_t value = distribution(index) & (type == Type::boolean ? 1 : ~std::uint64_t{0});
        for (unsigned shift = 0; shift < bits; shift += 8) array += static_cast<char>(value >> shift);
    }
    return array;
}

void check_round_trip(Type type, unsigned bits, std::size_t count, int level, Dice& dice) {
    CAPTURE(type_name(type));
    CAPTURE(count);
    std::string stream = "L";
    for (const auto& [name, distribution] : distributions(dice, bits))
        stream += record(name, 18, array_of(type, bits, count, distribution));
    // The blob makes the stream too large to be tried as a frame.
    stream += record("blob", 11, std::string(50'000, 'b'));
    const std::string file = save_bytes(Block::from_bytes(bytes_of(stream)).value(), {.level = level}).value();
    CHECK((stream_of(load_bytes(file).value()) == stream));
    CHECK(is_packed(file));
}

TEST_CASE("runs of every type, length and distribution unpack to the same bytes") {
    Dice dice(14);
    const std::map<Type, unsigned> types{{Type::boolean, 8},  {Type::character, 8}, {Type::u_int8, 8},
                                         {Type::s_int8, 8},   {Type::u_int16, 16},  {Type::s_int16, 16},
                                         {Type::u_int32, 32}, {Type::s_int32, 32},  {Type::float32, 32},
                                         {Type::u_int64, 64}, {Type::s_int64, 64},  {Type::float64, 64}};
    std::size_t remainder = 0;
    for (const auto& [type, bits] : types) {
        check_round_trip(type, bits, 1024 + remainder++, 1, dice);
        check_round_trip(type, bits, 2048 + dice.below(2048), 2 + static_cast<int>(dice.below(5)), dice);
    }
}

TEST_CASE("a run that is cut into several may leave one of any length") {
    Dice dice(15);
    check_round_trip(Type::u_int8, 8, 65'536 + 3, 1, dice);
    check_round_trip(Type::s_int16, 16, 65'536 + 70, 1, dice);
    check_round_trip(Type::float32, 32, 65'536 + 1, 1, dice);
    check_round_trip(Type::u_int64, 64, 32'768 + 2, 1, dice);
}

TEST_CASE("skewed planes of a large stream get codes that zlib reads too" * doctest::test_suite("large")) {
    Dice dice(1);
    const std::vector<Distribution> skewed{
        // Huffman's own codes would be too long for the rare values.
        [&](std::size_t) { return std::countr_zero(dice.below(1U << 20U) | 1U << 20U) * 12; },
        [&](std::size_t) { return dice.one_in(2) ? dice.below(256) : dice.below(2); },
        [&](std::size_t) { return dice.one_in(4) ? 255 : 254 - dice.below(2) * 254; },
        [&](std::size_t) { return dice.one_in(5); },
    };
    std::string stream = 'L' + record("blob", 11, std::string(1'100'000, 'b'));
    std::size_t values = 0;
    for (const Distribution& distribution : skewed) {
        for (const std::size_t count : {1024U, 2051U, 20'003U}) {
            stream += record("", 18, array_of(Type::u_int8, 8, count, distribution));
            values += count;
        }
    }
    const std::string file = save_bytes(Block::from_bytes(bytes_of(stream)).value()).value();
    CHECK((stream_of(load_bytes(file).value()) == stream));
    CHECK((stream_of(load_bytes(gunzip(file)).value()) == stream));
    CHECK(file.size() < values / 2);
}

TEST_CASE("each filter leaves about as many bits as the values hold") {
    constexpr std::size_t count = 20'000;
    Dice dice(16);
    const auto bits_each = [&](Type type, const Distribution& distribution) {
        const std::string stream = 'L' + record("a", 18, array_of(type, 32, count, distribution));
        return static_cast<double>(save_bytes(Block::from_bytes(bytes_of(stream)).value()).value().size()) * 8 / count;
    };
    CHECK(bits_each(Type::u_int32, [](std::size_t index) { return index * 3; }) < 0.1);
    CHECK(bits_each(Type::u_int32, [&](std::size_t) { return 1'000'000 + dice.below(500); }) < 9.1);
    CHECK(bits_each(Type::s_int32, [&](std::size_t) { return std::uint64_t{dice.below(31)} - 15; }) < 5.1);
    CHECK(bits_each(Type::float32, [&](std::size_t) {
              return std::bit_cast<std::uint32_t>(0.1F * static_cast<float>(dice.below(16)));
          }) < 4.2);
    CHECK(bits_each(Type::u_int32, [&](std::size_t) { return dice.one_in(8) ? random_bits(dice) : 7; }) < 5.2);

    std::vector<std::uint64_t> row(3001);
    for (std::uint64_t& value : row) value = random_bits(dice);
    CHECK(bits_each(Type::u_int32, [&](std::size_t index) { return row[index % row.size()]; }) < 6);
}

TEST_CASE("what repeats only as whole values, or from run to run, is no larger than as a frame") {
    Dice dice(17);
    std::vector<std::uint64_t> names(1500);
    for (std::uint64_t& name : names) name = random_bits(dice);
    const std::string rooms = array_of(Type::u_int16, 16, 1024, [&](std::size_t) { return dice.below(300); });
    const std::string triples =
        array_of(Type::u_int64, 64, 150'000, [&, first = std::size_t{0}](std::size_t index) mutable {
            if (index % 3 == 0) first = dice.below(names.size());
            return names[first] + index / 3000 * 0x123456789ABCDEF + index % 3 * 0xFEDCBA987654321;
        });
    for (const std::string& records :
         {repeat(record("room", 18, rooms), 600), repeat(record("room", 18, rooms), 60), record("mesh", 18, triples)}) {
        const Block block = Block::from_bytes(bytes_of('L' + records)).value();
        const std::string file = save_bytes(block).value();
        // Each part starts afresh, which costs a little.
        CHECK(file.size() < framed_file(block).size() * 11 / 10 + 10'000);
        CHECK(load_bytes(file).value() == block);
    }
}

} // namespace
} // namespace test::backend_filter
