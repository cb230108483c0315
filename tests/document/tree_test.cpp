#include "support/random_document.hpp"

#include <cairn/document.hpp>
#include <cairn/encode.hpp>

namespace test::document_tree {
namespace {

Node tree(const std::string& records) {
    const Block block = from_xml(records);
    return Node::from(block.view()).value();
}

std::string shown(const Node& node) { return brief(node.to_block().value()); }

TEST_CASE("any stream survives as a tree") {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        const Block block = Model::random(dice).written();
        CHECK(Node::from(block.view()).value().to_block().value() == block);
    }
}

TEST_CASE("records are set, inserted, moved and removed by path") {
    Node root = tree("<u_int8 id='a'>1</u_int8><array id='b.c' of='u_int8'>1 2</array><u_int8 id='a'>2</u_int8>");
    CHECK(root.get<int>("a#1").value() == 2);
    CHECK(root.get<std::vector<int>>("\"b.c\"").value() == std::vector{1, 2});
    root.set("a#1", "two").value();
    root.set("hero", Node()).value();
    root.set("hero.at", std::pair(true, false)).value();
    root.insert("[1][0]", Node::parse(Type::u_int8, "9").value()).value();
    root.move("a", "[0][3]").value();
    root.move("\"b.c\"", "path").value();
    CHECK(root.remove("hero.at[0]").value().text() == "1");
    CHECK(shown(root) == "<array id='path' of='u_int8'>9 1 2 1</array><string id='a'>two</string>"
                         "<list id='hero'><list id='at'><bool>0</bool></list></list>");
}

TEST_CASE("an edit that fails names its path, and changes nothing") {
    Node root = tree("<list id='a'><null id='n'/></list><array id='b'/>");
    const Node before = root;
    CHECK(outcome(root.set("x.y", 1)) == "x: no such record");
    CHECK(outcome(root.set("a.n.y", 1)) == "a.n.y: no such record");
    CHECK(outcome(root.insert("b[1]", Node())) == "b[1]: no such record");
    CHECK(outcome(root.insert("b.id", Node())) == "b.id: an array's element can't have an id");
    CHECK(outcome(root.move("a", "a.inside")) == "a: no such record");
    CHECK(outcome(root.remove("")) == Mentions{"root"});
    CHECK(outcome(root.get<int>("a.n")) == "a.n: wanted s_int32, found null");
    CHECK(root.find("a[") == nullptr);
    CHECK(root == before);
}

TEST_CASE("a document keeps its form, its checksum and its comments through an edit") {
    MemorySource source(
        bytes_of("<Data cs='0'>\n<!-- first -->\n<null id='a'/>\n<u_int8 id='b'>1</u_int8> <!-- second -->\n</Data>"));
    Document document = load_document(source).value();
    document.root.move("a", "[1]").value();
    document.root.set("b", true).value();
    MemorySink sink;
    save(sink, document).value();
    const std::string saved(text_of(sink.bytes));
    CHECK(saved == Mentions{"'>\n<bool id='b'>1</bool> <!-- second -->\n<!-- first -->\n<null id='a'/>\n"});
    CHECK(outcome(load_bytes(saved, {.strict = true})) == "ok");
}

TEST_CASE("a node's stream counts against the memory limit") {
    const Block block = build([](Writer& out) { out.array("a", std::vector<std::uint8_t>(5000)); });
    CHECK(outcome(Node::from(block.view(), {.memory_bytes = 5000})) == Mentions{"memory_bytes"});
}

} // namespace
} // namespace test::document_tree
