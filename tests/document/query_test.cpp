#include "support/random_document.hpp"

#include <cairn/tree.hpp>
#include <cairn/encode.hpp>

namespace test::document_query {
namespace {

constexpr const char* items = R"(<array id="items">
  <list><string id="name">axe</string><u_int8 id="price">10</u_int8><float id="wear">0.1</float></list>
  <list><string id="name">war, axe</string><s_int64 id="price">-3</s_int64><bool id="rare">1</bool></list>
  <list><string id="name">10</string><u_int64 id="price">18446744073709551615</u_int64><null id="rare"/>
    <list id="info"><array id="tags" of="u_int8">1 5 9</array></list></list>
</array><u_int8 id="*">1</u_int8>)";

std::string matches(std::string_view path) {
    const Document document{from_xml(items)};
    const Result<std::vector<RecordPath>> paths = document.select(path);
    if (!paths) return paths.error().message();
    CHECK(*paths == Node::from(document.block.view()).value().select(path).value());
    std::string text;
    for (const RecordPath& found : *paths) text += found.text() + ' ';
    return text;
}

TEST_CASE("a query compares a field as its own type") {
    CHECK(matches("items[*].rare") == "items[1].rare items[2].rare ");
    CHECK(matches("items[name=axe].price") == "items[0].price ");
    CHECK(matches(R"(items[name = "war, axe"])") == "items[1] ");
    CHECK(matches("items[name=10.0]").empty());
    CHECK(matches("items[price=10.0]") == "items[0] ");
    CHECK(matches("items[price<9.5]") == "items[1] ");
    CHECK(matches("items[price>=10, name!=axe]") == "items[2] ");
    CHECK(matches("items[price=18446744073709551614]").empty());
    CHECK(matches("items[price>-1]") == "items[0] items[2] ");
    CHECK(matches("items[wear=0.1]") == "items[0] ");
    CHECK(matches("items[rare=true]") == "items[1] ");
    CHECK(matches("items[rare=null]") == "items[2] ");
    CHECK(matches("items[rare!=true]") == "items[2] ");
    CHECK(matches("items[info.tags[1]=5].info.tags[.>1]") == "items[2].info.tags[1] items[2].info.tags[2] ");
    CHECK(matches("items[price>cheap]").empty());
}

TEST_CASE("a plain path keeps its meaning, and a broken query says where it is wrong") {
    CHECK(matches("*") == "* ");
    CHECK(matches("[0][1].name") == "items[1].name ");
    CHECK(matches("items[name]") == Mentions{"at character 11"});
    CHECK(matches("items[name=]") == Mentions{"wanted a value"});
    CHECK(matches("items[name=axe") == Mentions{"wanted ]"});
    CHECK(code_of(RecordPath::parse("items[*]")) == ErrorCode::invalid);
}

TEST_CASE("a tree sets and removes all that match, and its other functions want one") {
    const Block block = from_xml(items);
    Node root = Node::from(block.view()).value();
    CHECK(root.get<int>("items[name=axe].price").value() == 10);
    CHECK(code_of(root.at("items[*]")) == ErrorCode::invalid);
    CHECK(code_of(root.remove("items[*]")) == ErrorCode::invalid);
    CHECK(code_of(root.set("items[name=bow].price", 1)) == ErrorCode::not_found);
    root.set("items[*].rare", 7).value();
    CHECK(root.select("items[rare=7]").value().size() == 3);
    CHECK(root.remove_all("items[price>0]").value() == 2);
    CHECK(root.get<std::string>("items[*].name").value() == "war, axe");
}

TEST_CASE("a bulk edit that fails for one record changes none") {
    Document document{from_xml(items)};
    const Result<std::size_t> count = document.set("items[*].price", "-1");
    CHECK(code_of(count) == ErrorCode::out_of_range);
    CHECK(count.error().path().text() == "items[0].price");
    CHECK(document.set("items[1].info.x", "1", Type::u_int8).error().path().text() == "items[1].info");
    CHECK(code_of(document.set("items.x", "1", Type::u_int8)) == ErrorCode::invalid);
    CHECK(document.block == from_xml(items));
}

/// Edits a tree and a stream alike, at a path that leads down at random. Says whether anything was edited.
bool check_random_edit(Node& tree, Document& document, Dice& dice) {
    std::string path;
    const Node* node = &tree;
    while (!node->children.empty() && (path.empty() || !dice.one_in(4))) {
        const std::size_t position = dice.below(node->children.size());
        path += dice.one_in(6) ? "[*]" : '[' + std::to_string(position) + ']';
        node = &node->children[position];
    }
    if (path.empty()) return false;
    CAPTURE(path);
    bool is_edited = true;
    if (dice.one_in(3)) {
        CHECK(document.remove(path).value() == tree.remove_all(path).value());
    } else if (document.set(path, "7", dice.one_in(2) ? Type::string : Type::u_int8)) {
        const Document found = document.extract(path).value();
        tree.set(path, Node::parse((*found.block.view().begin()).type(), "7").value()).value();
    } else {
        is_edited = false;
    }
    REQUIRE(outcome(View::from_bytes(document.block.view().bytes())) == "ok");
    CHECK(document.block == tree.to_block().value());
    return is_edited;
}

TEST_CASE("an edit of a stream gives what the same edit of its tree gives") {
    std::size_t edits = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Document document{Model::random(dice).written()};
        Node tree = Node::from(document.block.view()).value();
        for (int edit = 0; edit < 4; ++edit) {
            if (check_random_edit(tree, document, dice)) ++edits;
        }
    }
    CHECK(edits > 400);
}

TEST_CASE("the same holds for long columns of every kind" * doctest::test_suite("large")) {
    using Choice = std::variant<int, std::string, std::vector<std::optional<float>>>;
    std::vector<std::tuple<std::string, std::string, Choice, std::vector<Choice>>> rows;
    for (int row = 0; row < 1500; ++row) {
        const std::array<Choice, 3> choices{row, "some", std::vector<std::optional<float>>{1.5F, std::nullopt}};
        const Choice& choice = choices[static_cast<std::size_t>(row / 400 % 3)];
        rows.emplace_back(std::to_string(row), std::to_string(row % 5), choice,
                          std::vector<Choice>(row % 3 == 0 ? 2 : 0, choice));
    }
    std::size_t edits = 0;
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Block block = encode(rows).value();
        Document document{seed % 3 == 0 ? in_format_1(block) : block};
        Node tree = Node::from(document.block.view()).value();
        for (int edit = 0; edit < 3; ++edit) {
            if (check_random_edit(tree, document, dice)) ++edits;
        }
    }
    CHECK(edits > 10);
}

} // namespace
} // namespace test::document_query
