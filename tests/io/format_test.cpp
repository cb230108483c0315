#include "support/random_document.hpp"

#include <cairn/backend.hpp>
#include <cairn/frame.hpp>
#include <cairn/save.hpp>

namespace test::io_format {
namespace {

using Pointers = std::vector<std::shared_ptr<int>>;

/// They make a union.
Pointers pointers() {
    Pointers some(20);
    some[3] = std::make_shared<int>(7);
    return some;
}

/// A file at level 0 holds its frame as it is, after the gzip member's header and that of a stored block.
int format_of(const std::string& file) { return file.find("CAIRN\2L") < 32 ? 2 : 1; }

TEST_CASE("a frame has the prefix only if its columns need format 2") {
    CHECK(format_of(save_bytes(encode(std::vector<std::string>(15)).value(), {.level = 0}).value()) == 1);
    const Block block = encode(std::vector<std::string>(16)).value();
    CHECK(format_of(save_bytes(block, {.level = 0}).value()) == 2);
    CHECK(format_of(save_bytes(in_format_1(block), {.level = 0}).value()) == 2);
}

TEST_CASE("a stream that would pass the limit in format 1 is saved and loaded") {
    const Block block = encode(std::vector<std::string>(1000, "a name of some length")).value();
    const Limits limits{.stream_bytes = 2000};
    CHECK(load_bytes(save_bytes(block, {.form = Form::xml, .limits = limits}).value(), {.limits = limits}).value() ==
          block);
}

TEST_CASE("frames of both formats follow one another, in pieces of any size") {
    const Block block = encode(pointers()).value();
    MemorySink socket;
    write_frame(block.view(), socket).value();
    const std::size_t first_size = socket.bytes.size();
    socket.write(bytes_of(frame_of(stream_of(in_format_1(block))))).value();
    REQUIRE(text_of(socket.bytes).starts_with("CAIRN\2L"));
    CHECK(socket.bytes.at(first_size) == std::byte{'L'});

    FrameReader reader;
    for (const std::byte& each : socket.bytes) reader.feed({&each, 1}).value();
    CHECK((reader.next() == block && reader.next() == block && reader.finish()));
    for (std::size_t size = 1; size < first_size; ++size) {
        CHECK(code_of(load_bytes(text_of(socket.bytes).substr(0, size))) == ErrorCode::damaged);
    }
    CHECK(code_of(FrameReader().feed(bytes_of("CAIRN\3"))) == ErrorCode::too_new);
}

} // namespace
} // namespace test::io_format
