#include <cairn/detail/columns/string_table.hpp>

#include <algorithm>

namespace cairn::detail {
namespace {

/// With so many, most strings are found at the first try.
constexpr std::size_t slots_for_each_entry = 16;
constexpr std::size_t half_key_bytes = 16;
constexpr std::size_t key_bytes = 2 * half_key_bytes;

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
    const std::size_t head = std::min(text.size(), half_key_bytes);
    const std::size_t inset = head / 8 * 4 - head / 16 * 4;
    const auto quarter = [&](std::size_t offset) { return load<std::uint32_t>(&text[offset]); };
    // A short string has no tail, so zeros are loaded in its place.
    static constexpr std::array<char, half_key_bytes> zeros{};
    const std::array tails{zeros.data(), text.data() + (text.size() - head)};
    const char* tail = tails[text.size() > half_key_bytes ? 1 : 0];
    return {quarter(0) | quarter(inset) << 32U, quarter(head - 4 - inset) | quarter(head - 4) << 32U,
            load<std::uint64_t>(tail), load<std::uint64_t>(tail + 8)};
}

CAIRN_INLINE std::size_t StringTable::first_slot(const Key& key, std::uint64_t seed) const {
    // A sum of products, so that the processor can work them out side by side.
    const std::uint64_t hash = (key[0] + seed) * 0x9E3779B97F4A7C15 + key[1] * 0xC2B2AE3D27D4EB4F +
                               key[2] * 0x165667B19E3779F9 + key[3] * 0xD6E8FEB86659FD93;
    return static_cast<std::size_t>(hash >> slot_shift_);
}

CAIRN_INLINE bool StringTable::Stored::has(const Key& other, std::size_t other_size) const {
    return ((size ^ other_size) | (key[0] ^ other[0]) | (key[1] ^ other[1]) | (key[2] ^ other[2]) |
            (key[3] ^ other[3])) == 0;
}

CAIRN_INLINE std::size_t StringTable::code_for(std::string_view text) {
    if (text.size() > key_bytes || entries_.empty()) [[unlikely]]
        return search(text);
    const Key key = key_of(text);
    const std::size_t first = slots_[first_slot(key, text.size())];
    if (first != 0 && entries_[first - 1].has(key, text.size())) [[likely]]
        return first - 1;
    return search(text);
}

std::size_t StringTable::add(std::string_view text) { return code_for(text); }

bool StringTable::append_code(std::string_view text, Buffer& codes) {
    const std::size_t code = code_for(text);
    if (code == full) return false;
    *codes.extend(1) = static_cast<std::byte>(code);
    return true;
}

CAIRN_INLINE std::size_t StringTable::slot_for(std::string_view text, const Key& key) const {
    std::uint64_t seed = text.size();
    for (std::size_t offset = half_key_bytes; offset + half_key_bytes < text.size(); offset += sizeof seed)
        seed = mix(seed, load<std::uint64_t>(&text[offset]));
    std::size_t slot = first_slot(key, seed);
    for (; slots_[slot] != 0; slot = (slot + 1) & (slots_.size() - 1)) {
        const std::size_t code = slots_[slot] - 1U;
        if (entries_[code].has(key, text.size()) && (text.size() <= key_bytes || at(code) == text)) break;
    }
    return slot;
}

CAIRN_NOINLINE std::size_t StringTable::search(std::string_view text) {
    if (size() < most_codes && size() == slots_.size() / slots_for_each_entry) grow();
    const Key key = key_of(text);
    const std::size_t slot = slot_for(text, key);
    if (slots_[slot] != 0) return slots_[slot] - 1U;
    if (size() == most_codes) return full;
    const std::size_t offset = text_.size();
    copy_bytes(text_.extend(text.size()), bytes_of(text));
    entries_.push_back({key, text.size(), offset});
    slots_[slot] = static_cast<std::uint16_t>(size());
    return size() - 1;
}

void StringTable::grow() {
    const std::size_t capacity = std::max(size() * 4, fewest_coded_elements);
    entries_.reserve(capacity);
    slots_.assign(capacity * slots_for_each_entry, 0);
    slot_shift_ = static_cast<unsigned>(64 - std::countr_zero(slots_.size()));
    for (std::size_t code = 0; code < size(); ++code)
        slots_[slot_for(at(code), entries_[code].key)] = static_cast<std::uint16_t>(code + 1);
}

} // namespace cairn::detail
