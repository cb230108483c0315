#include "support/check.hpp"

#include <cairn/backend.hpp>
#include <cairn/xml_notes.hpp>

namespace test::backend_xml {
namespace {

/// The message, without its word on salvaging.
std::string fault(const std::string& records) {
    const std::string message = outcome(load_bytes("<Data>\n" + records + "\n</Data>"));
    return message.substr(0, message.find("; cairn::salvage"));
}

std::string utf16(std::u16string_view text, bool is_big) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(is_big ? unit >> 8U : unit);
        bytes += static_cast<char>(is_big ? unit : unit >> 8U);
    }
    return bytes;
}

TEST_CASE("XML is read as people save it") {
    const Block wanted = build([](Writer& out) { out.put("s", "é\n😀"); });
    const std::u16string wide =
        u"\r\n<?xml version='1.0' encoding='UTF-16'?><Data><string id='s'>é\r\n😀</string></Data>";
    for (const std::string& file :
         {"\xEF\xBB\xBF<Data><string id='s'>é\r\n😀</string></Data>"s,
          "\n \n<?xml version='1.0' encoding='utf-16'?>\r<DATA><String ID='s'>é\r😀</String></DATA>"s,
          "<?xml version='1.0' encoding='ISO-8859-1'?>\n<Data><string id='s'>\xE9\n&#x1F600;</string></Data>"s,
          "<!DOCTYPE Data SYSTEM 'absent.dtd'><Data><string id='s'><![CDATA[é\r\n]]><!-- c -->😀</string></Data>"s,
          "<Data xmlns:x='http://www.w3.org/2001/XMLSchema-instance' x:noNamespaceSchemaLocation='a.xsd'>"
          "<string id='s' xml:space='preserve'>é\n😀</string></Data>"s,
          utf16(u'\xFEFF' + wide, false), utf16(u'\xFEFF' + wide, true), utf16(wide, false), utf16(wide, true)}) {
        CAPTURE(printable(file));
        const Result<Block> block = load_bytes(file);
        CHECK(outcome(block) == "ok");
        CHECK(block.value_or({}) == wanted);
    }
}

TEST_CASE("a blank start of any length is peeked at, and then read exactly once") {
    for (const std::size_t blank_lines : {0U, 63U, 64U, 65U, 256U, 5000U, 1U << 20U}) {
        CAPTURE(blank_lines);
        const Result<Block> block = load_bytes(std::string(blank_lines, '\n') + "<Data><bool>2</bool></Data>");
        REQUIRE(code_of(block) == ErrorCode::damaged);
        CHECK(block.error().line() == blank_lines + 1);
    }
}

TEST_CASE("characters and line ends may straddle the pieces that are read") {
    for (const std::u16string_view shift : {u""sv, u" "sv, u"  "sv, u"   "sv}) {
        std::u16string text = u"<Data>" + std::u16string(shift) + u"<string>";
        for (int i = 0; i < 10'000; ++i) text += u"😀\r\n";
        const Block block = load_bytes(utf16(text + u"</string></Data>", false)).value();
        CHECK((block.view().get<std::string>("").value() == repeat("😀\n", 10'000)));
    }
}

TEST_CASE("values are read as people type them") {
    CHECK(brief(from_xml(
              "<u_int8> +7\n</u_int8><bool>TRUE</bool><blob>a b\nC d</blob><char/><char> </char><float>+.5E1</float>"
              "<array><u_int8>1</u_int8></array><array of='BOOL'> false 1</array><array of='float'/>"
              "<float>1.00000005960464477539062501</float>")) ==
          "<u_int8>7</u_int8><bool>1</bool><blob>ABCD</blob><char enc='hex'>00</char><char> </char><float>5</float>"
          "<array of='u_int8'>1</array><array of='bool'>0 1</array><array/><float>1.0000001</float>");
}

TEST_CASE("nothing is guessed, clamped or dropped") {
    CHECK(fault("<list id='a'><float id='f'>1e39</float></list>") ==
          "input:2: a.f: 1e39 does not fit float: out of range");
    CHECK(fault("<float>1e-46</float>") == Mentions{"does not fit"});
    CHECK(fault("<s_int64>9223372036854775808</s_int64>") == Mentions{"does not fit"});
    CHECK(fault("<u_int8 id='n'/>") == "input:2: n: wanted u_int8, found nothing");
    CHECK(fault("<array id='a' of='u_int8'>1\n2 x</array>") == "input:3: a[2]: wanted u_int8, found \"x\"");
    CHECK(fault("<string id='s'><b/></string>") == "input:2: s: wanted a value, found the element \"b\" inside it");
    CHECK(fault("<array id='a'><null id='n'/></array>") == "input:2: a[0]: an array's element can't have an id");
    for (const char* bad : {"<u_int8>1 2</u_int8>",
                            "<s_int8>+-1</s_int8>",
                            "<u_int8>1.0</u_int8>",
                            "<bool>2</bool>",
                            "<float>nan(0x1)</float>",
                            "<float>0x10</float>",
                            "<char>é</char>",
                            "<null>x</null>",
                            "<blob>GG</blob>",
                            "<string enc='base64'/>",
                            "<array of='string'/>",
                            "<list of='bool'/>",
                            "<record/>",
                            "<record type='18'/>",
                            "<null id='a' hexid='61'/>",
                            "<null hexid='00'/>",
                            "<string>&nbsp;</string>",
                            "<x:null/>",
                            "<list></null>",
                            "<string>\1</string>"}) {
        CAPTURE(bad);
        CHECK(fault(bad) == Mentions{"input:2: "});
    }
    CHECK(outcome(load_bytes("\r\r<Data>\r<list id='a'>")) == Mentions{"input:4: a: is cut short"});
    CHECK(outcome(load_bytes("<Data/><Data/>")) == Mentions{"not well-formed"});
    CHECK(outcome(load_bytes("<!DOCTYPE Data SYSTEM 'x'><Data><string>&e;</string></Data>")) == Mentions{"entity"});
    CHECK(outcome(load_bytes("<?xml version='1.0' encoding='ASCII'?>\n<Data>\n<string>\xE9</string>\n</Data>")) ==
          Mentions{"aren't in its encoding"});
    CHECK(outcome(load_bytes("<?xml version='1.0' encoding='Elvish'?><Data/>")) == Mentions{"Elvish"});
    CHECK(outcome(load_bytes(utf16(u"<Data>\xD800</Data>", true))) == Mentions{"UTF-16"});
}

TEST_CASE("a stale checksum is a notice, or on request an error") {
    const auto checksum_of = [](const std::string& file) {
        LoadReport report;
        load_bytes(file, {.report = &report}).value();
        return report.checksum;
    };
    CHECK(checksum_of("<Data cs='004D004d'/>") == Checksum::matches);
    CHECK(checksum_of("<Data/>") == Checksum::absent);
    CHECK(checksum_of("<Data cs='junk'/>") == Checksum::differs);
    Notices notices;
    CHECK(outcome(load_bytes("<Data cs='1'/>", {.notices = notices.sink()})) == "ok");
    CHECK(notices.all() == "input:1: the checksum is stale: cs is \"1\", but the data gives 4d004d\n");
    CHECK(load_bytes("<Data cs='1'/>", {.strict = true}).error().code() == ErrorCode::checksum);
}

TEST_CASE("comments stay where they were") {
    const std::string file = R"(<?xml version="1.0"?>
<?xml-model href="cairn.xsd"?>
<!-- top -->
<Data xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="cairn.xsd">
  <!-- above -->
  <null id="a"/> <!-- beside -->
  <list id="empty">
    <!-- inside -->
  </list>
  <array id="tiles" of="u_int8">
    1 2 <!-- row -->
    3
    <!-- wall -->
    4
  </array>
</Data>
<!-- end -->
)";
    XmlNotes notes;
    const Block block = load_bytes(file, {.notes = &notes}).value();
    CHECK(save_bytes(block, {.form = Form::xml, .notes = &notes}).value() == file);
    CHECK(save_bytes(block, {.form = Form::xml, .classic = true, .notes = &notes}).value() ==
          Mentions{"<!-- beside -->\n  <list id=\"empty\">\n    <!-- inside -->"});
    Notices notices;
    save_bytes(block, {.notes = &notes, .notices = notices.sink()}).value();
    CHECK(notices.all() == Mentions{"8 comments are left behind"});
}

TEST_CASE("a comment's text stays text") {
    const Block block = from_xml("<null id='a'/><null id='a'/>");
    XmlNotes notes{.comments = {{{{{"a", 1}}}, {"--><bool>1</bool>\1-"}},
                                {{}, {"x ?><b/>", Comment::Place::before, Comment::Kind::instruction}}}};
    const std::string file = save_bytes(block, {.form = Form::xml, .notes = &notes}).value();
    CHECK(file == Mentions{"/>\n  <!--- -><bool>1</bool>\\x01- -->\n  <null"});
    CHECK(load_bytes(file).value() == block);
    notes.comments[0].path = {{{"b"}}};
    CHECK(outcome(save_bytes(block, {.form = Form::xml, .notes = &notes})) == "b: has a comment, but no such record");
}

TEST_CASE("a path leads to its line, or to its nearest parent's") {
    const auto line_of = [](const char* path) {
        MemorySource source(bytes_of(
            "<Data>\n<list id='a'><null id='b'/></list>\n<list id='a'>\n<null/>\n<null id='b'/>\n</list></Data>"));
        return XmlBackend::line_of(source, RecordPath::parse(path).value());
    };
    CHECK(line_of("a#1.b") == 5);
    CHECK(line_of("[1][0]") == 4);
    CHECK(line_of("a#1.absent") == 3);
    CHECK(line_of(".") == 1);
}

TEST_CASE("an error in long text gives its own line, and nothing after the root is dropped") {
    CHECK(fault("<array of='u_int8'>1\n300\n3\n4</array>") == Mentions{"input:3: "});
    CHECK(fault("<string>Tom & Jerry</string>") == Mentions{"input:2: "});
    CHECK(fault("oops\n\n\n") == Mentions{"input:2: stray"});
    CHECK(fault("<!-- <<<<<<< -->\n<list></lst>") == Mentions{"not well-formed"});
    CHECK(outcome(load_bytes("<?xml version='1.0' encoding='US-ASCII'?>\n<Data/>\n\xE9<lost/>")) ==
          Mentions{"aren't in its encoding"});
}

TEST_CASE("a designer's slip is named, with its line") {
    for (const auto& example :
         std::vector<std::pair<std::string, std::string>>{{"<string>Tom & Jerry</string>", "bare &"},
                                                          {"<string>R&D</string>", "bare &"},
                                                          {"<string id='a & b'/>", "bare &"},
                                                          {"<string>1 < 2</string>", "bare <"},
                                                          {"<string>I <3 you</string>", "bare <"},
                                                          {"<string>if a<b then</string>", "bare <"},
                                                          {"<string id='a<b'/>", "bare <"},
                                                          {"<string id=“name”>x</string>", "curly quote"},
                                                          {"<string id=\"name”>x</string>", "curly quote"},
                                                          {"<string id=‘name’>x</string>", "curly quote"},
                                                          {"<string id=\"name>x</string>", "never closed"},
                                                          {"<string id='name>x</string>", "never closed"},
                                                          {"<string>x</string", "without its >"},
                                                          {"<string id=\"Bob’s\" id='b'/>", "not well-formed"},
                                                          {"<3D/>", "start with a letter"},
                                                          {"<string id=name>x</string>", "without quotes"},
                                                          {"<list id='a'>\n<null/>", "<list> is left open"}}) {
        // A semicolon further on changes where libxml2 stops.
        for (const char* rest : {"", "\n<string id=\"b\">“a”; b</string>"}) {
            CAPTURE(example.first);
            const Error error = load_bytes("<Data>\n<null/>\n" + example.first + rest + "\n<null/>\n</Data>\n").error();
            CHECK((error.code() == ErrorCode::damaged && error.line() == 3));
            CHECK(error.cause() == Mentions{example.second});
        }
    }
}

TEST_CASE("indentation shows which of several lists is left open") {
    const Error error = load_bytes(R"(<Data>
  <list id="world">
    <list id="inn">
      <list id="closed">
      </list>
      <list id="open">
        <null/>)" + " \n \n"s + R"(    </list>
    <list id="yard">
    </list>
  </list>
</Data>)")
                            .error();
    CHECK(error.line() == 6);
    CHECK(outcome(load_bytes("<?xml version=“1.0”?>\n<Data/>")) == Mentions{"input:1: has a curly quote"});
}

TEST_CASE("a file with conflict markers needs an editor, and not a salvage") {
    const std::string error = outcome(load_bytes("<Data>\n<<<<<<< ours\n<null/>\n=======\n>>>>>>> theirs\n</Data>"));
    CHECK(error == Mentions{"conflict markers"});
    CHECK(error.find("salvage") == std::string::npos);
}

} // namespace
} // namespace test::backend_xml
