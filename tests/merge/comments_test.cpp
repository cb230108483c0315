#include "merge/outcomes.hpp"

#include <algorithm>
#include <random>
#include <sstream>

namespace test::merge_comments {
namespace {

using merging::merged_text;
using merging::Side;

/// A line for each word: `#text` is a comment, and any other word is a record with that id.
std::string xml_of(const std::string& words) {
    std::istringstream all(words);
    std::string text = "<Data>\n";
    for (std::string word; all >> word;)
        text += word[0] == '#' ? "  <!--" + word.substr(1) + "-->\n" : "  <null id=\"" + word + "\"/>\n";
    return text + "</Data>\n";
}

std::string merged_lines(const std::string& base, const std::string& ours, const std::string& theirs) {
    return merged_text(xml_of(base), xml_of(ours), xml_of(theirs));
}

TEST_CASE("a comment on a record that the other side changed is kept") {
    CHECK(merged_text("[\n 1\n]", "[\n 2\n]", "[\n // why\n 3\n]", {.winner = Side::ours}) == "[\n // why\n 2\n]");
    CHECK(merged_text("[\n {\"a\": 1}\n]", "[\n {\"a\": 2}\n]", "[\n // why\n {\"a\": 1}\n]") ==
          "[\n // why\n {\"a\": 2}\n]");
    CHECK(merged_text("[\n [1]\n]", "[\n [2],\n [3]\n]", "[\n [1 /* why */]\n]") == Mentions{"why"});
}

TEST_CASE("a winner may have fewer records than the base has comments on") {
    CHECK(merged_text("[\n 1,\n 2,\n // why\n 3\n]", "[\n 4\n]", "[\n 5\n]", {.winner = Side::ours}) == "[\n 4\n]");
}

TEST_CASE("a heading stays once, whatever the sides insert and remove below it") {
    CHECK(merged_lines("#H a b c", "#H b c", "#H a c") == xml_of("#H c"));
    CHECK(merged_lines("z #H a b", "z #H b", "z #H a") == xml_of("z #H"));
    CHECK(merged_lines("#H a", "#H x a", "#H #Y y a") == xml_of("#H x #Y y a"));
    CHECK(merged_lines("#H a b", "#H b", "#H y a b") == xml_of("#H y b"));
    CHECK(merged_lines("#= #H #= a #= #I #= b", "#= #H #= a #= #I #= z b", "#= #H #= a #= #I #= w b") ==
          xml_of("#= #H #= a #= #I #= z w b"));
    CHECK(merged_lines("#= #H #= a #= #I #= b", "#= #H #= x a #= #I #= z b", "#= #H #= y a #= #I #= w b") ==
          xml_of("#= #H #= x y a #= #I #= z w b"));
}

TEST_CASE("a heading's new words outlast the record below it, and a record's own comment goes with it") {
    CHECK(merged_lines("#H a b", "#H b", "#G a b") == xml_of("#G #H b"));
    CHECK(merged_lines("#H #A a b c", "#H b c", "#H #A a c") == xml_of("#H c"));
    CHECK(merged_lines("#T a #T b c", "#T b c", "#T a #T b") == xml_of("#T b"));

    CHECK(merged_lines("a", "#T x a", "#T y a") == xml_of("#T x #T y a"));
}

TEST_CASE("a new comment stays at its place if its record is gone") {
    CHECK(merged_lines("a b", "b", "#N a b") == xml_of("#N b"));
    CHECK(merged_lines("a b c", "#a b c", "a #b c") == xml_of("#a #b c"));
    CHECK(merged_lines("a b c", "#a b c", "#a c") == xml_of("#a c"));
    CHECK(merged_lines("a #H b", "a #H", "a #H b #N") == xml_of("a #H #N"));
}

TEST_CASE("the lines above a record merge as a text does, and keep both sides where they clash") {
    CHECK(merged_lines("z", "#p #v #end z", "#q #v #end z") == xml_of("#p #v #end #q #v #end z"));
    CHECK(merged_lines("#1 #2 #3 z", "#1 #2 #c z", "#a #2 #3 z") == xml_of("#a #2 #c z"));
    CHECK(merged_lines("#= #A #= z", "#= #A #= #note z", "#= #B #= z") == xml_of("#= #B #= #note z"));
    CHECK(merged_lines("#A z", "#B z", "#C z") == xml_of("#B #C z"));
    CHECK(merged_lines("z", "#A z", "#A #B z") == xml_of("#A #B z"));
    CHECK(merged_text("[\n 1\n]", "[\n 1 // a/*/b\n]", "[\n 1 // c\n]") == "[\n // c\n 1 // a/*/b\n]");
}

TEST_CASE("a comment stays with its record where that is moved, renamed or taken whole") {
    CHECK(merged_lines("a b", "z b", "#N a b") == xml_of("#N z b"));
    CHECK(merged_text("[\n [1],\n [2],\n [3]\n]", "[\n [2],\n [3],\n [1]\n]", "[\n // N\n [1],\n [2],\n [3]\n]") ==
          "[\n [2],\n [3],\n // N\n [1]\n]");
    const auto places = [](const std::string& x, const std::string& y) {
        return "{\"x\": [" + x + "], \"y\": [" + y + "]}";
    };
    const std::string plain = "{\n \"id\": 1\n}";
    const std::string noted = "{\n \"id\": 1 // N\n}";
    CHECK(merged_text(places(plain, ""), places("", plain), places(noted, "")) == places("", noted));
    const auto element = [](const std::string& note, const std::string& value) {
        return "[{\n \"n\": 1, // " + note + "\n \"v\": " + value + "\n}]";
    };
    CHECK(merged_text(element("old", "1"), element("old", "2"), element("new", "1")) == element("new", "2"));
    CHECK(merged_text(xml_of("#A a #B b #C c"), xml_of("#B b #A a #C c"), xml_of("#A a #C c #B b"),
                      {.winner = Side::ours}) == xml_of("#B b #A a #C c"));
}

TEST_CASE("a comment beside an opening bracket stays once when the first child changes") {
    CHECK(merged_text("{\n \"x\": 1\n}", "{\n \"w\": 0,\n \"x\": 1\n}", "{ // N\n \"x\": 1\n}") ==
          "{\n \"w\": 0,\n // N\n \"x\": 1\n}");
    CHECK(merged_text("{ // N\n \"a\": 1,\n \"b\": 2,\n \"c\": 3\n}", "{ // N\n \"b\": 2,\n \"c\": 3\n}",
                      "{ // N\n \"a\": 1,\n \"c\": 3\n}") == "{\n // N\n \"c\": 3\n}");
}

TEST_CASE("a conflict marker is no copy of a comment with the same text") {
    const auto text = [](const std::string& members) {
        return "{\n //=======\n \"a\": 1,\n" + members + " \"z\": 1\n}";
    };
    const std::string merged =
        merged_text(text(" \"b\": 1,\n \"c\": 1,\n"), text(""), text(" // N\n \"b\": 1,\n \"c\": 2,\n"));
    CHECK(merged == text(" // N\n<<<<<<< ours\n=======\n \"c\": 2,\n>>>>>>> theirs\n"));
}

TEST_CASE("no merge loses or doubles a heading that neither side touched") {
    constexpr int headings = 3;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const bool has_ids = seed % 2 == 0;
        const auto object = [&](int number) {
            return std::string(has_ids ? " {\"id\": " : " {\"n\": ") + std::to_string(number) + "},\n";
        };
        const auto version = [&](int first_addition) {
            std::string text = "[\n";
            for (int number = 0; number < headings * 3; ++number) {
                if (number % 3 == 0) text += " // heading " + std::to_string(number / 3) + '\n';
                if (first_addition != 0 && random() % 5 == 0) text += object(first_addition + number);
                if (first_addition == 0 || random() % 4 != 0) text += object(number);
            }
            return text + " {\"id\": \"last\"}\n]";
        };
        const std::string base = version(0);
        const std::string ours = version(100);
        const std::string theirs = version(200);
        for (const Side winner : {Side::ours, Side::theirs}) {
            const std::string text = merged_text(base, ours, theirs, {.winner = winner});
            for (int heading = 0; heading < headings; ++heading) {
                const std::string line = "// heading " + std::to_string(heading);
                INFO(ours, theirs, text);
                REQUIRE(text.find(line) != std::string::npos);
                REQUIRE(text.find(line) == text.rfind(line));
            }
        }
    }
}

} // namespace
} // namespace test::merge_comments
