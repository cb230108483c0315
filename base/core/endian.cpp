#include "core/endian.hpp"

#include <cairn/endian.hpp>

#include <boost/endian/conversion.hpp>

namespace cairn {
namespace {

template <class Word>
void copy_words(std::span<const std::byte> from, std::byte* to) {
    for (std::size_t offset = 0; offset < from.size(); offset += sizeof(Word)) {
        Word word = 0;
        std::memcpy(&word, from.data() + offset, sizeof word);
        boost::endian::native_to_little_inplace(word);
        std::memcpy(to + offset, &word, sizeof word);
    }
}

} // namespace

void detail::copy_little(std::span<const std::byte> from, std::byte* to, std::size_t width) {
    switch (width) {
    case 2: copy_words<std::uint16_t>(from, to); break;
    case 4: copy_words<std::uint32_t>(from, to); break;
    case 8: copy_words<std::uint64_t>(from, to); break;
    default: copy_words<std::uint8_t>(from, to); break;
    }
}

std::uint16_t core::load_big_16(const std::byte* from) {
    return boost::endian::load_big_u16(reinterpret_cast<const unsigned char*>(from));
}

std::uint32_t core::load_big_32(const std::byte* from) {
    return boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(from));
}

} // namespace cairn
