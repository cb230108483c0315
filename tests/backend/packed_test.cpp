#include "released/numbers.hpp"
#include "support/counting_memory.hpp"
#include "support/gzip.hpp"
#include "support/random_document.hpp"

#include <cairn/document.hpp>
#include <cairn/frame.hpp>
#include <cairn/salvage.hpp>

namespace test::backend_packed {
namespace {

Block counting(std::size_t count) {
    std::vector<std::uint32_t> values(count);
    for (std::size_t index = 0; index < count; ++index) values[index] = static_cast<std::uint32_t>(index * 1'000'003);
    return encode(values).value();
}

TEST_CASE("a small file is packed only where that gains something, and the options allow it") {
    CHECK(is_packed(save_bytes(counting(1024)).value()));
    CHECK(gunzip(save_bytes(counting(1023)).value()).starts_with('L'));
    CHECK(gunzip(save_bytes(encode(std::vector<std::uint8_t>(2000)).value()).value()).starts_with('L'));
    CHECK(gunzip(save_bytes(counting(5000), {.classic = true}).value()).starts_with('L'));
    CHECK(gunzip(save_bytes(counting(5000), {.level = 0}).value()).starts_with('L'));
}

TEST_CASE("every large file has parts, which a salvage finds without the first") {
    const Block block = build([](Writer& out) {
        // In a run of one letter, a flipped bit may change only the distance of a repeat, and so no data.
        out.put("first", Dice(1).bytes(100'000));
        for (const char* id : {"second", "third"}) out.put(id, std::string(100'000, id[0]));
    });
    for (const int level : {0, 1, 9}) {
        CAPTURE(level);
        const std::string file = save_bytes(block, {.level = level}).value();
        CHECK(load_bytes(file).value() == block);
        const std::string damaged = with_flipped_bit(file, members_of(file).at(0).size() * 4);
        MemorySource source(bytes_of(damaged));
        const Salvaged salvaged = salvage(source).value();
        CHECK(salvaged.block.view().get<std::string>("third").value() == std::string(100'000, 't'));
        CHECK(salvaged.losses.size() == 1);
    }
}

TEST_CASE("at level 0, a large file is neither filtered nor compressed") {
    const Block block = counting(100'000);
    const std::string file = save_bytes(block, {.level = 0}).value();
    CHECK(file.find(stream_of(block).substr(1000, 1000)) != std::string::npos);
    CHECK(load_bytes(file).value() == block);
}

TEST_CASE("an edit keeps a packed file packed") {
    const std::string file = save_bytes(counting(2000)).value();
    MemorySource source(bytes_of(file));
    MemorySink saved;
    save(saved, load_document(source).value()).value();
    CHECK(is_packed(std::string(text_of(saved.bytes))));
}

TEST_CASE("a packed file is the same on any number of threads, and loads in any gzip or none") {
    const Block block = counting(600'000);
    const std::string file = save_bytes(block, {.threads = 1}).value();
    CHECK(members_of(file).size() == 10);
    CHECK((save_bytes(block, {.threads = 3}).value() == file));
    CHECK(load_bytes(file, {.threads = 3}).value() == block);
    const std::string content = gunzip(file);
    CHECK(load_bytes(content).value() == block);
    CHECK(load_bytes(gzip(content.substr(0, 20)) + gzip(content.substr(20))).value() == block);
    CHECK(code_of(FrameReader().feed(bytes_of(content))) == ErrorCode::damaged);
    CHECK(code_of(load_bytes(file, {.limits = {.stream_bytes = 2'000'000}})) == ErrorCode::limit);
}

TEST_CASE("every cut and every flipped bit of a packed file gives the original, or an error that says damage") {
    const Block block = encode(released::regular_numbers(1024)).value();
    const std::string file = save_bytes(block).value();
    REQUIRE(is_packed(file));
    const auto is_original_or_damaged = [&](const std::string& changed) {
        const Result<Block> loaded = load_bytes(changed);
        return loaded ? stream_of(*loaded) == stream_of(block) : loaded.error().code() == ErrorCode::damaged;
    };
    for (std::size_t size = 0; size < file.size(); ++size)
        CHECK(code_of(load_bytes(file.substr(0, size))) == ErrorCode::damaged);
    for (std::size_t bit = 0; bit < file.size() * 8; ++bit)
        CHECK_MESSAGE(is_original_or_damaged(with_flipped_bit(file, bit)), bit);

    // Without gzip's CRC, the unpacker itself meets the damage.
    const std::string content = gunzip(file);
    for (std::size_t size = 0; size < content.size(); size += 1 + size / 100)
        CHECK(!load_bytes(content.substr(0, size)));
    for (std::size_t bit = 0; bit < content.size() * 8; bit += 9)
        CHECK(load_bytes(with_flipped_bit(content, bit)).value_or(block) == block);
}

TEST_CASE("members that are missing, swapped, repeated or from another save are errors") {
    const std::vector<std::string> own = members_of(save_bytes(counting(140'000)).value());
    const std::vector<std::string> other = members_of(save_bytes(counting(140'001)).value());
    REQUIRE(own.size() == 3);
    for (const std::string& file : {own[0] + own[1], own[0] + own[2], own[1] + own[2], own[0] + own[2] + own[1],
                                    joined(own) + own[2], own[0] + other[1] + own[2], joined(own) + '\0'}) {
        CHECK(code_of(load_bytes(file)) == ErrorCode::damaged);
    }
}

struct Example {
    std::string head = 'L' + record("a", 18, u32(4) + '\4' + "12345678").substr(0, 12);
    std::string stream = head + "\x2C\1\x2D\1\x2F\1\x2C\1";

    /// `run` follows the width and the count.
    [[nodiscard]] Result<Block> load(const std::string& run, const std::string& stored,
                                     const std::string& start = '\2' + u32(4)) const {
        return load_bytes(
            Part{0, stream.size(), Part::plain(stream, 0, head.size()).segments + start + run, stored}.of(stream));
    }
};

TEST_CASE_FIXTURE(Example, "each form of a run reads as the format's page says") {
    const auto gives_example = [&](const std::string& run, const std::string& stored) {
        return stream_of(load(run, stored).value()) == stream;
    };
    CHECK(gives_example("\0\0\x2C\1\1\2\0"s, "\x34\0"s));
    CHECK(gives_example("\0\1\x2C\1\1\2\2"s, "\x38\0"s));
    CHECK(gives_example("\0\2\3\0\x2F\1\x2C\1\x2D\1\1\2\0"s, "\x49\0"s));
    CHECK(gives_example("\1\x2C\1\2\0\0\0\1\0\0\x2D\1\1\2\0"s, "\6\x08\0"s));
    CHECK(gives_example("\0\0\0\0\2\2\x2C\0\1"s, "\x34\0"s));
}

TEST_CASE_FIXTURE(Example, "a malformed run is damage, with its place") {
    const std::string offsets = "\0\0\x2C\1\1\2\0"s;
    const std::string planes = "\x34\0"s;
    const std::map<std::string, Result<Block>> cases{
        {"width 3", load(offsets, planes, '\3' + u32(2))},
        {"no values", load(offsets, planes, '\2' + u32(0))},
        {"past the part", load(offsets, planes, '\2' + u32(5))},
        {"short of the part", load(offsets, planes, '\2' + u32(3))},
        {"an unknown start", load('\2' + offsets.substr(1), planes)},
        {"an unknown transform", load("\0\3"s + offsets.substr(2), planes)},
        {"too many planes", load("\0\0\x2C\1\3\2\0\0\0\0\0"s, planes)},
        {"nine bits", load("\0\0\x2C\1\1\x09\0"s, std::string(9, '\0'))},
        {"a short plane", load(offsets, "4")},
        {"a plane in the other area", load("\0\0\x2C\1\1\x82\0"s, planes)},
        {"stored bytes left over", load(offsets, planes + 'x')},
        {"script left over", load(offsets + 'x', planes)},
        {"a code past the table", load("\0\2\2\0\x2F\1\x2C\1\1\2\0"s, "\x49\0"s)},
        {"an empty table", load("\0\2\0\0\0"s, "")},
        {"too many flags", load("\1\x2C\1\1\0\0\0\1\0\0\x2D\1\0"s, "\6")},
        {"too few flags", load("\1\x2C\1\3\0\0\0\1\0\0\x2D\1\0"s, "\6")},
        {"more others than values", load("\1\x2C\1\5\0\0\0\1\0\0\x2D\1\0"s, "\6")},
        {"a flag of 2", load("\1\x2C\1\2\0\0\0\2\0\0\x2D\1\0"s, "\2\0"s)},
    };
    for (const auto& [name, loaded] : cases) {
        const std::string& what = name;
        CAPTURE(what);
        REQUIRE(code_of(loaded) == ErrorCode::damaged);
        CHECK(loaded.error().offset() == 0);
    }
    CHECK(code_of(load(offsets, "\x35\0"s)) == ErrorCode::checksum);
}

TEST_CASE("a load of a packed file takes at most two and a half times the stream") {
    const std::string noise = Dice(2).bytes(1'500'000);
    const Block random = build([&](Writer& out) {
        out.array("a", std::span(reinterpret_cast<const std::uint8_t*>(noise.data()), noise.size()));
    });
    for (const Block& block : {random, counting(400'000)}) {
        CountingMemory memory;
        CHECK(load_bytes(save_bytes(block).value(), {.threads = 4, .memory = &memory}).value() == block);
        CHECK(memory.peak > block.view().bytes().size());
        CHECK(memory.peak <= block.view().bytes().size() * 5 / 2);
    }
}

TEST_CASE("parts get no memory for ranges that they only claim") {
    constexpr std::size_t range = 1 << 20;
    std::vector<std::string> parts;
    std::vector<std::string> members;
    for (std::size_t index = 0; index < 200; ++index) {
        parts.push_back(Part{index * range, range, "\0\1\0\0\0L"s}.of("").replace(7, 4, u32(200 * range)));
        members.push_back(gzip(parts.back(), 0));
    }
    for (const std::string& file : {joined(parts), joined(members), parts[0], members[0]}) {
        CountingMemory memory;
        CHECK(code_of(load_bytes(file, {.threads = 1, .memory = &memory})) == ErrorCode::damaged);
        CHECK(memory.peak < 2 * range);
    }
}

} // namespace
} // namespace test::backend_packed
