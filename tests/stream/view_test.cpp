#include "support/check.hpp"

#include <cairn/reader.hpp>

#include <limits>

namespace test::stream_view {
namespace {

template <class To, class From>
Result<To> convert(From number) {
    const Block block = build([&](Writer& out) { out.put("n", number); });
    return block.view().get<To>("n");
}

TEST_CASE("a default is used only where the record is absent") {
    const Block block =
        from_xml("<string id='mana'>lots</string><u_int8 id='gold'>9</u_int8><u_int8 id='gold'>1</u_int8>");
    const View root = block.view();
    CHECK(root.get_or("gold", 50).value() == 9);
    CHECK(root.get_or("luck", 50).value() == 50);
    CHECK(root.get_or("title", "none").value() == "none");
    CHECK(outcome(root.get_or("mana", 50)) == "input: mana: wanted s_int32, found string \"lots\"");
    CHECK(outcome(root.get<int>("luck")) == "input: luck: no such record");
}

TEST_CASE("numbers convert exactly when no value is lost") {
    CHECK(convert<std::int8_t>(std::uint64_t{127}).value() == 127);
    CHECK(convert<float>(1 << 24).value() == 16777216.0F);
    CHECK(convert<int>(-3.0).value() == -3);
    CHECK(convert<float>(0.1).value() == 0.1F);
    CHECK(convert<std::int64_t>(-0x1p63).value() == std::numeric_limits<std::int64_t>::min());
    CHECK(outcome(convert<std::uint16_t>(70000)) == "n: 70000 does not fit u_int16");
    CHECK(outcome(convert<std::uint64_t>(-1)) == "n: -1 does not fit u_int64");
    CHECK(outcome(convert<float>((1 << 24) + 1)) == "n: 16777217 does not fit float");
    CHECK(outcome(convert<int>(0.5F)) == "n: 0.5 does not fit s_int32");
    CHECK(outcome(convert<float>(1e300)) == "n: 1e+300 does not fit float");
    CHECK(outcome(convert<float>(1e-300)) == "n: 1e-300 does not fit float");
    CHECK(!convert<std::int64_t>(0x1p63));
    CHECK(!convert<double>(std::numeric_limits<std::uint64_t>::max()));
    CHECK(!convert<int>(std::numeric_limits<double>::quiet_NaN()));
    CHECK(outcome(convert<bool>(1)) == "n: wanted bool, found s_int32 1");
}

TEST_CASE("errors name the path through lists, arrays and repeated ids") {
    const Block block = from_xml("<null id='a.b'/><list id='a.b'><array id='party'>"
                                 "<list><string id='name'>A</string></list><list><string id='name'>B</string></list>"
                                 "</array><null/></list>");
    const View inner = (*++block.view().begin()).as<View>().value();
    std::vector<std::string> messages;
    for (const Record member : inner.get<Array>("party").value()) {
        messages.push_back(outcome(member.as<View>().value().get<bool>("name")));
        messages.push_back(outcome(member.as<View>().value().get<int>("age")));
        messages.push_back(outcome(member.as<int>()));
    }
    CHECK(messages.at(3) == R"(input: "a.b"#1.party[1].name: wanted bool, found string "B")");
    CHECK(messages.at(4) == R"(input: "a.b"#1.party[1].age: no such record)");
    CHECK(messages.at(5) == R"(input: "a.b"#1.party[1]: wanted s_int32, found list)");
    CHECK(inner.at("").value().path().text() == R"("a.b"#1[1])");
}

TEST_CASE("a reader takes repeated ids in turn, and fields in any order") {
    const Block block = from_xml("<u_int8 id='a'>1</u_int8><u_int8 id='b'>2</u_int8><u_int8 id='b'>3</u_int8>");
    Reader reader(block.view());
    CHECK(reader.get<int>("b").value() == 2);
    CHECK(reader.get_or("absent", 9).value() == 9);
    CHECK(reader.get<int>("b").value() == 3);
    CHECK(outcome(reader.get<int>("b")) == "input: b: no further record has this id");
    CHECK(!reader.next("a"));
    CHECK(reader.get<int>("a").value() == 1);
}

TEST_CASE("a reader gets through a million equal ids") {
    const Block block = build([](Writer& out) {
        for (int i = 0; i < 1'000'000; ++i) out.put("n", i);
    });
    Reader reader(block.view());
    int count = 0;
    while (reader.next("n")) ++count;
    CHECK(count == 1'000'000);
}

TEST_CASE("views outlive the moving of their block, and copies own their bytes") {
    Block first = from_xml("<string id='s'>text</string>");
    const View view = first.view();
    const Block moved = std::move(first);
    first = moved;
    CHECK(view.get<std::string_view>("s").value() == "text");
    CHECK(first == moved);
    CHECK(first.view().bytes().data() != view.bytes().data());
    CHECK(View().checksum() == 0x4d004d);
}

TEST_CASE("an array tells its size and its elements' type") {
    const Block block = from_xml("<array id='a' of='u_int8'>1 2</array><array id='b'><null/><list/></array>"
                                 "<array id='c'><null/></array><array id='d'/>");
    CHECK(block.view().get<Array>("a").value().size() == 2);
    CHECK(block.view().get<Array>("a").value().element_type() == Type::u_int8);
    CHECK(!block.view().get<Array>("b").value().element_type());
    CHECK(block.view().get<Array>("c").value().element_type() == Type::null);
    CHECK(block.view().get<Array>("d").value().empty());
}

} // namespace
} // namespace test::stream_view
