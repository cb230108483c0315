#include "support/check.hpp"
#include "support/counting_memory.hpp"

namespace test::backend_limits {
namespace {

TEST_CASE("saving obeys the limits that loading does") {
    const Block block = from_xml("<list id='a'><list id='b'/></list>");
    for (const Form form : {Form::binary, Form::xml}) {
        const std::string file = save_bytes(block, {.form = form, .limits = {.depth = 2, .stream_bytes = 17}}).value();
        CHECK(outcome(load_bytes(file, {.limits = {.depth = 2, .stream_bytes = 17}})) == "ok");
        CHECK(outcome(load_bytes(file, {.limits = {.depth = 1}})) ==
              Mentions{"a.b: the nesting depth is past the limit of 1"});
        CHECK(outcome(load_bytes(file, {.limits = {.stream_bytes = 16}})) == Mentions{"stream_bytes"});
        CHECK(outcome(save_bytes(block, {.form = form, .limits = {.depth = 1}})) == Mentions{"depth"});
        CHECK(outcome(save_bytes(block, {.form = form, .limits = {.stream_bytes = 16}})) == Mentions{"stream_bytes"});
    }
    const std::string xml = to_xml(block);
    CHECK(outcome(load_bytes(xml, {.limits = {.expanded_bytes = xml.size() - 1}})) == Mentions{"expanded_bytes"});
    CHECK(outcome(save_bytes(block, {.form = Form::xml, .limits = {.expanded_bytes = xml.size() - 1}})) ==
          Mentions{"expanded_bytes"});
}

TEST_CASE("nesting 500,000 deep is refused") {
    constexpr std::size_t depth = 500'000;
    std::string stream = "L";
    for (std::size_t level = 1; level <= depth; ++level) stream += "\0\14"s + u32((depth - level) * 7 + 1) + 'L';
    CHECK(outcome(load_bytes(frame_of(stream))) == Mentions{"limit of 128"});
    CHECK(outcome(load_bytes("<Data>" + repeat("<list>", depth))) == Mentions{"limit of 128"});
}

TEST_CASE("markup that would take the parser quadratic time is refused") {
    std::string attributes;
    for (int i = 0; i < 100'000; ++i) attributes += " a" + std::to_string(i) + "=''";
    CHECK(outcome(load_bytes("<Data" + attributes + "/>")) == Mentions{"thousands of attributes"});
    CHECK(outcome(load_bytes("<Data><!--" + attributes + "--><string>" + attributes + "</string></Data>")) == "ok");
    CHECK(outcome(load_bytes("<Data/>" + std::string(17 << 20, ' '))) == Mentions{"longer than 16 MiB"});
}

TEST_CASE("a small array that stands for a terabyte is not expanded") {
    constexpr std::size_t count = 2'000'000;
    std::string column = record("b", 0, std::string(count, '\0'));
    for (int level = 0; level < 120; ++level) column = record(std::string(4096, 'x'), 12, column);
    const Block block = load_bytes(frame_of('L' + record("a", 18, u32(count) + '\14' + column))).value();
    CHECK(outcome(save_bytes(block)) == "ok");
    CHECK(outcome(save_bytes(block, {.form = Form::xml})) == Mentions{"expanded_bytes"});
    CHECK(outcome(save_bytes(block, {.classic = true})) == Mentions{"expanded_bytes"});
}

TEST_CASE("a DOCTYPE's declarations, attributes and namespaces are bounded, and any number of names is read") {
    const auto numbered = [](const std::string& before, const std::string& after, int count) {
        std::string text;
        for (int number = 0; number < count; ++number) text.append(before).append(std::to_string(number)).append(after);
        return text;
    };
    const auto with_doctype = [](const std::string& declarations) {
        return code_of(load_bytes("<!DOCTYPE Data [" + declarations + "]><Data><null/></Data>"));
    };
    CHECK(!with_doctype(numbered("<!ATTLIST null a", " CDATA 'x'>", 16) +
                        numbered("<!ATTLIST e", " id CDATA ''>", 1000)));
    CHECK(with_doctype(numbered("<!ATTLIST null a", " CDATA 'x'>", 17)) == ErrorCode::limit);
    CHECK(with_doctype("<!ATTLIST null a (" + numbered("v", "|", 15000) + "v) #IMPLIED>") == ErrorCode::limit);

    const std::string names = "<Data xmlns:x='http://www.w3.org/2001/XMLSchema-instance'><list id='a'>" +
                              numbered("<?a", "?>", 60'000) +
                              "<null x:nil='1' xml:lang='en' xmlns:y='urn:y'/></list></Data>";
    CHECK(brief(load_bytes(names).value()) == "<list id='a'><null/></list>");
    CHECK(code_of(load_bytes("<Data" + numbered(" xml:a", "=''", 257) + "/>")) == ErrorCode::limit);
    const std::string long_tag = "<Data" + numbered(" a", "='" + std::string(100, 'x') + "'", 5000);
    CHECK(code_of(load_bytes(long_tag)) == ErrorCode::limit); // Before its end is even seen.
    const std::string declaring = "<list" + numbered(" xmlns:a", "='urn:x'", 200);
    CHECK(load_bytes("<Data>" + declaring + "/>" + declaring + "/></Data>"));
    CHECK(code_of(load_bytes("<Data>" + declaring + '>' + declaring + "/></list></Data>")) == ErrorCode::limit);
}

TEST_CASE("a classic form that is too large is refused before it is built, and one that fits is not") {
    constexpr std::size_t count = 1000;
    const auto rows = [](int kind, const std::string& column) {
        return load_bytes(
            frame_of('L' + record("a", 18, u32(count) + '\14' + record(std::string(4096, 'x'), kind, column))));
    };
    CountingMemory memory;
    const SaveOptions options{.classic = true, .limits = {.stream_bytes = 1 << 20}, .memory = &memory};
    CHECK(code_of(save_bytes(rows(2, std::string(count, '\0')).value(), options)) == ErrorCode::limit);
    CHECK(memory.peak == 0);
    CHECK(save_bytes(rows(255, repeat(record("", 17, ""), count)).value(), options));
}

} // namespace
} // namespace test::backend_limits
