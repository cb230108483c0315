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

void add_world_rows(const std::string& peer, const std::function<std::string_view(const World&)>& encode,
                    const std::function<World(std::string_view)>& decode) {
    round_trip("world/", peer, 9, world, encode, decode);

    const auto file = std::make_shared<cairn::MemorySink>();
    const auto deflate_with_zlib = [=](const World& value) {
        const std::string_view bytes = encode(value);
        uLongf size = compressBound(bytes.size());
        file->bytes.resize(8 + size);
        cairn::store_little(file->bytes.data(), std::uint64_t{bytes.size()});
        require(compress(reinterpret_cast<Bytef*>(&file->bytes[8]), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                         bytes.size()) == Z_OK);
        return cairn::text_of(file->bytes).substr(0, 8 + size);
    };
    const auto inflate_with_zlib = [=](std::string_view bytes) {
        uLongf size = cairn::load_little<std::uint64_t>(cairn::bytes_of(bytes).data());
        const auto plain = std::make_unique_for_overwrite<char[]>(size);
        require(uncompress(reinterpret_cast<Bytef*>(plain.get()), &size, reinterpret_cast<const Bytef*>(&bytes[8]),
                           bytes.size() - 8) == Z_OK);
        return decode({plain.get(), size});
    };
    round_trip("world/compressed ", peer + ", zlib 6", 3, world, deflate_with_zlib, inflate_with_zlib);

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
