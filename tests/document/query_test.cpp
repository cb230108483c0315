#include "support/random_document.hpp"

#include <cairn/encode.hpp>
#include <cairn/tree.hpp>

namespace test::document_query {
namespace {

constexpr const char* items = R"(<array id="items">
  <list><string id="name">axe</string><u_int8 id="price">10</u_int8><float id="wear">0.1</float></list>
  <list><string id="name">war, axe</string><s_int64 id="price">-3</s_int64><bool id="rare">1</bool></list>
  <list><string id="name">10</string><u_int64 id="price">18446744073709551615</u_int64><null id="rare"/>
    <list id="info"><array id="tags" of="u_int8">1 5 9</array></list></list>
</array><u_int8 id="*">1</u_int8>)";

std::string matches(std::string_view path) {
    const Result<std::vector<RecordPath>> paths = document_from(from_xml(items)).root.select(path);
    if (!paths) return paths.error().message();
    std::string text;
    for (const RecordPath& found : *paths) text += found.text() + ' ';
    return text;
}

TEST_CASE("a query compares a field as its own type") {
    CHECK(matches("items[*].rare") == "items[1].rare items[2].rare ");
    CHECK(matches("items[name=axe].price") == "items[0].price ");
    CHECK(matches(R"(items[name = "war, axe"])") == "items[1] ");
    CHECK(matches("items[name=10.0]").empty());
    CHECK(matches("items[price=10.0]") == "items[0] ");
    CHECK(matches("items[price<9.5]") == "items[1] ");
    CHECK(matches("items[price>=10, name!=axe]") == "items[2] ");
    CHECK(matches("items[price=18446744073709551614]").empty());
    CHECK(matches("items[price>-1]") == "items[0] items[2] ");
    CHECK(matches("items[wear=0.1]") == "items[0] ");
    CHECK(matches("items[rare=true]") == "items[1] ");
    CHECK(matches("items[rare=null]") == "items[2] ");
    CHECK(matches("items[rare!=true]") == "items[2] ");
    CHECK(matches("items[info.tags[1]=5].info.tags[.>1]") == "items[2].info.tags[1] items[2].info.tags[2] ");
    CHECK(matches("items[price>cheap]").empty());
}

TEST_CASE("a plain path keeps its meaning, and a broken query says where it is wrong") {
    CHECK(matches("*") == "* ");
    CHECK(matches("[0][1].name") == "items[1].name ");
    CHECK(matches("items[name]") == Mentions{"at character 11"});
    CHECK(matches("items[name=]") == Mentions{"wanted a value"});
    CHECK(matches("items[name=axe") == Mentions{"wanted ]"});
    CHECK(code_of(RecordPath::parse("items[*]")) == ErrorCode::invalid);
}

TEST_CASE("a tree sets and removes all that match, and its other functions want one") {
    const Block block = from_xml(items);
    Node root = Node::from(block.view()).value();
    CHECK(root.get<int>("items[name=axe].price").value() == 10);
    CHECK(code_of(root.at("items[*]")) == ErrorCode::invalid);
    CHECK(code_of(root.remove("items[*]")) == ErrorCode::invalid);
    CHECK(code_of(root.set("items[name=bow].price", 1)) == ErrorCode::not_found);
    root.set("items[*].rare", 7).value();
    CHECK(root.select("items[rare=7]").value().size() == 3);
    CHECK(root.remove_all("items[price>0]").value() == 2);
    CHECK(root.get<std::string>("items[*].name").value() == "war, axe");
}

TEST_CASE("a bulk edit that fails for one record changes none") {
    Document document = document_from(from_xml(items));
    const Result<std::size_t> count = document.set_text("items[*].price", "-1");
    CHECK(code_of(count) == ErrorCode::out_of_range);
    CHECK(count.error().path().text() == "items[0].price");
    CHECK(document.set_text("items[1].info.x", "1", Type::u_int8).error().path().text() == "items[1].info");
    CHECK(code_of(document.set_text("items.x", "1", Type::u_int8)) == ErrorCode::invalid);
    CHECK(block_in(document) == from_xml(items));
}

/// Calls `change` with each parent of what the steps lead to, and the position there. A step of nothing is `[*]`.
void for_each_match(Model& parent, std::span<const std::optional<std::size_t>> steps,
                    const std::function<void(std::vector<Model>&, std::size_t)>& change) {
    for (std::size_t position = parent.children.size(); position-- > 0;) {
        if (steps[0] && steps[0] != position) continue;
        if (steps.size() == 1) {
            change(parent.children, position);
        } else {
            for_each_match(parent.children[position], steps.subspan(1), change);
        }
    }
}

/// Edits a document and its model alike, at a path that leads down at random. Says whether anything was edited.
bool check_random_edit(Model& model, Document& document, Dice& dice) {
    std::string path;
    std::vector<std::optional<std::size_t>> steps;
    for (const Model* at = &model; !at->children.empty() && (path.empty() || !dice.one_in(4));) {
        const std::size_t position = dice.below(at->children.size());
        steps.push_back(dice.one_in(6) ? std::nullopt : std::optional(position));
        path += steps.back() ? '[' + std::to_string(position) + ']' : "[*]";
        at = &at->children[position];
    }
    if (path.empty()) return false;
    CAPTURE(path);
    const Document before = document;
    const Block old_records = model.written();
    const bool removes = dice.one_in(3);
    if (removes) {
        document.remove(path).value();
    } else {
        document.root.set(path, std::uint8_t{7}).value();
    }
    // A last step by position also adds a record where it is the very next.
    const auto is_next = [&](const Model& parent) {
        return (parent.type == 12 || parent.type == 18) && parent.children.size() == steps.back();
    };
    if (!removes && steps.size() > 1) {
        for_each_match(model, std::span(steps).first(steps.size() - 1),
                       [&](std::vector<Model>& parents, std::size_t position) {
                           if (is_next(parents[position])) parents[position].children.emplace_back();
                       });
    }
    for_each_match(model, steps, [&](std::vector<Model>& siblings, std::size_t position) {
        siblings[position] = {siblings[position].id, static_cast<int>(Type::u_int8), "\7"};
        if (removes) siblings.erase(siblings.begin() + static_cast<std::ptrdiff_t>(position));
    });
    const Block records = block_in(document);
    REQUIRE(outcome(View::from_bytes(records.view().bytes())) == "ok");
    CHECK(records == model.written());
    CHECK(block_in(before) == old_records);
    return true;
}

TEST_CASE("an edit gives what the same edit of a plain model gives, and leaves a copy alone") {
    std::size_t edits = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Model model = Model::random(dice);
        Document document = document_from(model.written());
        for (int edit = 0; edit < 4; ++edit) {
            if (check_random_edit(model, document, dice)) ++edits;
        }
    }
    CHECK(edits > 400);
}

TEST_CASE("the same holds for long columns of every kind" * doctest::test_suite("large")) {
    using Choice = std::variant<int, std::string, std::vector<std::optional<float>>>;
    std::vector<std::tuple<std::string, std::string, Choice, std::vector<Choice>>> rows;
    for (int row = 0; row < 1500; ++row) {
        const std::array<Choice, 3> choices{row, "some", std::vector<std::optional<float>>{1.5F, std::nullopt}};
        const Choice& choice = choices[static_cast<std::size_t>(row / 400 % 3)];
        rows.emplace_back(std::to_string(row), std::to_string(row % 5), choice,
                          std::vector<Choice>(row % 3 == 0 ? 2 : 0, choice));
    }
    std::size_t edits = 0;
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Block block = encode(rows).value();
        Document document = document_from(seed % 3 == 0 ? in_format_1(block) : block);
        Model model = Model::of(block.view());
        for (int edit = 0; edit < 3; ++edit) {
            if (check_random_edit(model, document, dice)) ++edits;
        }
    }
    CHECK(edits > 10);
}

} // namespace
} // namespace test::document_query
