#include "support/check.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/cairn.hpp>

#include <filesystem>

namespace test::backend_layout {
namespace {

Document document_in(std::string_view text, const LoadOptions& options = {}) {
    MemorySource source(bytes_of(text));
    return load_document(source, options).value();
}

std::string saved(const Document& document) {
    MemorySink file;
    const Status status = save(file, document);
    return status ? std::string(text_of(file.bytes)) : outcome(status);
}

template <class T>
std::string with_value(std::string_view text, std::string_view path, const T& value, const LoadOptions& options = {}) {
    Document document = document_in(text, options);
    document.root.set(path, value).value();
    return saved(document);
}

std::string without(std::string_view text, std::string_view path) {
    Document document = document_in(text);
    document.remove(path).value();
    return saved(document);
}

std::string merged(std::string_view base, std::string_view ours, std::string_view theirs) {
    return saved(merge(document_in(base), document_in(ours), document_in(theirs)).value().document);
}

template <class T>
std::string saved_over(const FileName& file, std::string_view text, const T& value, SaveOptions options = {}) {
    FakeDisk disk;
    write_file(file, text, &disk);
    options.file_system = &disk;
    save(file, value, options).value();
    return read_file(file, &disk);
}

using Fields = std::map<std::string, int>;

TEST_CASE("a new record takes its neighbours' style") {
    CHECK(with_value("{\r\n\t\"a\" : 1\r\n}", "b", Fields{{"c", 2}}) ==
          "{\r\n\t\"a\" : 1,\r\n\t\"b\" : {\r\n\t\t\"c\" : 2\r\n\t}\r\n}");
    CHECK(with_value(R"({"a":1})", "b", std::vector{1, 2}) == R"({"a":1,"b":[1,2]})");
    CHECK(with_value("[\n  { \"x\": 1, \"y\": 2 }\n]", "[1]", Fields{{"x", 3}, {"y", 4}}) ==
          "[\n  { \"x\": 1, \"y\": 2 },\n  { \"x\": 3, \"y\": 4 }\n]");
    CHECK(with_value("[ 1\n, 2\n]", "[2]", 3) == "[ 1\n, 2\n, 3\n]");
    CHECK(with_value("[\n  1,\n]", "[1]", 2) == "[\n  1,\n  2,\n]");
    CHECK(with_value("[\n 1, 2,\n 3, 4\n]", "[4]", 5) == "[\n 1, 2,\n 3, 4,\n 5\n]");
    CHECK(with_value(R"(["\u00e9"])", "[1]", "ü😀") == R"(["\u00e9", "\u00fc\ud83d\ude00"])");
    CHECK(with_value("<Data>\n\t<bool id='a'>true</bool>\n</Data>", "b", false) ==
          "<Data>\n\t<bool id='a'>true</bool>\n\t<bool id='b'>false</bool>\n</Data>");
    CHECK(with_value("<Data><array id='a'><s_int32>1</s_int32></array></Data>", "a[1]", 2) ==
          "<Data><array id='a'><s_int32>1</s_int32><s_int32>2</s_int32></array></Data>");
    CHECK(with_value("<Data><array id='a' of='s_int32'>1</array></Data>", "a[1]", "x") ==
          "<Data><array id='a'><s_int32>1</s_int32><string>x</string></array></Data>");
}

TEST_CASE("a removal takes the record's comments and its comma, and leaves the lines and the groups of others") {
    CHECK(without("{\n  \"a\": 1, // one\n  // two\n  \"b\": 2 // too\n}", "b") == "{\n  \"a\": 1 // one\n}");
    CHECK(without(R"({"a": 1, "b": /* why */ 2})", "a") == R"({"b": /* why */ 2})");
    CHECK(without("<Data><array of='u_int8'>1 2<!--two--> 3</array></Data>", "[0][1]") ==
          "<Data><array of='u_int8'>1 3</array></Data>");
    CHECK(without("{ // all\n  \"a\": 1\n}", "a") == "{ // all\n}");
    CHECK(without("[ 1.0, 1.00, 1.000 ]", "[0]") == "[ 1.00, 1.000 ]");
    CHECK(without("[\n 1, 2,\n 3, 4\n]", "[2]") == "[\n 1, 2,\n 4\n]");
    CHECK(without("[\n 1,\n\n 2,\n 3\n]", "[1]") == "[\n 1,\n\n 3\n]");
    CHECK(without("{\"a\": [\n  1\n]}", "a[0]") == "{\"a\": []}");
}

TEST_CASE("a record that moves keeps its spelling and its comments, and only its indentation changes") {
    Document document =
        document_in("{\n\t// old\n\t\"a\": {\n\t\t\"n\": 1.50\n\t},\n\t\"b\": {\n\t\t\"c\": 1e3\n\t}\n}");
    document.root.move("a", "b.d").value();
    CHECK(saved(document) ==
          "{\n\t\"b\": {\n\t\t\"c\": 1e3,\n\t\t// old\n\t\t\"d\": {\n\t\t\t\"n\": 1.50\n\t\t}\n\t}\n}");
}

TEST_CASE("a text keeps its encoding, and escapes what that lacks") {
    CHECK(with_value("\xFF\xFE[\0"
                     "1\0]\0"sv,
                     "[0]", 2) == "\xFF\xFE[\0"
                                  "2\0]\0"sv);
    CHECK(with_value("[\"\xE9\", \"\"]", "[1]", "ü日", {.encoding = "ISO-8859-1"}) == "[\"\xE9\", \"\xFC\\u65e5\"]");
    const std::string start = "<?xml version='1.0' encoding='ISO-8859-1'?><Data><!--\xE9--><string>";
    CHECK(with_value(start + "</string></Data>", "[0]", "ü日") == start + "\xFC&#26085;</string></Data>");
}

TEST_CASE("a merge of two encodings loses no character") {
    const std::string latin = "<?xml version='1.0' encoding='ISO-8859-1'?>";
    const auto text_in = [](const std::string& file, std::string_view path) {
        return document_in(file).root.get<std::string>(path).value();
    };
    const std::string base = latin + "<Data><string id='a'/></Data>";
    const std::string ours = latin + "<Data><string id='a'>\xE9</string></Data>";
    const std::string commented = merged(base, ours, "<?xml version='1.0'?><!--ü--><Data><string id='a'/></Data>");
    CHECK(commented == latin + "\n<!--\xFC-->\n<Data><string id='a'>\xE9</string></Data>");
    const std::string literal =
        merged(base, ours, "<Data><string id='a'/><string id='b'><![CDATA[日]]></string></Data>");
    CHECK(text_in(literal, "a") == "é");
    CHECK(text_in(literal, "b") == "日");
}

TEST_CASE("a checksum is refreshed only once the data has changed") {
    const std::string stale = "<Data  cs='0'><s_int32 id='a'>1</s_int32></Data>";
    CHECK(saved(document_in(stale, {.notices = ignore_notices})) == stale);
    const std::string edited = with_value(stale, "a", 2, {.notices = ignore_notices});
    CHECK(edited.starts_with("<Data  cs='"));
    CHECK(outcome(load_bytes(edited, {.strict = true})) == "ok");
}

TEST_CASE("a merge keeps each side's text for what that side changed") {
    CHECK(merged("{\n\t\"a\": 1,\n\t\"b\": 1,\n\t\"c\": 1\n}", "{\n\t\"a\": 2,\n\t\"b\": 1,\n\t\"c\": 1\n}",
                 "{\n\t\"a\": 1,\n\t\"b\": 1,\n\n  \"c\": 1,\n  \"d\": [\n    1\n  ]\n}\n") ==
          "{\n\t\"a\": 2,\n\t\"b\": 1,\n\n  \"c\": 1,\n  \"d\": [\n    1\n  ]\n}\n");
    CHECK(merged("{\n  \"a\": [1],\n  \"b\": 1,\n  \"c\": 1.0\n}",
                 "{\r\n  \"a\": [1],\r\n  \"b\": 2.50,\r\n  \"c\": 1.0\r\n}",
                 "{\n  \"a\": [\n    1,\n    2e0\n  ],\n  \"b\": 1,\n  \"c\": 1.00,\n\n  // new\n  \"d\" : { }\n}") ==
          "{\r\n  \"a\": [\r\n    1,\r\n    2e0\r\n  ],\r\n  \"b\": 2.50,\r\n  \"c\": 1.00,\r\n\r\n  // new\r\n  \"d\" "
          ": { }\r\n}");
    CHECK(
        merged("{\n\t\"a\": 1,\n\t\"b\": 0\n}", "{\n\t\"a\": 2.0,\n\t\"b\": 0\n}", "{\n\t\"a\": 3e0,\n\t\"b\": 0\n}") ==
        "{\n<<<<<<< ours\n\t\"a\": 2.0,\n=======\n\t\"a\": 3e0,\n>>>>>>> theirs\n\t\"b\": 0\n}");
}

struct Guest {
    std::string name;
    float speed = 0;
    std::uint8_t level = 0;
};
CAIRN_FIELDS(Guest, name, speed, level);

struct Inn {
    std::vector<Guest> guests;
    std::chrono::seconds wait{5};
};
CAIRN_FIELDS(Inn, guests, wait);

TEST_CASE("a struct that is saved over a text keeps its comments, and its spellings of what is unchanged") {
    const std::string rat = "\t\t// small\n\t\t{ \"name\": \"rat\", \"speed\": 1, \"level\": 1 },\n";
    const std::string start = "{\n\t\"$schema\": \"inn.json\",\n\t\"guests\": [\n";
    const std::string end = " } // big\n\t],\n\t\"//\": \"keep it short\",\n\t\"wait\": \"5s\"\n}\n";
    const std::string bear = "\t\t{ \"name\": \"bear\", \"speed\": 0.10, \"level\": ";
    CHECK(saved_over("inn.json", start + rat + bear + '2' + end, Inn{{{"bear", 0.1F, 3}}}) == start + bear + '3' + end);

    const std::string xml = "<Data>\n <!-- why -->\n <s_int32 id='a'>+1</s_int32>\n <s_int32 id='b'><!-- how -->";
    CHECK(saved_over("a.xml", xml + "2</s_int32>\n</Data>", Fields{{"a", 1}, {"b", 3}}) ==
          "<Data>\n <!-- why -->\n <s_int32 id='a'>+1</s_int32>\n <!-- how -->\n <s_int32 id='b'>3</s_int32>\n</Data>");
}

struct Store {
    int gold = 0;
    Fields prices;
    Block extra;
};
CAIRN_FIELDS(Store, gold, prices, extra);

TEST_CASE("a struct keeps the text's order and comment keys, except where a load would notice") {
    const Store store{2, {{"a", 1}, {"z", 2}}, from_xml("<s_int32 id='p'>1</s_int32><s_int32 id='q'>2</s_int32>")};
    CHECK(saved_over("a.json",
                     R"({"prices": {"z": 2, "//b": 3, "a": 1}, "//": 0, "extra": {"q": 2, "p": 1}, "gold": 1})", store,
                     {.notices = ignore_notices}) ==
          R"({"prices": {"z": 2, "a": 1}, "//": 0, "extra": {"p": 1, "q": 2}, "gold": 2})");
}

TEST_CASE("a file that can't be read, has another form or is just what a save wrote is replaced") {
    const std::vector<int> longer(40, 1);
    const std::string standard = saved_over("a.xml", "<Data><!-- cut", longer);
    CHECK(standard == to_xml(encode(longer).value()));
    CHECK(saved_over("a.xml", "[ 1 ] // JSON", longer) == standard);
    CHECK(saved_over("a.xml", to_xml(encode(std::vector(3, 1)).value()), longer) == standard);
    CHECK(saved_over("a.json", "[1, 2]\r\n", std::vector(17, 1)) ==
          "[\r\n  " + repeat("1, ", 15) + "1,\r\n  1\r\n]\r\n");
}

TEST_CASE("a document that was loaded with a schema keeps the spellings that the schema reads") {
    const Block types = schema_of<Inn>().value();
    const Schema schema = Schema::from(types.view()).value();
    const std::string text = R"({"guests": [{"name": "a", "speed": 1, "level": 1}], "wait": "0.5min"})";
    CHECK(with_value(text, "guests[0].name", "b", {.schema = &schema}) == std::string(text).replace(22, 1, "b"));
    CHECK(with_value(text, "wait", std::chrono::seconds(2), {.schema = &schema}) == Mentions{R"("wait": "2s")"});
}

TEST_CASE("paths in a JSON file that is an array start at its elements") {
    const std::string_view text = R"([{"name": "rat", "level": 1}, {"name": "bat", "level": true}])";
    const Document document = document_in(text);
    CHECK(document.root.get<bool>("[name=bat].level").value());
    MemorySource source(bytes_of(text));
    CHECK(load<std::vector<Guest>>(source).error().path().text() == "[1].level");
    CHECK(load_bytes("[1, {\"a\": 1e999}]").error().path().text() == "[1].a");

    const std::vector<Change> changes = diff(document, document_in(with_value(text, "[1].level", false))).value();
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].after->name == "[name=bat].level");
    CHECK(changes[0].after->path.text() == "[1].level");
    CHECK(changes[0].after->text == "false");
}

std::size_t count_files_that_keep_their_bytes(const char* folder) {
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const FileName file = entry.path();
        const Result<Document> document =
            entry.is_regular_file() ? load_document(file, {.notices = ignore_notices}) : Document{.form = Form::binary};
        if (!document || document->form == Form::binary) continue;
        CAPTURE(file.text());
        CHECK((saved(*document) == read_file(file)));
        ++count;
    }
    return count;
}

TEST_CASE("the real Adonthell files keep their bytes" * doctest::skip(std::getenv("CAIRN_CORPUS") == nullptr)) {
    CHECK(count_files_that_keep_their_bytes(std::getenv("CAIRN_CORPUS")) > 10);
}

TEST_CASE("the real JSON files keep their bytes" * doctest::skip(std::getenv("CAIRN_JSON") == nullptr)) {
    CHECK(count_files_that_keep_their_bytes(std::getenv("CAIRN_JSON")) > 10);
}

TEST_CASE("the files of real merges keep their bytes" * doctest::skip(std::getenv("CAIRN_REAL_MERGES") == nullptr)) {
    CHECK(count_files_that_keep_their_bytes(std::getenv("CAIRN_REAL_MERGES")) > 10);
}

} // namespace
} // namespace test::backend_layout
