#include "support/random_document.hpp"

#include <cairn/document.hpp>
#include <cairn/encode.hpp>
#include <cairn/merge.hpp>

namespace test::merge_structs {
namespace {

using Side = MergeOptions::Side;

template <class T>
Node tree(const T& value) {
    Node root;
    root.set("all", value).value();
    return root;
}

struct Unit {
    int id = 0;
    int health = 100;
    int x = 0;
    bool operator==(const Unit&) const = default;
};
CAIRN_FIELDS(Unit, id, health, x);
using Units = std::vector<Unit>;

Rules keyed_by(const char* key) {
    Rules rules;
    rules.add_key(key).value();
    return rules;
}

/// Each change's kind and path.
std::string changes(const Node& a, const Node& b, const Rules& rules = {}) {
    const std::array blocks{a.to_block().value(), b.to_block().value()};
    std::string text;
    for (const Change& change : diff(blocks[0].view(), blocks[1].view(), rules).value())
        text +=
            "+-~>=#"[static_cast<int>(change.kind)] + (change.after ? change.after : change.before)->path.text() + ' ';
    return text;
}

struct MergedTree {
    Node tree;
    std::vector<BlockConflict> conflicts;
};

MergedTree merge_trees(const Node& base, const Node& ours, const Node& theirs, const MergeOptions& options = {}) {
    const MergedDocument result = merge({base}, {ours}, {theirs}, options).value();
    return {result.document.root, result.conflicts};
}

/// The merged value, or the first conflict as an error.
template <class T>
Result<T> merged(const T& base, const T& ours, const T& theirs, const MergeOptions& options = {}) {
    const MergedTree result = merge_trees(tree(base), tree(ours), tree(theirs), options);
    if (result.conflicts.empty() || options.winner != Side::neither) return result.tree.get<T>("all");
    CHECK(outcome(result.tree.to_block()) == Mentions{"isn't settled"});
    const BlockConflict& first = result.conflicts[0];
    return Error(ErrorCode::invalid, first.reason).with_path((first.ours ? first.ours : first.theirs)->path);
}

void gather_leaves(Node& node, std::vector<Node*>& leaves) {
    if (!node.is_container()) leaves.push_back(&node);
    for (Node& child : node.children) gather_leaves(child, leaves);
}

void mutate(Node& node, Dice& dice) {
    for (Node& child : node.children) {
        if (dice.one_in(2)) mutate(child, dice);
    }
    if (!node.is_container()) node.set("", dice.text()).value();
    const auto any_place = [&](std::size_t extra) {
        return '[' + std::to_string(dice.below(node.children.size() + extra)) + ']';
    };
    if (!node.children.empty() && dice.one_in(3)) node.insert(any_place(1), node.children.back()).value();
    if (!node.children.empty() && dice.one_in(3)) node.move(any_place(0), "[0]").value();
    if (!node.children.empty() && dice.one_in(3)) node.remove(any_place(0)).value();
}

void annotate(Node& node) {
    if (node.is_container()) node.comments.push_back({"note"});
    for (Node& child : node.children) annotate(child);
}

Node random_tree(Dice& dice) {
    const Block block = Model::random(dice).written();
    return Node::from(block.view()).value();
}

TEST_CASE("where one side's data is unchanged, a merge gives the other side") {
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Node base = random_tree(dice);
        Node edited = base;
        mutate(edited, dice);
        // Comments keep the merge from taking whole branches unseen.
        Node annotated = base;
        annotate(annotated);
        for (const MergedTree& result : {merge_trees(base, annotated, edited), merge_trees(base, edited, annotated),
                                         merge_trees(annotated, edited, base)}) {
            CHECK(result.conflicts.empty());
            CHECK(result.tree.has_same_data(edited));
        }
        CHECK(changes(base, annotated).empty());
        CHECK(changes(base, edited).empty() == base.has_same_data(edited));
    }
}

TEST_CASE("edits to different records both survive, or else are a conflict") {
    std::size_t clean_merges_of_two_edits = 0;
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Node base = random_tree(dice);
        std::array trees{base, base, base};
        std::array<std::vector<Node*>, 3> leaves;
        for (std::size_t side = 0; side < 3; ++side) gather_leaves(trees[side], leaves[side]);
        for (std::size_t leaf = 0; leaf < leaves[0].size(); ++leaf) {
            // A new `$type` makes its whole list another value.
            if (!dice.one_in(1 + leaves[0].size() / 3) || leaves[0][leaf]->id == "$type") continue;
            leaves[dice.below(2)][leaf]->set("", 1000 + leaf).value();
            leaves[2][leaf]->set("", 1000 + leaf).value();
        }
        const MergedTree careful = merge_trees(base, trees[0], trees[1]);
        CHECK((!careful.conflicts.empty() || careful.tree == trees[2]));
        if (careful.conflicts.empty() && trees[0] != base && trees[1] != base) ++clean_merges_of_two_edits;
    }
    CHECK(clean_merges_of_two_edits > 100);
}

TEST_CASE("one insertion among 100,000 is one insertion, even where every element changed" *
          doctest::test_suite("large")) {
    Units units(100'000);
    for (int i = 0; i < 100'000; ++i) units[static_cast<std::size_t>(i)] = {i, 100, i % 7};
    const Node base = tree(units);
    units.insert(units.begin() + 500, {-1});
    const Node ours = tree(units);
    CHECK(changes(base, ours) == "+all[500] ");
    for (Unit& unit : units) unit = {unit.id, 50, unit.x + 10};
    units.erase(units.begin() + 500);
    units.erase(units.begin() + 9);
    const Node theirs = tree(units);
    const MergedTree result = merge_trees(base, ours, theirs);
    units.insert(units.begin() + 499, {-1});
    CHECK(result.conflicts.empty());
    CHECK(result.tree == tree(units));
}

TEST_CASE("a diff tells additions, removals, changes and moves") {
    CHECK(changes(tree(std::vector{0, 0, 1, 0, 0, 1}), tree(std::vector{0, 1, 0, 0, 1, 1, 0})) ==
          "-all[1] +all[5] +all[6] ");
    CHECK(changes(tree(Units{{1}, {2}, {3}}), tree(Units{{3}, {1}, {2, 5}})) == ">all[0] ~all[2].health ");
    CHECK(changes(tree(Units{{1}}), tree(Units{{2}}), keyed_by("all=id")) == "=all[0] ");
    CHECK(changes(tree(Units{{1}}), tree(Units{{2, 5, 7}}), keyed_by("all=id")) == "-all[0] +all[0] ");
    CHECK(changes(tree(std::uint8_t{1}), tree(1)) == "~all ");
}

TEST_CASE("tile maps merge by position") {
    using Tiles = std::vector<int>;
    CHECK(merged(Tiles{1, 2, 3, 0}, Tiles{2, 3, 3, 0}, Tiles{1, 2, 9, 0}).value() == Tiles{2, 3, 9, 0});
    CHECK(outcome(merged(Tiles{1, 2}, Tiles{1, 3}, Tiles{1, 4})) == "all[1]: both sides changed it");
    CHECK(outcome(merged(Tiles{1}, Tiles{1, 2}, Tiles{1, 3})) == "all[1]: both sides put different records here");
}

TEST_CASE("with a key, elements match wherever they stand, and two with one key conflict") {
    const MergeOptions keyed{.rules = keyed_by("all=id")};
    CHECK((merged(Units{{1}, {2}}, Units{{2, 7, 7}, {1}}, Units{{1, 5}, {2}}, keyed).value() ==
           Units{{2, 7, 7}, {1, 5}}));
    CHECK(outcome(merged(Units{{1}}, Units{{1}, {2, 1}}, Units{{2, 9}, {1}}, keyed)) ==
          "all[1]: both sides added it, with different values");
    CHECK(outcome(merged(Units{{1}}, Units{{1}, {1, 1}}, Units{{1, 9}}, keyed)) ==
          "all: two of its elements have the same id");
    CHECK(merged(Units{{1}}, Units{{1}, {2}}, Units{{2}, {1}}, keyed).value().size() == 2);
}

TEST_CASE("no conflict is settled unless a winner is named") {
    const Units base{{1}, {2}, {3}, {4}, {5}};
    const Units removed{{1}, {3}, {4}, {5}};
    const Units changed{{1}, {2, 5}, {3}, {4}, {5, 0}};
    CHECK(outcome(merged(base, removed, changed)) == "all[1]: we removed it, and they changed it");
    CHECK(merged(base, removed, changed, {.winner = Side::theirs}).value() == changed);
    CHECK((merged(base, removed, changed, {.winner = Side::ours}).value() == Units{{1}, {3}, {4}, {5, 0}}));
    const Units to_front{{3}, {1}, {2}, {4}, {5}};
    const Units to_back{{1}, {2}, {4}, {5}, {3}};
    CHECK(outcome(merged(base, to_front, to_back)) == "all[0]: both sides moved it, to different places");
    CHECK((merged(base, to_front, to_back, {.winner = Side::theirs}).value() == to_back));
}

TEST_CASE("a million equal ids are compared and merged" * doctest::test_suite("large")) {
    const Block block = build([](Writer& out) {
        for (int i = 0; i < 1'000'000; ++i) out.put("n", i % 3);
    });
    const Node base = Node::from(block.view()).value();
    std::array sides{base, base};
    sides[0].set("n#10", 7).value();
    sides[1].remove("n#900000").value();
    const MergedTree result = merge_trees(base, sides[0], sides[1]);
    CHECK(changes(base, result.tree) == "~n#10 -n#900000 ");
}

TEST_CASE("a merge that could put an edit on the wrong record conflicts") {
    using Tiles = std::vector<int>;
    CHECK(outcome(merged(Tiles(4), Tiles{0, 0, 0, 1}, Tiles(6))) == Mentions{"which number is which"});
    CHECK(outcome(merged(Tiles{0, 0, 0, 0}, Tiles{0, 0, 0, 1}, Tiles{5, 0, 0, 0, 0, 0})) ==
          Mentions{"which number is which"});
    CHECK(outcome(merged(Tiles{0, 0, 0, 0}, Tiles{1, 0, 0, 0, 0, 0}, Tiles(6))) == Mentions{"which number is which"});

    using Words = std::vector<std::string>;
    CHECK(outcome(merged(Words{"a", "b"}, Words{"a", "b", "x"}, Words{"a", "x"})) == Mentions{"added the same value"});
    CHECK(!merged(Words{"a", "b", "c"}, Words{"b", "a", "c"}, Words{"a", "c", "b"}));
    using Pairs = std::vector<std::pair<int, int>>;
    CHECK(outcome(merged(Pairs{{1, 1}}, Pairs{{7, 7}, {8, 8}}, Pairs{})) ==
          Mentions{"removed a record that the other replaced"});

    const auto of_version = [](int version, int value) {
        return build([&](Writer& out) {
            out.put("$version", version);
            out.put("a", value);
        });
    };
    CHECK(outcome(merged(of_version(1, 0), of_version(2, 0), of_version(1, 1))) == Mentions{"$version differs"});
    const auto with_shared = [](const char* pointer, const Words& objects) {
        Node root;
        root.set(pointer, objects.size() - 1).value();
        root.set("$shared", objects).value();
        return root;
    };
    const std::array roots{with_shared("a", {"x"}), with_shared("b", {"x", "sword"}),
                           with_shared("c", {"x", "shield"})};
    CHECK(merge_trees(roots[0], roots[1], roots[2]).conflicts.at(0).reason == Mentions{"renumbered"});
}

TEST_CASE("a sequence that is saved by itself is compared and merged by its key") {
    const auto saved = [](const Units& units) {
        const Block block = encode(units).value();
        return Node::from(block.view()).value();
    };
    const std::array roots{saved({{1}, {2}}), saved({{2}, {1, 5}}), saved({{1}, {2, 100, 7}})};
    CHECK(changes(roots[0], roots[2], keyed_by("[]=id")) == "~[0][1].x ");
    CHECK((merge_trees(roots[0], roots[1], roots[2]).tree.get<Units>("[0]").value() == Units{{2, 100, 7}, {1, 5}}));
}

} // namespace
} // namespace test::merge_structs
