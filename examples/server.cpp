// A server sends its world at each tick. A client joins in the middle of the game, and follows from then on.
#include <cairn/cairn.hpp>

#include <array>
#include <cerrno>
#include <cstdio>
#include <sys/socket.h>
#include <system_error>
#include <thread>
#include <unistd.h>

namespace {

struct Walker {
    std::string name;
    std::int32_t position = 0;
};
CAIRN_ALL_FIELDS(Walker, name, position);

struct World {
    std::uint32_t tick = 0;
    std::vector<Walker> walkers;

    void step() {
        ++tick;
        for (std::size_t index = tick % 100; index < walkers.size(); index += 100) ++walkers[index].position;
        if (tick % 7 == 0) walkers.erase(walkers.begin() + tick);
        if (tick % 9 == 0) walkers.push_back({"newcomer " + std::to_string(tick)});
    }
};
CAIRN_ALL_FIELDS(World, tick, walkers);

cairn::Error last_system_error() { return {cairn::ErrorCode::io, std::generic_category().message(errno)}; }

class SocketSink final : public cairn::ByteSink {
public:
    explicit SocketSink(int socket) : socket_(socket) {}

    cairn::Status write(cairn::Bytes bytes) override {
        while (!bytes.empty()) {
            const ssize_t count = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
            if (count < 0) return last_system_error();
            bytes = bytes.subspan(static_cast<std::size_t>(count));
            sent += static_cast<std::size_t>(count);
        }
        return {};
    }

    std::size_t sent = 0;

private:
    int socket_;
};

/// Returns the digest of the last world.
std::uint64_t serve(int socket) {
    World world;
    for (int index = 0; index < 5000; ++index)
        world.walkers.push_back({"walker " + std::to_string(index), index % 300});

    cairn::DeltaSender sender;
    cairn::Writer writer;
    std::vector<SocketSink> clients;
    while (world.tick < 120) {
        if (world.tick == 20) {
            sender.send_last(clients.emplace_back(socket)).value();
            std::printf("joining took %zu bytes\n", std::exchange(clients.back().sent, 0));
        }
        world.step();
        // One delta serves all clients.
        cairn::MemorySink frame;
        sender.send(cairn::encode(world, writer).value(), frame).value();
        for (SocketSink& client : clients) client.write(frame.bytes).value();
    }
    const cairn::View last = writer.view().value();
    std::printf("a tick took %zu bytes, for a world of %zu\n", clients.back().sent / 100, last.bytes().size());
    return cairn::digest(last).value();
}

/// Returns the last world, once the server has closed the connection.
cairn::Result<World> follow(int socket) {
    cairn::FrameReader reader({.stream_bytes = 1 << 20});
    World world;
    std::array<std::byte, 4096> received{};
    while (const ssize_t count = recv(socket, received.data(), received.size(), 0)) {
        if (count < 0) return last_system_error();
        if (const cairn::Status fed = reader.feed({received.data(), static_cast<std::size_t>(count)}); !fed)
            return fed.error();
        while (const std::optional<cairn::Block> message = reader.next()) {
            if (const cairn::Status read = cairn::decode_into(message->view(), world); !read) return read.error();
        }
    }
    if (const cairn::Status ended = reader.finish(); !ended) return ended.error();
    return world;
}

} // namespace

int main() {
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0) return 1;
    World followed;
    std::thread client([&] { followed = follow(sockets[1]).value(); });
    const std::uint64_t served = serve(sockets[0]);
    close(sockets[0]);
    client.join();
    close(sockets[1]);

    const cairn::Block encoded = cairn::encode(followed).value();
    const bool is_in_sync = cairn::digest(encoded.view()).value() == served;
    std::printf("the client is at tick %u, and %s\n", followed.tick, is_in_sync ? "in sync" : "out of sync");
    return is_in_sync ? 0 : 1;
}
