#include "backend/binary/huffman_block.hpp"

#include <cairn/endian.hpp>

#include <algorithm>
#include <array>

// A block with dynamic codes, as in RFC 1951, section 3.2.7.
namespace cairn::backend {
namespace {

constexpr std::size_t end_of_block = 256;
constexpr std::size_t literal_symbols = end_of_block + 1;
/// Five such codes fit between two flushes, and an inflater finds each with one look into its table.
constexpr unsigned longest_literal_code = 11;

/// The code in which the block's header gives the lengths of the other codes.
constexpr std::size_t length_symbols = 19;
constexpr unsigned longest_length_code = 7;
constexpr std::array<std::uint8_t, length_symbols> length_symbol_order{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                                       11, 4,  12, 3, 13, 2, 14, 1, 15};
constexpr std::uint8_t many_zeros = 18;
constexpr std::ptrdiff_t fewest_zeros = 11;
constexpr std::ptrdiff_t most_zeros = 138;

template <std::size_t Symbols>
using Counts = std::array<std::uint32_t, Symbols>;
template <std::size_t Symbols>
using Lengths = std::array<std::uint8_t, Symbols>;

struct HuffmanCode {
    /// In the order in which they are written, from the lowest bit.
    std::uint16_t bits = 0;
    std::uint8_t length = 0;
};

/// Huffman's lengths for at least two symbols that occur. A count below `floor` is taken as that.
template <std::size_t Symbols>
Lengths<Symbols> optimal_lengths(const Counts<Symbols>& counts, std::uint32_t floor) {
    // Each leaf is its weight above its symbol, so that plain numbers are sorted.
    constexpr unsigned symbol_bits = 9;
    std::array<std::uint32_t, Symbols> leaves{};
    std::size_t size = 0;
    for (std::uint32_t symbol = 0; symbol < Symbols; ++symbol) {
        if (counts[symbol] != 0) leaves[size++] = std::max(counts[symbol], floor) << symbol_bits | symbol;
    }
    std::ranges::sort(std::span(leaves).first(size));

    // Inner nodes follow the leaves, and are made in order of weight. So the lightest node is at the front of either.
    std::array<std::uint32_t, 2 * Symbols> weights{};
    std::array<std::uint16_t, 2 * Symbols> parents{};
    for (std::size_t leaf = 0; leaf < size; ++leaf) weights[leaf] = leaves[leaf] >> symbol_bits;
    const std::size_t root = 2 * size - 2;
    std::size_t next_leaf = 0;
    std::size_t next_inner = size;
    for (std::size_t node = size; node <= root; ++node) {
        for (int children = 0; children < 2; ++children) {
            const bool is_leaf = next_leaf < size && (next_inner == node || weights[next_leaf] <= weights[next_inner]);
            const std::size_t child = is_leaf ? next_leaf++ : next_inner++;
            weights[node] += weights[child];
            parents[child] = static_cast<std::uint16_t>(node);
        }
    }

    std::array<std::uint8_t, 2 * Symbols> depths{};
    for (std::size_t node = root; node-- > 0;) depths[node] = static_cast<std::uint8_t>(depths[parents[node]] + 1);
    Lengths<Symbols> lengths{};
    for (std::size_t leaf = 0; leaf < size; ++leaf) lengths[leaves[leaf] % (1U << symbol_bits)] = depths[leaf];
    return lengths;
}

/// Rare symbols count as commoner until no code is longer than `longest`.
template <std::size_t Symbols>
Lengths<Symbols> limited_lengths(const Counts<Symbols>& counts, std::size_t total, unsigned longest) {
    for (auto floor = static_cast<std::uint32_t>(total >> longest) + 1;; floor *= 2) {
        const Lengths<Symbols> lengths = optimal_lengths(counts, floor);
        if (std::ranges::max(lengths) <= longest) return lengths;
    }
}

/// The canonical codes of these lengths.
template <std::size_t Symbols>
std::array<HuffmanCode, Symbols> codes_of(const Lengths<Symbols>& lengths) {
    std::array<unsigned, longest_literal_code + 1> with_length{};
    for (const std::uint8_t length : lengths) ++with_length[length];
    std::array<unsigned, longest_literal_code + 1> next{};
    for (unsigned length = 2; length < next.size(); ++length)
        next[length] = (next[length - 1] + with_length[length - 1]) * 2;

    std::array<HuffmanCode, Symbols> codes{};
    for (std::size_t symbol = 0; symbol < Symbols; ++symbol) {
        const std::uint8_t length = lengths[symbol];
        const unsigned number = next[length]++;
        unsigned reversed = 0;
        for (unsigned bit = 0; bit < length; ++bit) reversed = reversed << 1U | (number >> bit & 1U);
        codes[symbol] = {static_cast<std::uint16_t>(reversed), length};
    }
    return codes;
}

/// It writes up to eight bytes past its end.
struct BitWriter {
    std::byte* next;
    std::uint64_t bits = 0;
    unsigned count = 0;

    /// No more than 56 bits may be added between two flushes.
    void add(std::uint64_t value, unsigned length) {
        bits |= value << count;
        count += length;
    }
    void add(HuffmanCode code) { add(code.bits, code.length); }
    void flush() {
        store_little(next, bits);
        next += count / 8;
        bits >>= count & ~7U;
        count %= 8;
    }
};

Counts<literal_symbols> count_literals(Bytes bytes) {
    // With one table, each step would wait for the last wherever a byte repeats.
    constexpr std::size_t tables = 4;
    std::array<Counts<literal_symbols>, tables> counts{};
    for (; bytes.size() >= tables; bytes = bytes.subspan(tables)) {
        for (std::size_t table = 0; table < tables; ++table) ++counts[table][static_cast<std::size_t>(bytes[table])];
    }
    for (const std::byte value : bytes) ++counts[0][static_cast<std::size_t>(value)];
    for (std::size_t table = 1; table < tables; ++table)
        std::ranges::transform(counts[0], counts[table], counts[0].begin(), std::plus());
    counts[0][end_of_block] = 1;
    return counts[0];
}

/// Calls `visit(symbol, zeros)` for each step by which the header gives the lengths.
template <class Visit>
void for_each_length_symbol(const Lengths<literal_symbols>& lengths, Visit visit) {
    for (auto next = lengths.begin(); next != lengths.end();) {
        const auto limit = next + std::min(most_zeros, lengths.end() - next);
        const std::ptrdiff_t zeros = std::find_if(next, limit, std::identity()) - next;
        const bool is_run = zeros >= fewest_zeros;
        visit(is_run ? many_zeros : *next, zeros);
        next += is_run ? zeros : 1;
    }
    // Some inflaters want a complete code for distances, though none is used.
    visit(std::uint8_t{1}, 0);
    visit(std::uint8_t{1}, 0);
}

void write_block_header(const Lengths<literal_symbols>& lengths, BitWriter& out) {
    Counts<length_symbols> counts{};
    for_each_length_symbol(lengths, [&](std::uint8_t symbol, std::ptrdiff_t /*zeros*/) { ++counts[symbol]; });
    const Lengths<length_symbols> own_lengths = limited_lengths(counts, literal_symbols, longest_length_code);
    const auto codes = codes_of(own_lengths);

    out.add(0b100, 3);              // Not the last block, and with dynamic codes.
    out.add(0, 5);                  // 257 codes for literals.
    out.add(1, 5);                  // Two codes for distances.
    out.add(length_symbols - 4, 4); // All the codes for lengths.
    for (const std::uint8_t symbol : length_symbol_order) {
        out.add(own_lengths[symbol], 3);
        out.flush();
    }
    for_each_length_symbol(lengths, [&](std::uint8_t symbol, std::ptrdiff_t zeros) {
        out.add(codes[symbol]);
        if (symbol == many_zeros) out.add(static_cast<std::uint64_t>(zeros - fewest_zeros), 7);
        out.flush();
    });
}

} // namespace

std::size_t write_huffman_block(Bytes bytes, std::byte* to) {
    const Lengths<literal_symbols> lengths = limited_lengths(count_literals(bytes), bytes.size(), longest_literal_code);
    const auto codes = codes_of(lengths);
    BitWriter header{to};
    write_block_header(lengths, header);

    // A copy whose address isn't taken stays in registers.
    BitWriter out = header;
    constexpr std::size_t at_once = 56 / longest_literal_code;
    for (; bytes.size() >= at_once; bytes = bytes.subspan(at_once)) {
        for (std::size_t index = 0; index < at_once; ++index) out.add(codes[static_cast<std::size_t>(bytes[index])]);
        out.flush();
    }
    for (const std::byte value : bytes) out.add(codes[static_cast<std::size_t>(value)]);
    out.add(codes[end_of_block]);
    out.flush();

    // An empty stored block reaches a byte's edge: three zero bits, zeros, and a length of 0 with its complement.
    out.add(0, 3);
    out.add(0, (8 - out.count % 8) % 8);
    out.add(0xFFFF0000, 32);
    out.flush();
    return static_cast<std::size_t>(out.next - to);
}

} // namespace cairn::backend
