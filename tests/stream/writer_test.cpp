#include "support/counting_memory.hpp"
#include "support/random_document.hpp"

#include <numeric>

namespace test::stream_writer {
namespace {

template <class Body>
std::string fault(Body body, const Limits& limits = {}) {
    Writer out(limits);
    body(out);
    return outcome(out.finish());
}

TEST_CASE("each C++ value gets its own record type") {
    const Block block = build([](Writer& out) {
        out.put("t", true);
        out.put("c", 'x');
        out.put("l", 5L);
        out.put("s", "text");
        out.put("b", bytes_of("\xAB"));
        out.put("n", nullptr);
        out.put(0.5F);
        out.put_later("later", Type{200}, bytes_of("\1"));
    });
    CHECK(brief(block) == "<bool id='t'>1</bool><char id='c'>x</char><s_int64 id='l'>5</s_int64><string id='s'>text"
                          "</string><blob id='b'>AB</blob><null id='n'/><float>0.5</float>"
                          "<record id='later' type='200'>01</record>");
}

TEST_CASE("the first error surfaces at the end, with its path") {
    CHECK(fault([](Writer& out) {
              out.array("party", [&] {
                  out.put(1);
                  out.block([&] { out.put("a\0b"sv, 1); });
              });
              out.put(std::string(4097, 'x'), 1);
          }) == R"(party[1]: the id "a\x00b" holds a NUL)");
    CHECK(fault([](Writer& out) { out.put(std::string(4097, 'x'), 1); }) == Mentions{"longer than 4096"});
    CHECK(fault([](Writer& out) { out.put(std::string(4096, 'x'), 1); }) == "ok");
    CHECK(fault([](Writer& out) { out.array("a", [&] { out.put("id", 1); }); }) ==
          "a[0]: an array's element can't have an id");
    CHECK(fault([](Writer& out) { out.open_block("a"); }) == "a: is still open");
    CHECK(fault([](Writer& out) { out.close(); }) == Mentions{"no block or array open"});
    CHECK(fault([](Writer& out) { out.put_later("a", Type::list, {}); }) == Mentions{"19 to 254"});
    CHECK(fault([](Writer& out) { out.put("a", std::string(100, 'x')); }, {.stream_bytes = 100}) ==
          Mentions{"stream_bytes"});
}

TEST_CASE("copying a block in counts its depth") {
    const Block deep = from_xml("<array><list><list/></list></array>");
    CHECK(fault([&](Writer& out) { out.put("a", deep.view()); }, {.depth = 4}) == "ok");
    CHECK(fault([&](Writer& out) { out.put("a", deep.view()); }, {.depth = 3}) == Mentions{"a: the nesting depth"});
}

TEST_CASE("a span and single elements give the same bytes") {
    std::vector<long> numbers(50'000);
    std::iota(numbers.begin(), numbers.end(), -7L);
    const Block one_by_one = build([&](Writer& out) {
        out.array("a", [&] {
            for (const long number : numbers) out.put(number);
        });
    });
    const Block at_once = build([&](Writer& out) { out.array("a", std::span(numbers)); });
    CHECK((stream_of(one_by_one) == stream_of(at_once)));
}

TEST_CASE("the size limit counts arrays as packed") {
    const auto write = [](Writer& out) {
        out.array("a", [&] {
            for (int i = 0; i < 100'000; ++i) out.block([&] { out.put("a rather long id", true); });
        });
    };
    CHECK(fault(write, {.stream_bytes = 101'000}) == "ok");
    CHECK(fault(write, {.stream_bytes = 99'000}) == Mentions{"stream_bytes"});
}

TEST_CASE("long arrays are packed alike wherever their odd element falls") {
    Dice dice(1);
    for (int round = 0; round < 6; ++round) {
        Model pattern = Model::random(dice);
        pattern.children.push_back({.id = "padding", .type = 8, .value = std::string(500, 'x')});
        Model array{.id = "a", .type = 18, .children = std::vector(700, pattern)};
        Model& odd = array.children[dice.below(700)];
        Model& changed = round % 2 == 0 ? odd : odd.children[0];
        changed.children = Model::random(dice).children;
        if (odd.children.empty() || odd.children[0].type == 18) odd = {.type = 17};
        const Model root{.children = {array}};
        std::set<int> kinds;
        const Block block = root.written();
        CHECK((text_of(block.view().bytes()) == root.stream(kinds)));
    }
}

TEST_CASE("a reused writer takes its buffers from the caller's memory, and only once") {
    CountingMemory memory;
    {
        Writer out(&memory);
        std::size_t after_first = 0;
        for (int round = 0; round < 3; ++round) {
            out.clear();
            out.array("rows", [&] {
                for (int i = 0; i < 20; ++i) out.block([&] { out.put("name", "Talan"); });
            });
            CHECK(out.view().value().get<Array>("rows").value().size() == 20);
            if (round == 0) after_first = memory.allocations;
        }
        CHECK(after_first > 0);
        CHECK(memory.allocations == after_first);
    }
    CHECK(memory.in_use == 0);
}

#ifdef __cpp_exceptions
TEST_CASE("an exception from a callback never leaves half a save") {
    Writer out;
    CHECK_THROWS(out.block("hero", [] { throw std::runtime_error("oops"); }));
    out.close();
    CHECK(outcome(out.finish()) == "an exception cut the writing short");
    out.put("again", 1);
    CHECK(outcome(out.finish()) == "ok");
}
#endif

} // namespace
} // namespace test::stream_writer
