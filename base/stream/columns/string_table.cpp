#include <cairn/detail/columns/string_table.hpp>

namespace cairn::detail {
namespace {

constexpr unsigned slot_bits = 10;
constexpr std::size_t slot_count = std::size_t{1} << slot_bits;
constexpr std::size_t word = sizeof(std::uint64_t);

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

/// The head and the tail cover all of a string of up to 16 bytes, so that most need no further comparing.
CAIRN_INLINE StringTable::Key StringTable::key_of(std::string_view text) {
    const char* start = text.data();
    const std::size_t size = text.size();
    if (size >= word) return {load<std::uint64_t>(start), load<std::uint64_t>(start + size - word), size};
    if (size >= 4) return {load<std::uint32_t>(start), load<std::uint32_t>(start + size - 4), size};
    if (size >= 2) return {load<std::uint16_t>(start), load<std::uint16_t>(start + size - 2), size};
    return {size == 1 ? load<std::uint8_t>(start) : 0, 0, size};
}

std::size_t StringTable::add(std::string_view text) {
    if (slots_.empty()) slots_.resize(slot_count);
    const Key key = key_of(text);
    std::uint64_t hash = mix(mix(key.size, key.head), key.tail);
    for (std::size_t middle = word; middle + word < key.size; middle += word) {
        hash = mix(hash, load<std::uint64_t>(&text[middle]));
    }
    auto slot = static_cast<std::size_t>(hash >> (64 - slot_bits));
    for (; slots_[slot] != 0; slot = (slot + 1) % slot_count) {
        const std::size_t code = slots_[slot] - 1U;
        const Key& known = entries_[code].key;
        if (known.head != key.head || known.tail != key.tail || known.size != key.size) continue;
        if (key.size <= 2 * word || at(code) == text) return code;
    }
    return insert(slot, text);
}

CAIRN_NOINLINE std::size_t StringTable::insert(std::size_t slot, std::string_view text) {
    if (size() == most_codes) return full;
    const std::size_t offset = text_.size();
    text_.append(bytes_of(text));
    entries_.push_back({key_of(text), offset});
    slots_[slot] = static_cast<std::uint16_t>(size());
    return size() - 1;
}

std::string_view StringTable::at(std::size_t code) const {
    return text_of(text_.bytes().subspan(entries_[code].offset, entries_[code].key.size));
}

} // namespace cairn::detail
