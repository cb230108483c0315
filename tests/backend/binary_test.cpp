#include "support/counting_memory.hpp"
#include "support/gzip.hpp"
#include "support/random_document.hpp"

#include <cairn/endian.hpp>
#include <cairn/frame.hpp>
#include <cairn/raw_stream.hpp>

#include <algorithm>

namespace test::backend_binary {
namespace {

Block sample() { return from_xml("<string id='name'>Talan</string><array id='path' of='u_int16'>4 8 15</array>"); }

Block several_members() {
    std::string text = Dice(1).bytes(50'000);
    std::ranges::replace(text, '\0', ' ');
    return build([&](Writer& out) { out.put("big", repeat(text, 70)); });
}

TEST_CASE("a cut, flipped or zeroed file is an error or exactly the original") {
    const Block block = sample();
    for (const std::string& file : {save_bytes(block).value(), frame_of(text_of(block.view().bytes()))}) {
        for (std::size_t size = 0; size < file.size(); ++size) CHECK(!load_bytes(file.substr(0, size)));
        for (std::size_t bit = 0; bit < file.size() * 8; ++bit) {
            CHECK(load_bytes(with_flipped_bit(file, bit)).value_or(block) == block);
        }
        CHECK(code_of(load_bytes(std::string(file.size(), '\0'))) == ErrorCode::damaged);
        CHECK(outcome(load_bytes(file + '\0')) == Mentions{"trailing bytes"});
    }
}

TEST_CASE("the members of a frame hold 1 MiB each, whatever the thread count") {
    const Block block = several_members();
    const std::string file = save_bytes(block, {.classic = true, .threads = 1}).value();
    CHECK((save_bytes(block, {.classic = true, .threads = 3}).value() == file));
    std::vector<std::uint32_t> sizes;
    std::size_t last = 0;
    for (std::size_t start = 0; start < file.size();) {
        last = start;
        CHECK(file.substr(start + 12, 2) == "CZ");
        start += load_little<std::uint32_t>(&bytes_of(file)[start + 16]);
        sizes.push_back(load_little<std::uint32_t>(&bytes_of(file)[start - 4]));
    }
    CHECK(sizes == std::vector<std::uint32_t>{1 << 20, 1 << 20, 1 << 20, 3'500'020 - (3 << 20)});
    CHECK(load_bytes(file, {.threads = 3}).value() == block);
    CHECK(outcome(load_bytes(file.substr(0, last))) == Mentions{"cut short"});

    std::string wrong_hint = file;
    wrong_hint[16] = static_cast<char>(wrong_hint[16] + 1);
    CHECK(load_bytes(wrong_hint).value() == block);
}

TEST_CASE("members may be split anywhere") {
    const Block block = sample();
    const std::string frame = frame_of(text_of(block.view().bytes()));
    CHECK(load_bytes(gzip(frame.substr(0, 3)) + gzip("") + gzip(frame.substr(3))).value() == block);
}

TEST_CASE("the level is an option") {
    const Block block = build([](Writer& out) { out.put("text", repeat("squeeze me ", 1000)); });
    CHECK(save_bytes(block, {.level = 0}).value().size() > 11'000);
    CHECK(save_bytes(block, {.level = 9}).value().size() < 200);
    CHECK(outcome(save_bytes(block, {.level = 10})) == Mentions{"from 0 to 9"});
}

TEST_CASE("little to deflate gets more effort, and much gets what the level asks") {
    const auto words = [](std::size_t count) {
        Dice dice(3);
        std::string text;
        while (text.size() < count)
            text += std::array{"sword ", "of ", "the ", "old ", "king ", "swore "}.at(dice.below(6));
        return build([&](Writer& out) { out.put("text", text); });
    };
    const auto size_at = [](const Block& block, int level) {
        return save_bytes(block, {.level = level}).value().size();
    };
    const Block little = words(60'000);
    CHECK(size_at(little, 1) == size_at(little, 6));
    const Block more = words(100'000);
    CHECK(size_at(more, 1) == size_at(more, 2));
    CHECK(size_at(more, 1) > size_at(more, 6));
    const Block much = words(300'000);
    CHECK(size_at(much, 1) > size_at(much, 6));
}

TEST_CASE("a later version's frame is told from a damaged one") {
    CHECK(load_bytes("CAIRN\2 and more").error().code() == ErrorCode::too_new);
    CHECK(load_bytes(gzip("CAIRN\2 and more")).error().code() == ErrorCode::too_new);
}

TEST_CASE("memory follows the bytes present, never the claim") {
    CountingMemory memory;
    const std::string claim = 'L' + u32(900'000'000) + "Lmore";
    CHECK(outcome(load_bytes(claim, {.memory = &memory})) == Mentions{"past the end"});
    CHECK(outcome(load_bytes(gzip(claim), {.memory = &memory})) == Mentions{"past the end"});
    CHECK(outcome(FrameReader({}, &memory).feed(bytes_of(claim))) == "ok");
    CHECK(outcome(load_bytes(gzip('L' + u32(2'000'000'000)), {.memory = &memory})) == Mentions{"stream_bytes"});
    CHECK(memory.peak > 0);
    CHECK(memory.peak < 500'000);
    // One member is inflated, to see whether a salvage would help.
    CHECK(outcome(load_bytes(gzip(frame_of("L") + std::string(20'000'000, '\0')), {.memory = &memory})) ==
          Mentions{"trailing"});
    CHECK(memory.peak < 2'500'000);
    CHECK(memory.in_use == 0);
}

TEST_CASE("frames are read from pieces of any size") {
    MemorySink wire;
    const Block block = sample();
    write_frame(block.view(), wire).value();
    write_frame(View(), wire).value();
    REQUIRE(text_of(wire.bytes) == frame_of(stream_of(block)) + frame_of("L"));
    for (std::size_t step = 1; step <= wire.bytes.size(); ++step) {
        FrameReader reader;
        for (Bytes rest = wire.bytes; !rest.empty(); rest = rest.subspan(std::min(step, rest.size()))) {
            reader.feed(rest.first(std::min(step, rest.size()))).value();
        }
        CHECK(reader.next() == block);
        CHECK(reader.next() == Block());
        CHECK(!reader.next());
        CHECK(outcome(reader.finish()) == "ok");
    }
}

TEST_CASE("a broken connection keeps the frames that came before") {
    FrameReader reader;
    CHECK(outcome(reader.feed(bytes_of(frame_of("L") + "L\1"))) == "ok");
    CHECK(outcome(reader.finish()) == Mentions{"cut short"});
    CHECK(outcome(reader.feed(bytes_of("\0\0\0Lxxxx"sv))) == Mentions{"wrong checksum"});
    CHECK(!reader.feed(bytes_of(frame_of("L"))));
    CHECK(reader.next() == Block());
    CHECK(!reader.next());
}

TEST_CASE("a raw stream holds bare little-endian values") {
    RawWriter out;
    out.put(std::uint16_t{0x0201});
    out.put(2.5F);
    out.put_bytes(bytes_of("abc"));
    MemorySink sink;
    out.write(sink).value();

    MemorySource source(sink.bytes, "replay");
    RawReader in = RawReader::open(source).value();
    CHECK(in.get<std::uint8_t>().value() == 1);
    CHECK(in.get<std::uint8_t>().value() == 2);
    CHECK(in.get<float>().value() == 2.5F);
    CHECK(outcome(in.get<std::uint32_t>()) == "replay: byte 6: wanted 4 more bytes, found 3");
    CHECK(text_of(in.get_bytes(3).value()) == "abc");

    source.rewind();
    CHECK(outcome(RawReader::open(source, {.limits = {.stream_bytes = 8}})) == Mentions{"stream_bytes"});
    MemorySource cut(Bytes(sink.bytes).first(sink.bytes.size() - 1));
    CHECK(outcome(RawReader::open(cut)) == Mentions{"cut short"});
}

TEST_CASE("a raw reader that was moved from has nothing left") {
    RawWriter raw;
    raw.put(1.0);
    MemorySink sink;
    raw.write(sink).value();
    MemorySource source(sink.bytes);
    Result<RawReader> reader = RawReader::open(source);
    reader->get<float>().value();
    const RawReader taken = std::move(*reader);
    CHECK((taken.remaining() == 4 && reader->remaining() == 0));
    CHECK(code_of(reader->get<float>()) == ErrorCode::damaged);
}

} // namespace
} // namespace test::backend_binary
