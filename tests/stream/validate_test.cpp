#include "support/check.hpp"

#include <cairn/encode.hpp>

namespace test::stream_validate {
namespace {

std::string verdict(const std::string& stream) { return outcome(Block::from_bytes(bytes_of(stream))); }
std::string array_verdict(const std::string& array) { return verdict('L' + record("a", 18, array)); }

Result<std::string> classic(const std::string& records, Form form) {
    return save_bytes(from_xml(records), {.form = form, .classic = true});
}

TEST_CASE("a damaged stream is refused with its offset, path and cause") {
    const std::string inner = 'L' + record("ok", 0, "\1") + record("ok", 0, "\2");
    CHECK(verdict('L' + record("hero", 12, inner)) == "byte 29: hero.ok#1: a bool is 2, not 0 or 1");
    CHECK(verdict("") == Mentions{"no byte-order mark"});
    CHECK(verdict("X") == Mentions{"L or B"});
    CHECK(verdict("Lab") == Mentions{"header is cut short"});
    CHECK(verdict('L' + record(std::string(4097, 'x'), 17, "")) == Mentions{"longer than 4096"});
    CHECK(verdict('L' + record("a", 255, "")) == Mentions{"255 is not"});
    CHECK(verdict('L' + record("a", 17, "x")) == Mentions{"null takes 0 bytes"});
    CHECK(verdict('B' + record("a", 17, "")) == Mentions{"big-endian block can't hold null"});
    CHECK(verdict('L' + record("a", 9, "abc\0"sv)) == Mentions{"a: wanted float"});
}

TEST_CASE("an array has one encoding only") {
    CHECK(array_verdict(u32(0) + '\2') == Mentions{"1 byte left over"});
    CHECK(array_verdict(u32(1) + "\2ab") == Mentions{"1 byte left over"});
    CHECK(array_verdict("ab") == Mentions{"cut short"});
    CHECK(array_verdict(u32(1) + "\x11x") == Mentions{"17 is not a kind"});
    CHECK(array_verdict(u32(1) + "\xC8x") == Mentions{"200 is not a kind"});
    CHECK(array_verdict(u32(1) + '\10' + u32(9) + "abc") == Mentions{"larger than"});
    CHECK(array_verdict(u32(1) + '\xFF' + record("id", 17, "")) == Mentions{"has an id"});
    CHECK(array_verdict(u32(1) + '\xFF' + record("", 12, 'L' + record("x", 17, ""))) == Mentions{"wrong kind"});
    CHECK(array_verdict(u32(1) + '\xFF' + record("", 12, "B")) == Mentions{"must start with L"});
    CHECK(array_verdict(u32(1) + '\xFF' + record("", 9, "1\0"sv)) == Mentions{"classic float"});
    CHECK(array_verdict(u32(1) + '\14' + record("on", 0, "\7")) ==
          Mentions{"a: a bool is 7, not 0 or 1, in the column \"on\""});
}

std::string branch(int kind, std::size_t count, const std::string& column) {
    return static_cast<char>(kind) + u32(count) + u32(column.size()) + column;
}

std::optional<ErrorCode> code_for(std::size_t count, int kind, const std::string& column) {
    return code_of(Block::from_bytes(bytes_of('L' + record("a", 18, u32(count) + static_cast<char>(kind) + column))));
}

TEST_CASE("any well-formed union or dictionary is read, however short") {
    const std::string twice = "\0\1"s + branch(2, 1, "a") + branch(2, 1, "b");
    const Block block = Block::from_bytes(bytes_of('L' + record("a", 18, u32(2) + '\xFE' + twice))).value();
    CHECK(block == from_xml("<array id='a' of='u_int8'>97 98</array>"));
    CHECK(block.view().get<std::vector<int>>("a").value() == std::vector{97, 98});
    CHECK(block.view().get<Array>("a").value().element_type() == Type::u_int8);
    CHECK(code_for(1, 253, "\0"s + u32(1) + u32(1) + "x") == std::nullopt);
}

TEST_CASE("a union or a dictionary that breaks the format is damaged") {
    const std::string null = branch(17, 1, "");
    const std::vector<std::string> unions{"\0"s,
                                          "\1" + null,
                                          "\0"s + null + null,
                                          "\0"s + null + 'x',
                                          "\0"s + branch(17, 1, "x"),
                                          "\0"s + branch(17, 2, ""),
                                          "\0"s + branch(0, 1, "\2"),
                                          "\0"s + branch(4, 1, "x"),
                                          "\0\2"s + u32(1) + u32(9) + 'x'};
    for (const std::string& column : unions) CHECK(code_for(1, 254, column) == ErrorCode::damaged);
    CHECK(code_for(2, 254, "\1\0"s + null + null) == ErrorCode::damaged);
    const std::string value = u32(1) + 'x';
    const std::vector<std::string> dictionaries{"\0"s,
                                                "\0"s + u32(0),
                                                "\1" + u32(1) + value,
                                                "\0"s + u32(2) + u32(0) + value,
                                                "\0"s + u32(1) + value + 'y',
                                                "\0"s + u32(1) + u32(2) + 'x',
                                                "\0"s + u32(~0U)};
    for (const std::string& column : dictionaries) CHECK(code_for(1, 253, column) == ErrorCode::damaged);
}

TEST_CASE("a kind of column that this release doesn't know is too new, wherever it is") {
    CHECK(code_for(1, 200, "x") == ErrorCode::too_new);
    CHECK(code_for(1, 12, record("field", 19, "x")) == ErrorCode::too_new);
    CHECK(code_for(1, 254, "\0"s + branch(252, 1, "x")) == ErrorCode::too_new);
    CHECK(code_for(1, 9, "x") == ErrorCode::damaged);
}

TEST_CASE("classic floats may have a decimal comma, and need a copy") {
    const std::string stream = 'L' + record("f", 9, "2,500000\0"sv);
    CHECK(brief(Block::from_bytes(bytes_of(stream)).value()) == "<float id='f'>2.5</float>");
    CHECK(outcome(View::from_bytes(bytes_of(stream))) == Mentions{"Block::from_bytes"});
}

TEST_CASE("classic export writes only the engine's types") {
    const std::string records =
        "<null id='n'/><array id='a' of='s_int64'>-1</array><double id='d'>0.1</double><float>-nan</float>";
    for (const Form form : {Form::binary, Form::xml}) {
        CHECK(brief(load_bytes(classic(records, form).value()).value()) ==
              "<list id='a'><s_int32>-1</s_int32></list><double id='d'>0.1</double><float>nan(0xffc00000)</float>");
    }
    CHECK(classic(records, Form::xml).value() == Mentions{"<float>-nan</float>"});
    CHECK(save_bytes(from_xml(records), {.classic = true, .level = 0}).value() == Mentions{record("d", 10, "0.1\0"sv)});
}

TEST_CASE("classic export names what it can't say") {
    for (const Form form : {Form::binary, Form::xml}) {
        CHECK(outcome(classic("<array id='a' of='u_int64'>1 4294967296</array>", form)) ==
              Mentions{"a[1]: the classic form can't hold 4294967296"});
        CHECK(outcome(classic("<string id='s' enc='hex'>00</string>", form)) ==
              Mentions{"s: the classic form can't hold a string with a NUL"});
        CHECK(outcome(classic("<array id='a'><null/></array>", form)) ==
              Mentions{"a[0]: the classic form can't hold a null"});
        CHECK(outcome(classic("<float id='f'>nan(0x7fc00001)</float>", form)) == Mentions{"payload"});
        CHECK(outcome(classic("<record id='r' type='20'/>", form)) == Mentions{"type 20"});
    }
    CHECK(outcome(classic("<string id='s' enc='hex'>1C</string>", Form::binary)) == "ok");
    CHECK(outcome(classic("<string id='s' enc='hex'>1C</string>", Form::xml)) == Mentions{"s: classic XML can't hold"});
    CHECK(outcome(classic("<bool hexid='1C'>1</bool>", Form::xml)) == Mentions{"needs hex"});
}

} // namespace
} // namespace test::stream_validate
