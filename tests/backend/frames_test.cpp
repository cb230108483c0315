#include "support/counting_memory.hpp"
#include "support/gzip.hpp"

#include <cairn/frame.hpp>

namespace test::backend_frames {
namespace {

Block state_at(std::uint32_t tick, std::size_t tiles = 300) {
    std::vector<std::uint32_t> values(tiles);
    for (std::size_t index = 0; index < tiles; ++index) values[index] = static_cast<std::uint32_t>(index % 11);
    values[tick % tiles] = 1000 + tick;
    return build([&](Writer& out) {
        out.put("the_tick", tick);
        out.array("the_tiles", values);
    });
}

void send(DeltaSender& sender, const Block& message, ByteSink& sink) { sender.send(message.view(), sink).value(); }

class BrokenSink final : public ByteSink {
    Status write(Bytes /*bytes*/) override { return Error(ErrorCode::io, "the line is down"); }
};

TEST_CASE("frames of all kinds come in their order, from pieces of any size") {
    const std::vector<Block> messages{state_at(0), state_at(7, 3), state_at(1), state_at(9, 5), state_at(2), Block()};
    MemorySink wire;
    DeltaSender sender;
    send(sender, messages[0], wire);
    write_compressed_frame(messages[1].view(), wire).value();
    send(sender, messages[2], wire);
    write_frame(messages[3].view(), wire).value();
    send(sender, messages[4], wire);
    send(sender, messages[5], wire);
    for (std::size_t step = 1; step <= wire.bytes.size(); step += step / 8 + 1) {
        FrameReader reader;
        std::vector<Block> received;
        for (Bytes rest = wire.bytes; !rest.empty(); rest = rest.subspan(std::min(step, rest.size()))) {
            reader.feed(rest.first(std::min(step, rest.size()))).value();
            if (std::optional<Block> message = reader.next()) received.push_back(std::move(*message));
        }
        while (std::optional<Block> message = reader.next()) received.push_back(std::move(*message));
        CHECK(received == messages);
        CHECK(outcome(reader.finish()) == "ok");
    }
}

TEST_CASE("a compressed frame is as small as the file, and later messages carry no ids") {
    const Block large = state_at(0, 100'000);
    MemorySink wire;
    write_compressed_frame(large.view(), wire).value();
    CHECK(wire.bytes.size() == save_bytes(large).value().size() + 11);

    DeltaSender sender;
    send(sender, large, wire);
    wire.bytes.clear();
    send(sender, state_at(1, 100'000), wire);
    CHECK(wire.bytes.size() < 64);
    CHECK(text_of(wire.bytes).find("the_") == std::string_view::npos);
}

TEST_CASE("a message that is mostly new goes whole, and the next delta applies to it") {
    std::vector<std::uint32_t> ids(20'000);
    for (std::uint32_t id = 0; id < ids.size(); ++id) ids[id] = id;
    const std::vector<Block> messages{state_at(0), build([&](Writer& out) { out.array("ids", ids); }), state_at(1, 2)};
    DeltaSender sender;
    MemorySink wire;
    for (const Block& message : messages) send(sender, message, wire);
    CHECK(wire.bytes.size() < 1000);
    FrameReader reader;
    reader.feed(wire.bytes).value();
    for (const Block& message : messages) CHECK(reader.next() == message);
}

TEST_CASE("new data goes whole where that is smaller, though it is a small part of the message") {
    std::vector<std::uint32_t> ids;
    const auto message = [&] {
        return build([&](Writer& out) {
            out.array("map", std::vector<std::uint8_t>(300'000));
            out.array("ids", ids);
        });
    };
    DeltaSender sender;
    MemorySink wire;
    send(sender, message(), wire);
    for (std::uint32_t id = 0; id < 20'000; ++id) ids.push_back(id);
    send(sender, message(), wire);
    CHECK(wire.bytes.size() < 2000);
}

TEST_CASE("a reader that joins late needs the last message, and one that misses a delta fails") {
    DeltaSender sender;
    std::array<MemorySink, 3> ticks;
    MemorySink joining;
    sender.send_last(joining).value();
    CHECK(joining.bytes.empty());
    send(sender, state_at(0), ticks[0]);
    send(sender, state_at(1), ticks[1]);
    sender.send_last(joining).value();
    send(sender, state_at(2), ticks[2]);

    FrameReader late;
    late.feed(joining.bytes).value();
    late.feed(ticks[2].bytes).value();
    CHECK(late.next() == state_at(1));
    CHECK(late.next() == state_at(2));
    CHECK(code_of(FrameReader().feed(ticks[2].bytes)) == ErrorCode::unmatched);

    FrameReader lossy;
    lossy.feed(ticks[0].bytes).value();
    lossy.feed(ticks[2].bytes).value();
    lossy.feed(joining.bytes).value();
    CHECK(lossy.next() == state_at(0));
    CHECK(!lossy.next());
    CHECK(!lossy.next());
    CHECK(code_of(lossy.feed({})) == ErrorCode::unmatched);
    CHECK(code_of(lossy.finish()) == ErrorCode::unmatched);
}

TEST_CASE("a load tells a delta or a compressed frame from a later version's file") {
    DeltaSender sender;
    for (const std::uint32_t tick : {0U, 1U}) {
        MemorySink wire;
        send(sender, state_at(tick), wire);
        CHECK(code_of(load_bytes(text_of(wire.bytes))) == ErrorCode::other_format);
    }
}

TEST_CASE("after a failure, the next message goes whole") {
    DeltaSender sender;
    MemorySink wire;
    BrokenSink broken;
    send(sender, state_at(0), wire);
    const Block lost = state_at(1);
    CHECK(code_of(sender.send(lost.view(), broken)) == ErrorCode::io);
    wire.bytes.clear();
    send(sender, state_at(2), wire);
    FrameReader reader;
    reader.feed(wire.bytes).value();
    CHECK(reader.next() == state_at(2));
}

TEST_CASE("small frames that stand for large messages are expanded one at a time, and within the limits") {
    DeltaSender sender;
    MemorySink wire;
    for (std::uint32_t tick = 0; tick < 40; ++tick) send(sender, state_at(tick, 10'000), wire);
    CountingMemory memory;
    FrameReader reader({}, &memory);
    reader.feed(wire.bytes).value();
    for (std::uint32_t tick = 0; tick < 40; ++tick) CHECK(reader.next() == state_at(tick, 10'000));
    CHECK(memory.peak < 200'000);
    CHECK(code_of(FrameReader({.stream_bytes = 30'000}).feed(wire.bytes)) == ErrorCode::limit);
    CHECK(code_of(FrameReader({.stream_bytes = 30'000}).feed(bytes_of("CAIRN\2Z" + u32(90'000)))) == ErrorCode::limit);
}

TEST_CASE("no flipped bit gives a wrong message") {
    const std::vector<Block> messages{state_at(0, 20), state_at(1, 20)};
    DeltaSender sender;
    MemorySink wire;
    for (const Block& message : messages) send(sender, message, wire);
    for (std::size_t bit = 0; bit < wire.bytes.size() * 8; ++bit) {
        CAPTURE(bit);
        FrameReader reader;
        static_cast<void>(reader.feed(bytes_of(with_flipped_bit(std::string(text_of(wire.bytes)), bit))));
        std::size_t count = 0;
        while (const std::optional<Block> message = reader.next()) CHECK(*message == messages.at(count++));
        CHECK(reader.finish().has_value() == (count == messages.size()));
    }
}

} // namespace
} // namespace test::backend_frames
