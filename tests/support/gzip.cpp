#include "support/gzip.hpp"

#include <cairn/raw_stream.hpp>

namespace test {

std::string gzip(std::string_view content, int level) {
    RawWriter raw;
    raw.put_bytes(bytes_of(content));
    MemorySink sink;
    raw.write(sink, {.level = level}).value();
    return std::string(text_of(sink.bytes));
}

std::string gunzip(std::string_view file) {
    MemorySource source(bytes_of(file));
    RawReader reader = RawReader::open(source).value();
    return std::string(text_of(reader.get_bytes(reader.remaining()).value()));
}

std::string framed_file(const Block& block, int level) { return gzip(frame_of(stream_of(block)), level); }

bool is_packed(std::string_view file) { return gunzip(file).starts_with("CAIRN\2P"); }

std::vector<std::string> members_of(std::string_view file) {
    std::vector<std::string> members;
    while (!file.empty()) {
        members.emplace_back(file.substr(0, load_little<std::uint32_t>(&bytes_of(file)[16])));
        file.remove_prefix(members.back().size());
    }
    return members;
}

std::string joined(const std::vector<std::string>& pieces) {
    std::string whole;
    for (const std::string& piece : pieces) whole += piece;
    return whole;
}

std::string with_flipped_bit(std::string bytes, std::size_t bit) {
    bytes.at(bit / 8) = static_cast<char>(bytes.at(bit / 8) ^ 1 << bit % 8);
    return bytes;
}

Part Part::plain(std::string_view stream, std::size_t start, std::size_t size) {
    return {start, size, '\0' + u32(size) + std::string(stream.substr(start, size))};
}

std::string Part::of(std::string_view stream) const {
    const std::string frame = frame_of(stream);
    const std::string script = "\0\0"s + segments;
    return "CAIRN\2P" + u32(stream.size()) + frame.substr(frame.size() - 4) + u32(start) + u32(size) +
           u32(stored.size()) + u32(deflated.size()) + u32(script.size()) + stored + deflated + script;
}

} // namespace test
