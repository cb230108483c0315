#include "support/random_document.hpp"

#include <cairn/encode.hpp>

#include <numeric>
#include <thread>

namespace test::document_children {
namespace {

static_assert(std::ranges::random_access_range<Children> && std::ranges::sized_range<const Children>);

std::vector<int> counting(std::size_t count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

int value_in(const Node& node) { return node.as<int>().value(); }

void change_alike(Children& children, std::vector<int>& model, Dice& dice) {
    const auto at = static_cast<std::ptrdiff_t>(dice.below(model.size() + 1));
    const auto end = at + static_cast<std::ptrdiff_t>(
                              dice.below(std::min<std::size_t>(model.size() - static_cast<std::size_t>(at), 4) + 1));
    const int number = static_cast<int>(dice.below(1000));
    const std::size_t kind = dice.below(5);
    if (kind == 0) {
        children.insert(children.begin() + at, Node::of(number).value());
        model.insert(model.begin() + at, number);
    } else if (kind == 1) {
        children.erase(children.begin() + at, children.begin() + end);
        model.erase(model.begin() + at, model.begin() + end);
    } else if (kind == 2) {
        children.push_back(Node::of(number).value());
        model.push_back(number);
    } else if (kind == 3) {
        std::reverse(children.begin() + at, children.begin() + end);
        std::reverse(model.begin() + at, model.begin() + end);
    } else if (at != end) {
        CHECK(value_in(children.begin()[at]) == model.begin()[at]);
    }
}

TEST_CASE("children change as a vector does") {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        std::vector<int> model = counting(dice.below(600));
        Node array = Node::of(model).value();
        for (int step = 0; step < 30; ++step) change_alike(array.children, model, dice);
        REQUIRE(array.as<std::vector<int>>().value() == model);

        const auto is_odd = [](int number) { return number % 2 != 0; };
        CHECK(erase_if(array.children, [&](const Node& child) { return is_odd(value_in(child)); }) ==
              std::erase_if(model, is_odd));
        std::ranges::sort(array.children, {}, value_in);
        std::ranges::sort(model);
        CHECK(array.as<std::vector<int>>().value() == model);
    }
}

TEST_CASE("a reference to a child outlasts changes to its siblings, and a copy is independent of it") {
    Node array = Node::of(counting(5)).value();
    Node& third = array.children[2];
    erase_if(array.children, [](const Node& child) { return value_in(child) == 0; });
    const Node copy = array;
    third.set("", 9).value();
    CHECK(array.as<std::vector<int>>().value() == std::vector{1, 9, 3, 4});
    CHECK(copy.as<std::vector<int>>().value() == std::vector{1, 2, 3, 4});
}

TEST_CASE("an edit of a long array takes memory for what it touches, and one of all elements is refused") {
    const Block block = build([](Writer& out) { out.array("tiles", std::vector<std::uint8_t>(100'000)); });
    Node root = Node::from(block.view(), {.memory_bytes = 120'000}).value();
    const Node copy = root;
    REQUIRE(outcome(root.set("tiles[70000]", std::uint8_t{1})) == "ok");
    REQUIRE(outcome(root.set("tiles[100000]", std::uint8_t{2})) == "ok");
    REQUIRE(outcome(root.remove("tiles[0]")) == "ok");
    for (int position = 0; position < 1000; ++position)
        CHECK(root.get<int>("tiles[" + std::to_string(position) + ']').value() == 0);
    CHECK(code_of(root.set("tiles[*]", std::uint8_t{3})) == ErrorCode::limit);

    std::vector<std::uint8_t> wanted(100'000);
    wanted[69'999] = 1;
    wanted.back() = 2;
    CHECK(root.get<std::vector<std::uint8_t>>("tiles").value() == wanted);
    CHECK(copy.to_block().value() == block);
}

TEST_CASE("past the limit, a node can still be read, but not changed by a path") {
    const Block block = encode(counting(1000)).value();
    Node root = Node::from(block.view(), {.memory_bytes = 20'000}).value();
    for (const Node& number : root.children[0].children) CHECK(number.type() == Type::s_int32);
    CHECK(root.get<int>("[0][7]").value() == 7);
    CHECK(root.find("[0][8]") != nullptr);
    CHECK(code_of(root.remove("[0][8]")) == ErrorCode::limit);
}

TEST_CASE("threads may read one node at once" * doctest::skip(!HAS_THREADS)) {
    std::vector<std::map<std::string, std::string>> rows;
    for (const int number : counting(300)) rows.push_back({{"name", std::to_string(number)}});
    const Node shared = Node::of(rows).value();
    std::array<std::size_t, 3> letters{};
    std::vector<std::thread> readers;
    readers.reserve(letters.size());
    for (std::size_t& count : letters) {
        readers.emplace_back([&] {
            for (const Node& row : shared.children) count += Node(row).children.front().text().size();
            count += shared.select("[name=7]").value().size();
        });
    }
    for (std::thread& reader : readers) reader.join();
    CHECK(letters == std::array<std::size_t, 3>{791, 791, 791});
}

struct OldMap {
    int gold = 0;
    std::vector<int> cells;
    std::vector<int> heights;
};
CAIRN_FIELDS(OldMap, gold, cells, heights);

struct NewMap {
    int coins = 0;
    std::vector<int> tiles;
    std::vector<int> heights;
};

/// What a step does beside its renames.
using Extra = std::function<void(Node&)>;

Status rename_fields(Node& map, const Extra& extra) {
    extra(map);
    return map.move("gold", "coins").and_then([&] { return map.move("cells", "tiles"); });
}

constexpr auto cairn_describe(Tag<NewMap> /*type*/) {
    return fields(field("coins", &NewMap::coins), field("tiles", &NewMap::tiles), field("heights", &NewMap::heights))
        .schema<1, rename_fields>();
}

Result<NewMap> migrated(const Extra& extra, const Limits& limits = {}) {
    const Block old = encode(OldMap{7, counting(1000), std::vector(1000, 2)}).value();
    return decode<NewMap>(old.view(), {.context = extra, .limits = limits});
}

TEST_CASE("a migration's fields are right whether it renamed, changed or left them") {
    const NewMap map =
        migrated([](Node& root) { root.set("heights[999]", 5).value(); }, {.memory_bytes = 20'000}).value();
    CHECK(map.coins == 7);
    CHECK(map.tiles == counting(1000));
    CHECK(map.heights.size() == 1000);
    CHECK(map.heights.back() == 5);

    const auto swap_both = [](Node& root) { std::swap(root.find("cells")->children, root.find("heights")->children); };
    CHECK(migrated(swap_both).value().heights == counting(1000));
}

TEST_CASE("a migration that opens too much fails, even if the step takes no notice") {
    const auto open_all = [](Node& root) {
        for (Node& cell : root.children[1].children) cell = Node::of(std::min(value_in(cell), 0) + 1).value();
        CHECK(root.find("heights") != nullptr);
    };
    CHECK(migrated(open_all).value().tiles == std::vector(1000, 1));
    CHECK(code_of(migrated(open_all, {.memory_bytes = 20'000})) == ErrorCode::limit);
}

TEST_CASE("a node that a migration keeps outlasts the stream") {
    Node kept;
    migrated([&](Node& root) {
        root.set("cells[1]", 9).value();
        kept = root;
    }).value();
    CHECK(kept.get<int>("cells[1]").value() == 9);
    CHECK(kept.get<int>("cells[999]").value() == 999);
    CHECK(kept.get<std::vector<int>>("heights").value() == std::vector(1000, 2));
}

} // namespace
} // namespace test::document_children
