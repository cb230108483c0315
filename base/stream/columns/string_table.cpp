#include <cairn/detail/columns/string_table.hpp>

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr unsigned slot_bits = 10;
constexpr std::size_t slot_count = std::size_t{1} << slot_bits;
constexpr std::size_t key_bytes = 32;

template <class Word>
std::uint64_t load(const char* from) {
    Word value = 0;
    std::memcpy(&value, from, sizeof value);
    return value;
}

/// Fibonacci hashing, whose high bits are the good ones.
std::uint64_t mix(std::uint64_t state, std::uint64_t more) {
    return (std::rotl(state, 23) ^ more) * 0x9E3779B97F4A7C15;
}

} // namespace

StringTable::StringTable(std::pmr::memory_resource* memory) : entries_(memory), slots_(memory), text_(memory) {}
StringTable::~StringTable() = default;

/// Loads that would pass the end move back to overlap. So names of all usual lengths take the same path, as a jump that
/// depends on the length costs more than the loads.
CAIRN_INLINE StringTable::Key StringTable::key_of(std::string_view text) {
    if (text.size() < 4) {
        if (text.empty()) return {};
        return {load<std::uint8_t>(&text.front()), load<std::uint8_t>(&text[text.size() / 2]),
                load<std::uint8_t>(&text.back())};
    }
    const std::size_t last = text.size() - 4;
    const auto quarter = [&](std::size_t offset) {
        // Loads from the smaller of `offset` and `last`, in a form that compilers don't turn into a jump.
        const auto room = static_cast<std::ptrdiff_t>(last - offset);
        const std::ptrdiff_t all_bits_if_negative = room >> (sizeof room * 8 - 1);
        return load<std::uint32_t>(&text[offset + static_cast<std::size_t>(room & all_bits_if_negative)]);
    };
    const auto word = [&](std::size_t offset) { return quarter(offset) | quarter(offset + 4) << 32U; };
    return {word(0), word(8), word(16), word(24)};
}

std::size_t StringTable::add(std::string_view text) {
    if (slots_.empty()) slots_.resize(slot_count);
    const Key key = key_of(text);
    // A sum of products, so that the processor can work them out side by side.
    std::uint64_t hash = mix(text.size(), key[0]) + key[1] * 0xC2B2AE3D27D4EB4F + key[2] * 0x165667B19E3779F9 +
                         key[3] * 0xD6E8FEB86659FD93;
    for (std::size_t offset = key_bytes; offset < text.size(); offset += sizeof hash) {
        hash = mix(hash, load<std::uint64_t>(&text[std::min(offset, text.size() - sizeof hash)]));
    }
    auto slot = static_cast<std::size_t>(hash >> (64 - slot_bits));
    for (; slots_[slot] != 0; slot = (slot + 1) % slot_count) {
        const std::size_t code = slots_[slot] - 1U;
        const Stored& known = entries_[code];
        std::uint64_t difference = known.size ^ text.size();
        for (std::size_t word = 0; word < key.size(); ++word) difference |= known.key[word] ^ key[word];
        if (difference == 0 && (text.size() <= key_bytes || at(code) == text)) return code;
    }
    return insert(slot, text);
}

CAIRN_NOINLINE std::size_t StringTable::insert(std::size_t slot, std::string_view text) {
    if (size() == most_codes) return full;
    const std::size_t offset = text_.size();
    text_.append(bytes_of(text));
    entries_.push_back({key_of(text), text.size(), offset});
    slots_[slot] = static_cast<std::uint16_t>(size());
    return size() - 1;
}

std::string_view StringTable::at(std::size_t code) const {
    return text_of(text_.bytes().subspan(entries_[code].offset, entries_[code].size));
}

} // namespace cairn::detail
