#include "reflect/values.hpp"
#include "support/fake_disk.hpp"

#include <cairn/path.hpp>
#include <cairn/tree.hpp>

#include <deque>

namespace test {
namespace {

struct Twin {
    int number = 0;
};

} // namespace

/// Defined in support/twin.cpp, for that file's own `Twin`.
Context context_with_other_twin();

} // namespace test

// The addresses that hooks keep, and the objects that the context gives them.
namespace test::reflect_hooks {
namespace {

struct Room {
    int size = 0;
    const Room* self = nullptr;

    void remember() { self = this; }
    [[nodiscard]] bool has_stayed() const { return self == this; }
};
CAIRN_FIELDS(Room, size, CAIRN_UNSAVED(self), CAIRN_AFTER_LOAD(&Room::remember));

TEST_CASE("the root stays where its hook saw it, on every way of loading") {
    FakeDisk disk;
    save("room.xml", Room{4}, {.file_system = &disk}).value();
    const Block block = build([](Writer& out) { out.put("room", Room{4}); });
    const Node tree = Node::from(block.view()).value();
    const View fields = block.view().get<View>("room").value();

    const std::array<Result<Room>, 6> rooms{decode<Room>(fields),
                                            load<Room>("room.xml", {.file_system = &disk}),
                                            path::load<Room>({.game = ".", .file_system = &disk}, "room.xml"),
                                            block.view().get<Room>("room"),
                                            block.view().get_or("room", Room()),
                                            tree.get<Room>("room")};
    for (const Result<Room>& room : rooms) CHECK((room->size == 4 && room->has_stayed()));
}

struct House {
    std::map<std::string, Room> by_name{{"hall", {}}};
    std::map<int, std::optional<Room>> by_number{{1, Room()}};
    std::vector<Room> row{2};
    std::deque<Room> queue{2};
    std::variant<int, std::array<Room, 1>> wing = std::array<Room, 1>();
};
CAIRN_FIELDS(House, by_name, by_number, row, queue, wing);

TEST_CASE("elements and a map's values stay where their hooks saw them") {
    const Result<House> house = reread<House>(House());
    CHECK(house->by_name.at("hall").has_stayed());
    CHECK(house->by_number.at(1)->has_stayed());
    CHECK((house->row.front().has_stayed() && house->queue.front().has_stayed()));
    CHECK(std::get<1>(house->wing)[0].has_stayed());
    CHECK(code_of(read<std::map<std::string, Room>>("<list id='a'/><list id='a'/>")) == ErrorCode::ambiguous);
}

TEST_CASE("the context tells types of one name apart") {
    CHECK(context_with_other_twin().find<Twin>() == nullptr);
    const auto context_with_local = [] {
        struct Local {};
        static Local local;
        return Context(local);
    };
    const Context other = context_with_local();
    struct Local {};
    CHECK(other.find<Local>() == nullptr);
    Twin twin;
    CHECK(Context(twin).find<Twin>() == &twin);
}

} // namespace
} // namespace test::reflect_hooks
