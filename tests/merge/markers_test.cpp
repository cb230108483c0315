#include "merge/outcomes.hpp"

#include <sstream>

namespace test::merge_markers {
namespace {

using merging::loaded;
using merging::merged_text;
using merging::saved;
using merging::Side;

/// `choose` gives the first character of the marker above the side to keep of each conflict.
std::string settled(const std::string& text, const std::function<char()>& choose) {
    std::istringstream lines(text);
    std::string kept;
    char chosen = '>';
    char section = '>';
    for (std::string line; std::getline(lines, line);) {
        const bool is_marker = line.size() >= 7 && line.find_first_not_of(line[0]) >= 7 &&
                               std::string_view("<|=>").find(line[0]) != std::string_view::npos;
        if (is_marker) section = line[0];
        if (is_marker && section == '<') chosen = choose();
        if (!is_marker && (section == '>' || section == chosen)) kept.append(line).append("\n");
    }
    return kept;
}

TEST_CASE("where a side lacks the last member, the comma before it stands between the markers") {
    CHECK(merged_text("{\n \"a\": 1, // why\n \"b\": 1\n}", "{\n \"a\": 1 // why\n}",
                      "{\n \"a\": 1, // why\n \"b\": 2\n}") ==
          "{\n<<<<<<< ours\n \"a\": 1 // why\n=======\n \"a\": 1, // why\n \"b\": 2\n>>>>>>> theirs\n}");
}

TEST_CASE("markers have the size and the style that are asked for") {
    CHECK(merged_text("[\n 1\n]", "[\n 2\n]", "[\n 3\n]", {.marker_size = 9, .shows_base = true}) ==
          "[\n<<<<<<<<< ours\n 2\n||||||||| base\n 1\n=========\n 3\n>>>>>>>>> theirs\n]");
    CHECK(code_of(merge({}, {}, {}, {.marker_size = 0})) == ErrorCode::invalid);
}

TEST_CASE("a conflict over the whole of a JSON file changes no side's shape") {
    CHECK(saved(merge({}, loaded("[1]"), loaded("[2]")).value().document) ==
          "[\n<<<<<<< ours\n  1\n=======\n  2\n>>>>>>> theirs\n]");
    CHECK(code_of(merge(loaded("1"), loaded("2"), loaded("3"))) == ErrorCode::wrong_type);
    CHECK(code_of(merge(loaded("[1]"), loaded(R"({"a": 1})"), loaded("[2]"))) == ErrorCode::wrong_type);
    CHECK(merged_text("[1]", R"({"a": 1})", "[2]", {.winner = Side::ours}) == R"({"a": 1})");
    const std::string odd_key = merged_text(R"({"": 1})", R"({"": 2})", R"({"": 3})");
    CHECK(loaded(settled(odd_key, [] { return '='; })).root.has_same_data(loaded(R"({"": 3})").root));
}

TEST_CASE("in JSON, a number is the same however it is spelled") {
    CHECK(merged_text(R"({"a": 1, "b": 1})", R"({"a": 2.0, "b": 1.0})", R"({"a": 2, "b": 3})") ==
          R"({"a": 2.0, "b": 3})");
    CHECK(merged_text(R"([[1], [2]])", R"([[1.0], [2.0], [3.0]])", R"([[5], [2], [3]])") == R"([[5], [2.0], [3.0]])");
}

std::string random_json(Dice& dice, int depth) {
    if (depth == 0 || dice.one_in(3)) return std::array{"1", "2", "\"<,\"", "null"}[dice.below(4)];
    const bool is_object = dice.one_in(2);
    const std::string space = std::array{"", " ", "\n", " /* , */\n"}[dice.below(4)];
    std::string text;
    for (const char* key : {"\"id\":", "\"a\":", "\"b\":", "\"c\":"}) {
        if (dice.one_in(3)) continue;
        text.append(text.empty() ? "" : ",")
            .append(space)
            .append(is_object ? key : "")
            .append(random_json(dice, depth - 1));
    }
    return (is_object ? '{' : '[') + text + space + (is_object ? '}' : ']');
}

void edit(Node& node, Dice& dice) {
    if (node.children.empty()) return;
    const std::size_t index = dice.below(node.children.size());
    if (node.children[index].is_container() && !dice.one_in(3)) {
        edit(node.children[index], dice);
    } else if (dice.one_in(2)) {
        node.children.erase(node.children.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
        node.children[index].set("", static_cast<std::int32_t>(dice.below(5))).value();
    }
}

TEST_CASE("keeping a side of each conflict gives a valid file, with the data that its side gets as the winner") {
    std::size_t marked = 0;
    for (std::uint32_t seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Document base = loaded('[' + random_json(dice, 3) + ",\n" + random_json(dice, 3) + ']');
        if (dice.one_in(3)) base = loaded(saved({base.root, dice.one_in(2) ? Form::xml : Form::json}));
        std::array sides{base, base};
        for (Document& side : sides) {
            for (std::size_t left = 1 + dice.below(4); left != 0; --left) edit(side.root, dice);
            side = loaded(saved(side));
            if (dice.one_in(4)) side.layout = {};
        }
        const std::string text =
            saved(merge(base, sides[0], sides[1], {.shows_base = dice.one_in(2)}).value().document);
        CAPTURE(text);
        if (text.find("<<<<<<<") == std::string::npos) continue;
        ++marked;
        for (const Side winner : {Side::ours, Side::theirs}) {
            const std::string kept = settled(text, [&] { return winner == Side::ours ? '<' : '='; });
            const Document wanted = loaded(saved(merge(base, sides[0], sides[1], {.winner = winner}).value().document));
            CHECK(loaded(kept).root.has_same_data(wanted.root));
        }
        const std::string mixed = settled(text, [&] { return dice.one_in(2) ? '<' : '='; });
        CHECK(outcome(load_bytes(mixed, {.notices = ignore_notices})) == "ok");
        std::string bare = mixed;
        std::erase_if(bare, [](char c) { return c == ' ' || c == '\n'; });
        CHECK(bare.find(",]") == std::string::npos);
        CHECK(bare.find(",}") == std::string::npos);
    }
    CHECK(marked > 300);
}

} // namespace
} // namespace test::merge_markers
