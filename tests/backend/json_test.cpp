#include "schema/schemas.hpp"
#include "support/files.hpp"
#include "support/random_document.hpp"

#include <cairn/document.hpp>
#include <cairn/merge.hpp>
#include <cairn/salvage.hpp>

namespace test::backend_json {
namespace {

std::string records_of(std::string_view json) {
    const Result<Block> block = load_bytes(json);
    return block ? brief(*block) : outcome(block);
}

std::string as_json(const Block& block, SaveOptions options = {}) {
    options.form = Form::json;
    const Result<std::string> text = save_bytes(block, options);
    return text ? *text : outcome(text);
}

std::string on_one_line(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

Document document_of(std::string_view text, const LoadOptions& options = {}) {
    MemorySource source(bytes_of(text));
    return load_document(source, options).value();
}

/// In the standard layout.
std::string text_of_document(Document document, const SaveOptions& options = {}) {
    document.layout = {};
    MemorySink sink;
    const Status saved = save(sink, document, options);
    return saved ? std::string(text_of(sink.bytes)) : outcome(saved);
}

TEST_CASE("JSON's values get the plainest types that hold them") {
    CHECK(
        records_of(
            R"({"a": 1, "b": -2147483649, "c": 18446744073709551615, "d": 1.0, "e": -0, "f": null, "g": true})") ==
        "<s_int32 id='a'>1</s_int32><s_int64 id='b'>-2147483649</s_int64><u_int64 id='c'>18446744073709551615</u_int64>"
        "<double id='d'>1</double><double id='e'>-0</double><null id='f'/><bool id='g'>1</bool>");
    CHECK(records_of(R"({"$version": 2, "p": {"$ref": 0}})") ==
          "<u_int32 id='$version'>2</u_int32><list id='p'><u_int32 id='$ref'>0</u_int32></list>");
    CHECK(records_of("[1, 2]") == "<array of='s_int32'>1 2</array>");

    CHECK(records_of("[100000000000000000000]") == "<array of='double'>1e+20</array>");
}

TEST_CASE("any JSON comes back equal from binary and from XML") {
    const std::string long_key = R"({")" + std::string(5000, 'k') + R"(":1})";
    for (const std::string& json :
         {"{}"s, "[]"s, "7"s, "null"s, R"("")"s, "[[],{},[{}]]"s, "[1,2.5,1.0,-0.0,1e+300]"s,
          R"({"a":1,"a":{"a":[]}})"s, R"({"":1})"s, R"({"a\u0000b":[{"":{"":2}}],"$member":{"key":"","value":1}})"s,
          long_key, R"({"$as":"u_int8","$value":5})"s, R"({"$value":[{"$ref":0}],"$shared":[1]})"s,
          R"({"$value":{},"$shared":[]})"s, R"([{"$ref":0}])"s, R"({"$ref":1})"s,
          "[-9223372036854775808,18446744073709551615]"s}) {
        CAPTURE(json);
        const Block block = load_bytes(json).value();
        CHECK(survives(block));
        Notices notices;
        CHECK(on_one_line(as_json(Block(block.view()), {.notices = notices.sink()})) == json);
        CHECK(notices.all().empty());
    }
}

TEST_CASE("JSON is told by its content, however it was saved") {
    const std::string text = "// c\r\n{\"a\": [1,], /* d */}";
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char c : text) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    for (const std::string& file : {text, "\xEF\xBB\xBF" + text, little, big, std::string(3000, ' ') + text}) {
        LoadReport report;
        CHECK(brief(load_bytes(file, {.report = &report}).value()) == "<array id='a' of='s_int32'>1</array>");
        CHECK(report.form == Form::json);
    }
}

TEST_CASE("bad JSON is an error with its line and its path") {
    using enum ErrorCode;
    const std::vector<std::tuple<std::string, ErrorCode, std::size_t, std::string>> cases{
        {"\n\n{\"a\": [1,\n2 3]}", damaged, 4, "a"},
        {"{\"a\":\n'b'}", damaged, 2, ""},
        {"{\"a\": \"b\nc\"}", damaged, 1, ""},
        {"[\"\\ud800\"]", damaged, 1, ""},
        {"[\"\\udc00\"]", damaged, 1, ""},
        {"[\n\"\xE9\"]", damaged, 2, ""},
        {"{\"a\": 1e-999}", out_of_range, 1, "a"},
        {"[1e999]", out_of_range, 1, "[0]"},
        {"{}\n{}", damaged, 2, ""},
        {"{\"long enough\": 1}\0{}"s, damaged, 1, ""},
        {"{\"a\": [1,\n", damaged, 2, "a"},
        {"[1] /* ", damaged, 1, ""},
        {"[,]", damaged, 1, ""},
        {"[NaN]", damaged, 1, ""}};
    for (const auto& [json, code, line, path] : cases) {
        const Result<Block> block = load_bytes(json);
        const std::string message = outcome(block);
        CAPTURE(message);
        REQUIRE(code_of(block) == code);
        CHECK(block.error().line() == line);
        CHECK(block.error().path().text() == path);
    }
    MemorySource cut(bytes_of("{\"a\": [1,\n"));
    CHECK(code_of(salvage(cut)) == damaged);
}

TEST_CASE("JSON obeys the limits") {
    CHECK(load_bytes(repeat("[", 128) + repeat("]", 128)));
    CHECK(code_of(load_bytes(repeat("[", 129) + repeat("]", 129))) == ErrorCode::limit);
    CHECK(code_of(load_bytes(repeat("{\"\":", 100'000))) == ErrorCode::limit);
    const Limits limits{.stream_bytes = 1000, .expanded_bytes = 300'000};
    CHECK(code_of(load_bytes('"' + std::string(2000, 'a') + '"', {.limits = limits})) == ErrorCode::limit);
    CHECK(code_of(load_bytes("/*" + std::string(200'000, 'a'), {.limits = limits})) == ErrorCode::limit);
    CHECK(code_of(load_bytes("[" + repeat("1,", 100'000) + "]", {.limits = {.expanded_bytes = 1000}})) ==
          ErrorCode::limit);
}

TEST_CASE("JSON keeps its comments, and gets none from XML") {
    const std::string json = "// top\n{\n  // above\n  \"a\": 1, // beside\n  \"b\": [\n    1, // one\n    2, 3\n    "
                             "/* two\n  lines */\n  ],\n"
                             "  \"\": \"// text\" // odd\n}\n// end\n";
    CHECK(text_of_document(document_of(json)) == json);
    XmlNotes notes;
    document_of(text_of_document(document_of(json), {.form = Form::xml}), {.notes = &notes});
    CHECK(notes.comments.size() == 7);

    Document xml = document_of("<Data><!-- a */ b\n--><null id='x'/></Data>");
    Notices notices;
    CHECK(text_of_document(xml, {.form = Form::json, .notices = notices.sink()}) == "{\n  \"x\": null\n}\n");
    CHECK(notices.paths(NoticeCode::comments_dropped) == ". ");
    xml.form = Form::json;
    CHECK(document_of(text_of_document(xml)).root.has_same_data(xml.root));
}

TEST_CASE("a conflict in JSON has markers, and loads once one side is deleted") {
    const MergedDocument merged =
        merge(document_of(R"({"a": 1})"), document_of(R"({"a": 2})"), document_of(R"({"a": 3})")).value();
    const std::string text = text_of_document(merged.document);
    CHECK(text == "{\n<<<<<<< ours\n  \"a\": 2\n=======\n  \"a\": 3\n>>>>>>> theirs\n}\n");
    CHECK(outcome(load_bytes(text)) == Mentions{"merge conflict"});
}

TEST_CASE("without a schema, a notice counts what JSON loses") {
    Notices notices;
    const Block block =
        from_xml("<u_int8 id='a'>1</u_int8><float id='b'>inf</float><blob id='c'>0F</blob><char id='d'>x</char>"
                 "<list id='e'><bool>1</bool></list><string enc='hex'>FF</string>");
    CHECK(on_one_line(as_json(block, {.notices = notices.sink()})) ==
          R"({"a":1,"b":"inf","c":"0F","d":"x","e":[true],"[5]":{"$as":"record","$value":"08FF"}})");
    REQUIRE(notices.paths(NoticeCode::inexact) == ". ");
    CHECK(std::ranges::count(notices.seen[0].text, '(') == 7);
}

TEST_CASE("with a schema, any stream comes back from JSON with the same bytes") {
    const Schema anything = typed_schema("block").value();
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Block block = Model::random(dice).written();
        CHECK(stream_of(load_bytes(as_json(block, {.schema = &anything}), {.schema = &anything}).value()) ==
              stream_of(block));
    }
}

TEST_CASE("comments survive where a schema reshapes their records") {
    const Schema anything = typed_schema("block").value();
    const Document typed = document_of("{\"a\": {\"$as\": \"u_int8\", // why\n \"$value\": 5}}", {.schema = &anything});
    CHECK(text_of_document(typed, {.form = Form::xml}) == Mentions{"<!-- why-->\n  <u_int8 id=\"a\">5</u_int8>"});
}

TEST_CASE("in JSON, setting a number may widen it, and line breaks are letters") {
    Document document = document_of(R"({"a": 2, "b": 2, "c": 0.5, "d": "x\ny\t"})");
    REQUIRE(document.set_text("a", "2.5"));
    REQUIRE(document.set_text("b", "3000000000"));
    REQUIRE(document.set_text("c", "1"));
    CHECK(on_one_line(text_of_document(document)) == R"({"a":2.5,"b":3000000000,"c":1.0,"d":"x\ny\t"})");
}

} // namespace
} // namespace test::backend_json
