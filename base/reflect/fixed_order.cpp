#include <cairn/detail/reflect/codecs/fixed_order.hpp>

#include <numeric>

namespace cairn::detail {

Error keys_stored_alike() {
    return {ErrorCode::ambiguous,
            "two of its keys would be stored alike, so it could not be loaded; keep one, and erase expired pointers"};
}

/// Least significant digit first. Bits that are the same in all keys are passed over.
void sort_by_key(std::vector<NumberedKey>& keys) {
    constexpr unsigned digit_bits = 11;
    constexpr std::size_t digits = std::size_t{1} << digit_bits;
    if (keys.size() < digits / 2) {
        std::ranges::sort(keys, {}, &NumberedKey::key);
        return;
    }
    std::uint64_t varying = 0;
    for (const NumberedKey& each : keys) varying |= each.key ^ keys.front().key;

    std::vector<NumberedKey> sorted(keys.size());
    std::vector<std::size_t> starts;
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        const auto digit_of = [shift](const NumberedKey& each) {
            return static_cast<std::size_t>(each.key >> shift) % digits;
        };
        starts.assign(digits, 0);
        for (const NumberedKey& each : keys) ++starts[digit_of(each)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
        for (const NumberedKey& each : keys) sorted[starts[digit_of(each)]++] = each;
        keys.swap(sorted);
        varying &= ~(std::uint64_t{digits - 1} << shift);
    }
}

} // namespace cairn::detail
