#include "slots/saves.hpp"

#include <cairn/backend.hpp>
#include <cairn/frame.hpp>
#include <cairn/save.hpp>

namespace test {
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

TEST_CASE("a file is in format 1 unless it needs format 2") {
    CHECK(format_of(save_bytes(encode(std::vector<std::string>(15)).value(), {.level = 0}).value()) == 1);
    const Block block = encode(std::vector<std::string>(16)).value();
    CHECK(format_of(save_bytes(block, {.level = 0}).value()) == 2);
    CHECK(format_of(save_bytes(block, {.level = 0, .format_version = 1}).value()) == 1);
}

TEST_CASE("only the known formats can be asked for") {
    for (const int version : {0, 3}) {
        CHECK(code_of(encode(1, {.format_version = version})) == ErrorCode::invalid);
        for (const Form form : {Form::binary, Form::xml}) {
            CHECK(code_of(save_bytes(Block(), {.form = form, .format_version = version})) == ErrorCode::invalid);
        }
    }
}

TEST_CASE("converting to format 1 leaves references, with a notice") {
    const Block block = encode(pointers()).value();
    for (const Form form : {Form::binary, Form::xml}) {
        Notices notices;
        const SaveOptions options{.form = form, .notices = notices.sink(), .format_version = 1};
        MemorySink from_structs;
        save(from_structs, pointers(), options).value();
        CHECK(notices.seen.empty());
        CHECK(load_bytes(save_bytes(block, options).value()).value() == block);
        CHECK(notices.seen.at(0).code == NoticeCode::references_kept);
    }
}

TEST_CASE("a stream that passes the limit only in format 1 is refused only there") {
    const Block block = encode(std::vector<std::string>(1000, "a name of some length")).value();
    const Limits limits{.stream_bytes = 2000};
    CHECK(load_bytes(save_bytes(block, {.form = Form::xml, .limits = limits}).value(), {.limits = limits}).value() ==
          block);
    CHECK(code_of(save_bytes(block, {.limits = limits, .format_version = 1})) == ErrorCode::limit);
}

TEST_CASE("frames of both formats follow one another, in pieces of any size") {
    const Block block = encode(pointers()).value();
    MemorySink socket;
    write_frame(block.view(), socket, {}).value();
    const std::size_t first_size = socket.bytes.size();
    write_frame(block.view(), socket, {.format_version = 1}).value();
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

TEST_CASE("a slot in format 1 has bare indices, whichever options ask for it") {
    const Block expected = encode(pointers(), {.format_version = 1}).value();
    for (const int slot_format : {1, 2}) {
        FakeDisk disk;
        Notices notices;
        SlotContents contents;
        contents.add("structs.data", pointers(), {.format_version = 3 - slot_format});
        contents.add("stream.data", encode(pointers()));
        const SaveSlots slots("saves",
                              {.notices = notices.sink(), .file_system = &disk, .format_version = slot_format});
        const Slot slot = slots.save(SlotId::quick(), contents).value();
        CHECK(stream_of(slot.load("structs.data").value()) == stream_of(expected));
        CHECK(*slot.load<Pointers>("stream.data").value().at(3) == 7);
        CHECK(notices.seen.size() == (slot_format == 1 ? 1 : 0));
    }
}

TEST_CASE("a slot in format 1 leaves alone what only looks like a pointer") {
    FakeDisk disk;
    const std::pair value(1, from_xml("<list id='link'><u_int32 id='$ref'>7</u_int32></list>"));
    SlotContents contents;
    contents.add("a.data", value);
    const Slot slot =
        SaveSlots("saves", {.file_system = &disk, .format_version = 1}).save(SlotId::quick(), contents).value();
    CHECK(slot.load("a.data").value() == encode(value).value());
}

} // namespace
} // namespace test
