#include "peers.hpp"

#include <cairn/endian.hpp>
#include <cairn/raw_stream.hpp>

#include <algorithm>
#include <zlib.h>

namespace bench {

ReusedBuffer::int_type ReusedBuffer::overflow(int_type c) {
    const std::size_t used = text().size();
    storage_.resize(std::max<std::size_t>(4096, used * 2));
    clear();
    pbump(static_cast<int>(used));
    return sputc(traits_type::to_char_type(c));
}

std::string_view deflate_with_zlib(std::string_view bytes, cairn::MemorySink& file) {
    uLongf size = compressBound(bytes.size());
    file.bytes.resize(8 + size);
    cairn::store_little(file.bytes.data(), std::uint64_t{bytes.size()});
    require(compress(reinterpret_cast<Bytef*>(&file.bytes[8]), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                     bytes.size()) == Z_OK);
    return cairn::text_of(file.bytes).substr(0, 8 + size);
}

Inflated inflate_with_zlib(std::string_view file) {
    uLongf size = cairn::load_little<std::uint64_t>(cairn::bytes_of(file).data());
    auto plain = std::make_unique_for_overwrite<char[]>(size);
    require(uncompress(reinterpret_cast<Bytef*>(plain.get()), &size, reinterpret_cast<const Bytef*>(&file[8]),
                       file.size() - 8) == Z_OK);
    return {std::move(plain), size};
}

void add_world_rows(const std::string& peer, const Encoder<World>& encode, const Decoder<World>& decode) {
    round_trip("world/", peer, 9, world, encode, decode);
    add_zlib_rows<World>("world", peer, world, encode, decode);

    const auto file = std::make_shared<cairn::MemorySink>();
    const auto deflate_as_cairn = [=](const World& value) {
        cairn::RawWriter writer;
        writer.put_bytes(cairn::bytes_of(encode(value)));
        file->bytes.clear();
        writer.write(*file, {.threads = 1}).value();
        return cairn::text_of(file->bytes);
    };
    const auto inflate_as_cairn = [=](std::string_view bytes) {
        cairn::MemorySource source(cairn::bytes_of(bytes));
        cairn::RawReader reader = cairn::RawReader::open(source, {.threads = 1}).value();
        return decode(cairn::text_of(reader.get_bytes(reader.remaining()).value()));
    };
    round_trip("world/compressed ", peer + ", Cairn's gzip", 3, world, deflate_as_cairn, inflate_as_cairn);
}

} // namespace bench
