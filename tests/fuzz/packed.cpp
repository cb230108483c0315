#include "fuzz/targets.hpp"

#include <cairn/cairn.hpp>

#include <charconv>

// These put right every checksum of their input, so that a mutation reaches the code behind them.
namespace fuzz {
namespace {

using namespace cairn;
using Part = std::vector<std::byte>;

constexpr Limits packed_limits{.stream_bytes = 1 << 19, .expanded_bytes = 1 << 18, .memory_bytes = 16 << 20};

// Places in a part's header.
constexpr std::size_t checksum_at = 11;
constexpr std::size_t stored_size_at = 23;
constexpr std::size_t deflated_size_at = 27;
constexpr std::size_t script_size_at = 31;
constexpr std::size_t header_size = 35;

/// The parts at the start of `input`. Each script reaches to the next part, so that a mutation may change its size.
std::vector<Part> parts_of(Bytes input) {
    constexpr std::string_view magic = "CAIRN\2P";
    std::vector<Part> parts;
    while (input.size() >= header_size && text_of(input).starts_with(magic)) {
        const std::uint64_t script = std::uint64_t{header_size} + load_little<std::uint32_t>(&input[stored_size_at]) +
                                     load_little<std::uint32_t>(&input[deflated_size_at]);
        if (script > input.size()) break;
        const std::size_t size = std::min(text_of(input).find(magic, static_cast<std::size_t>(script)), input.size());
        Part& part = parts.emplace_back(input.data(), input.data() + size);
        store_little(&part[script_size_at], static_cast<std::uint32_t>(size - script));
        input = input.subspan(size);
    }
    return parts;
}

Result<Block> load_packed(Bytes file) {
    MemorySource source(file);
    return load(source, {.threads = 1, .limits = packed_limits});
}

std::vector<std::byte> joined(const std::vector<Part>& parts) {
    std::vector<std::byte> content;
    for (const Part& part : parts) content.insert(content.end(), part.begin(), part.end());
    return content;
}

/// A gzip member for each part.
std::vector<std::byte> in_members(const std::vector<Part>& parts) {
    MemorySink file;
    for (const Part& part : parts) {
        RawWriter member;
        member.put_bytes(part);
        member.write(file, {.level = 0, .threads = 1}).value();
    }
    return std::move(file.bytes);
}

/// The error for a wrong checksum names the right one.
void mend_checksum(std::vector<Part>& parts) {
    const Result<Block> loaded = load_packed(joined(parts));
    if (loaded || loaded.error().code() != ErrorCode::checksum) return;
    constexpr std::string_view before = "gives ";
    const std::string& cause = loaded.error().cause();
    std::uint32_t checksum = 0;
    std::from_chars(&cause.at(cause.find(before) + before.size()), cause.data() + cause.size(), checksum, 16);
    for (Part& part : parts) store_little(&part[checksum_at], checksum);
}

template <class T>
void check_filters(Bytes input) {
    std::vector<T> values(input.size() / sizeof(T));
    load_little(input.data(), std::span(values));
    // Earlier values come again, so that a short input fills a run.
    while (!values.empty() && values.size() < 1100) values.push_back(values[values.size() * 3 / 8]);
    Writer out;
    out.array("values", std::span<const T>(values));
    const Block block = out.finish().value();
    MemorySink file;
    save(file, block, {.threads = 1}).value();
    require(load_packed(file.bytes).value() == block, "what was packed unpacks the same");
}

void check_salvage(Bytes file) {
    const Result<Block> loaded = load_packed(file);
    MemorySource source(file);
    const Result<Salvaged> salvaged = salvage(source, {.threads = 1, .limits = packed_limits});
    const bool is_past_limit = !salvaged && salvaged.error().code() == ErrorCode::limit;
    if (loaded && !is_past_limit)
        require(salvaged && salvaged->losses.empty() && salvaged->block == *loaded, "a sound file is salvaged whole");
    if (!salvaged) return;
    require(View::from_bytes(salvaged->block.view().bytes()).has_value(), "what is salvaged is valid");
    for (const Loss& loss : salvaged->losses)
        require(printable(loss.message()) == loss.message(), "a loss is safe to print");
}

} // namespace

void unpack(Bytes input) {
    static_cast<void>(load_packed(input));
    if (std::vector<Part> parts = parts_of(input); !parts.empty()) {
        mend_checksum(parts);
        const Result<Block> bare = load_packed(joined(parts));
        const Result<Block> compressed = load_packed(in_members(parts));
        require(bare || bare.error().code() != ErrorCode::checksum, "the checksum was put right");
        require(bare ? compressed && *compressed == *bare : !compressed, "parts load the same with and without gzip");
        return;
    }
    switch (input.size() % 4) {
    case 0: check_filters<std::uint8_t>(input); break;
    case 1: check_filters<std::int16_t>(input); break;
    case 2: check_filters<std::uint32_t>(input); break;
    default: check_filters<std::int64_t>(input); break;
    }
}

void salvage_anything(Bytes input) {
    check_salvage(input);
    std::vector<Part> parts = parts_of(input);
    if (parts.empty()) return;
    mend_checksum(parts);
    check_salvage(in_members(parts));
    parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(input.size() % parts.size()));
    check_salvage(in_members(parts));
}

} // namespace fuzz
