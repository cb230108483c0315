#include "support/check.hpp"

namespace test {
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

} // namespace
} // namespace test
