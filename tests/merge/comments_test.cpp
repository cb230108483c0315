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
    CHECK(merged_lines("a b", "b", "#N a b") == xml_of("b"));
    CHECK(merged_lines("a", "#T x a", "#T y a") == xml_of("#T x #T y a"));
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
