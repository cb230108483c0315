#include "support/check.hpp"

#include <cairn/csv.hpp>
#include <cairn/salvage.hpp>
#include <cairn/save.hpp>

#include <map>

namespace test::backend_encoding {
namespace {

/// The one cell of a table with the column `a`, or the error's line and cause.
std::string cell_in(const std::string& file, const std::string& encoding = {}) {
    MemorySource source(bytes_of(file));
    const Result<Block> table = read_csv(source, {.encoding = encoding});
    if (!table) return std::to_string(table.error().line()) + ": " + table.error().cause();
    return Node::from(table->view()).value().get<std::string>("[0][0].a").value();
}

template <class Unit>
std::string wide(std::basic_string_view<Unit> text, bool is_big) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t index = 0; index < sizeof unit; ++index)
            bytes += static_cast<char>(unit >> (8 * (is_big ? sizeof unit - 1 - index : index)));
    }
    return bytes;
}

std::string declaring(const std::string& encoding, const std::string& records) {
    return "<?xml version='1.0' encoding='" + encoding + "'?>\n<Data>" + records + "</Data>";
}

TEST_CASE("a table is in the encoding that is named, unless it has a byte-order mark") {
    CHECK(cell_in("a\ncaf\xE9 \xA4", "iso-8859-15") == "café €");
    CHECK(cell_in("a\né", "utf8") == "é");
    CHECK(cell_in(wide(u"a\né😀"sv, true), "UTF-16BE") == "é😀");
    CHECK(cell_in("\xEF\xBB\xBF"
                  "a\né",
                  "windows-1251") == "é");
    for (const bool is_big : {false, true}) {
        CHECK(cell_in(wide(u"\uFEFFa\né😀"sv, is_big), "windows-1251") == "é😀");
    }
}

TEST_CASE("code pages and UTF-32 are converted too" * doctest::skip(!HAS_ICONV)) {
    CHECK(cell_in("a\ncaf\xE9 \x80", "windows-1252") == "café €");
    CHECK(cell_in("a\n\xCC\xE5\xF7", "WINDOWS-1251") == "Меч");
    // This converter holds each letter back, in case an accent follows.
    CHECK(cell_in("a\nba", "windows-1258") == "ba");
    CHECK(cell_in("a\n\x8C", "cp932") == Mentions{"2: holds bytes that aren't in cp932"});
    CHECK(cell_in("a\nb\x81 c\nd\n", "cp932") == Mentions{"2: holds bytes that aren't in cp932"});
    CHECK(cell_in("a\n\x81\nd\n", "cp932") == Mentions{"2: holds bytes that aren't in cp932"});
    CHECK(cell_in(wide(U"\uFEFFa\nb\x110000"sv, false)) == "2: holds bytes that aren't in its encoding, UTF-32LE");
    CHECK(cell_in("a\n\x95\\\\~", "cp932") == "表\\~");
    // iconv would give a yen sign, and ICU gives the backslash.
    const std::string path = cell_in("a\nC:\\", "Shift_JIS");
    CHECK((path == "C:\\" || path == Mentions{"cp932"}));
    CHECK(cell_in("\xFF\xFE"
                  "a\0\n\0b"s) == "2: holds bytes that aren't in its encoding, UTF-16LE");
    for (const std::string start : {"", "x"}) {
        CHECK((
            load_bytes(declaring("Shift_JIS", "<string>" + start + repeat("\x8C\x95", 40'000) + "</string>")).value() ==
            from_xml("<string>" + start + repeat("剣", 40'000) + "</string>")));
    }
    for (const bool is_big : {false, true}) {
        CHECK(load_bytes(wide(U"<Data/>"sv, is_big)).value() == Block());
        const LoadOptions named{.encoding = is_big ? "utf-32be" : "utf-32le"};
        if (HAS_JSON) CHECK(load_bytes(wide(U"\n\"é\""sv, is_big), named).value() == from_xml("<string>é</string>"));
        CHECK(cell_in(wide(U"\uFEFFa\né😀"sv, is_big)) == "é😀");
        CHECK(load_bytes(wide(U"\uFEFF<Data><string>é</string></Data>"sv, is_big)).value() ==
              from_xml("<string>é</string>"));
    }
}

TEST_CASE("bytes that aren't in the encoding are an error with their line") {
    const std::string advice =
        "; name its encoding with the option `encoding` (cairn convert --encoding), or save it as UTF-8";
    for (const std::string line_end : {"\n", "\r\n", "\r"})
        CHECK(cell_in(repeat("é" + line_end, 2).append("caf\xE9").append(line_end)) ==
              "3: holds bytes that aren't in UTF-8" + advice);
    CHECK(cell_in("a\n\xC3") == "2: holds bytes that aren't in UTF-8" + advice);
    CHECK(cell_in(wide(u"a\nb"sv, false)) == "1: holds a NUL, so it is no text in UTF-8" + advice);
    CHECK(cell_in("\xEF\xBB\xBF"
                  "a\n\xE9") == "2: holds bytes that aren't in its encoding, UTF-8");
    for (const char16_t half : {u'\xD800', u'\xDC00'}) {
        for (const std::u16string rest : {u"", u"x", u"and much more"}) {
            const std::u16string text = u"\uFEFFa\n" + (half + rest);
            CHECK(cell_in(wide<char16_t>(text, false)) == "2: holds bytes that aren't in its encoding, UTF-16LE");
        }
    }
}

TEST_CASE("an encoding that is unknown or unclear, or that would drop characters, is refused") {
    for (const char* name : {"Elvish", "ASCII//IGNORE", "UTF-16"}) {
        MemorySource source(bytes_of("a\nb"sv));
        CHECK(code_of(read_csv(source, {.encoding = name})) == ErrorCode::invalid);
    }
    MemorySink sink;
    const Block table = from_xml("<array><list><u_int8 id='a'>1</u_int8></list></array>");
    CHECK(code_of(write_csv(table.view(), sink, {.encoding = "windows-1252"})) == ErrorCode::invalid);
    CHECK(outcome(write_csv(table.view(), sink, {.encoding = "UTF-8"})) == "ok");
}

TEST_CASE("XML states its own encoding") {
    const Block wanted = from_xml("<string>Меч</string>");
    CHECK(load_bytes(declaring("ISO-8859-5", "<string>\xBC\xD5\xE7</string>"), {.encoding = "koi8-r"}).value() ==
          wanted);
    CHECK(load_bytes(declaring("UTF-8", "<string>Меч</string>"), {.encoding = "koi8-r"}).value() == wanted);
    CHECK(load_bytes("\xEF\xBB\xBF" + declaring("windows-1251", "<string>Меч</string>")).value() == wanted);
}

TEST_CASE("a character may lie across the pieces in which a file is read") {
    for (std::size_t shift = 0; shift < 4; ++shift) {
        std::u16string text = u"\uFEFF<Data><string>" + std::u16string(shift, u'x');
        for (int count = 0; count < 40'000; ++count) text += u"😀";
        const std::string emoji = std::string(shift, 'x') + repeat("😀", 40'000);
        CHECK((load_bytes(wide<char16_t>(text + u"</string></Data>", true)).value() ==
               from_xml("<string>" + emoji + "</string>")));
        if (HAS_JSON) CHECK((load_bytes('"' + emoji + '"').value() == from_xml("<string>" + emoji + "</string>")));
    }
}

TEST_CASE("a salvage gives the records before bytes that aren't in the encoding") {
    const std::string file = declaring("US-ASCII", "<u_int8 id='a'>1</u_int8>\n<string id='b'>\xE9</string>");
    MemorySource source(bytes_of(file));
    CHECK(salvage(source).value().block == from_xml("<u_int8 id='a'>1</u_int8>"));
}

TEST_CASE("JSON takes the option too, also where it is read again for a line" * doctest::skip(!HAS_JSON)) {
    const std::string file = "{\n\"\xE9p\xE9"
                             "e\": \"\xA4\",\n\"b\": \"\xE9\"}";
    CHECK(load_bytes(file).error().line() == 2);
    CHECK(outcome(load_bytes(file)) == Mentions{"`encoding`"});
    CHECK(load_bytes(file, {.encoding = "ISO-8859-15"}).value() ==
          from_xml("<string id='épée'>€</string><string id='b'>é</string>"));
    CHECK(outcome(load_bytes("{} // \xE9")) == Mentions{"`encoding`"});

    const std::string numbers = "{\"\xE9\": 1,\n\n\"b\": 300}";
    MemorySource source(bytes_of(numbers));
    CHECK(load<std::map<std::string, std::uint8_t>>(source, {.encoding = "ISO-8859-15"}).error().line() == 3);
}

} // namespace
} // namespace test::backend_encoding
