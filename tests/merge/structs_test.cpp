#include "merge/outcomes.hpp"

namespace test::merge_structs {
namespace {

using merging::conflicts;
using merging::merged;
using merging::rules_of;
using merging::Side;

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
    CHECK(changes(tree(Units{{1}}), tree(Units{{2}}), rules_of("all=id")) == "=all[0] ");
    CHECK(changes(tree(Units{{1}}), tree(Units{{2, 5, 7}}), rules_of("all=id")) == "-all[0] +all[0] ");
    CHECK(changes(tree(std::uint8_t{1}), tree(1)) == "~all ");
}

using Numbers = std::vector<int>;

TEST_CASE("numbers merge as diff3 does") {
    CHECK(merged(Numbers{1, 2, 3}, Numbers{9, 2, 3}, Numbers{1, 8, 3}) == Numbers{9, 8, 3});
    CHECK(merged(Numbers(5), Numbers{7, 0, 0, 0, 8}, Numbers{0, 0, 5, 0, 0}) == Numbers{7, 0, 5, 0, 8});
    CHECK(merged(Numbers{1, 2, 3}, Numbers{0, 1, 2, 3}, Numbers{1, 2, 3, 4}) == Numbers{0, 1, 2, 3, 4});
    CHECK(merged(Numbers{1, 2, 3, 4}, Numbers{2, 3, 4, 5, 6}, Numbers{1, 2, 9, 4}) == Numbers{2, 9, 4, 5, 6});
    CHECK(merged(Numbers{1, 2}, Numbers{1, 5}, Numbers{1, 5, 6}) == Numbers{1, 5, 6});
    CHECK(conflicts(Numbers{32, 16}, Numbers{16, 48}, Numbers{32, 64}) == "changed [0][0]");
    CHECK(merged(Numbers{32, 16}, Numbers{48, 32}, Numbers{32, 64}, {.winner = Side::theirs}) == Numbers{32, 64});
    CHECK(merged(Numbers{1, 2, 3, 4}, Numbers{1, 4}, Numbers{1, 3, 4}) == Numbers{1, 4});
    CHECK(conflicts(Numbers{1, 2}, Numbers{1, 3}, Numbers{1, 4}) == "changed [0][1]");
    CHECK(conflicts(Numbers{1}, Numbers{1, 2}, Numbers{1, 3}) == "added [0][1]");
    CHECK(conflicts(Numbers{1, 2, 1, 2, 3, 3, 1}, Numbers{2, 1, 2, 3, 3, 1, 2}, Numbers{1, 2, 1, 2, 9, 3, 1}) ==
          "changed [0][0]");
}

TEST_CASE("with a key, elements match wherever they stand, and two with one key conflict") {
    CHECK((merged(Units{{1}, {2}}, Units{{2, 7, 7}, {1}}, Units{{1, 5}, {2}}) == Units{{2, 7, 7}, {1, 5}}));
    CHECK(conflicts(Units{{1}}, Units{{1}, {2, 1}}, Units{{2, 9}, {1}}) == "added [0][id=2]");
    CHECK((merged(Units{{1}}, Units{{1}, {2}}, Units{{2}, {1}}) == Units{{1}, {2}}));
}

TEST_CASE("keyed additions keep their order on each side") {
    CHECK((merged(Units{{1}}, Units{{1}, {2}, {4}}, Units{{1}, {3}, {2}, {5}}) == Units{{1}, {3}, {2}, {4}, {5}}));
    CHECK((merged(Units{{1}, {2}}, Units{{1}, {3, 3, 3}}, Units{{1}, {4}, {2}}) == Units{{1}, {4}, {3, 3, 3}}));
    CHECK((merged(Units{{1}, {2}}, Units{{1}, {2}, {3}}, Units{{2}, {1}}) == Units{{2}, {1}, {3}}));
    CHECK((merged(Units{{1}, {2}, {3}, {4}}, Units{{2}, {1}, {3}, {4}}, Units{{1}, {2}, {4}, {3}}) ==
           Units{{2}, {1}, {4}, {3}}));
}

TEST_CASE("no conflict is settled unless a winner is named") {
    const Units base{{1}, {2}, {3}, {4}, {5}};
    const Units removed{{1}, {3}, {4}, {5}};
    const Units changed{{1}, {2, 5}, {3}, {4}, {5, 0}};
    CHECK(conflicts(base, removed, changed) == "removed [0][id=2]");
    CHECK(merged(base, removed, changed, {.winner = Side::theirs}) == changed);
    CHECK((merged(base, removed, changed, {.winner = Side::ours}) == Units{{1}, {3}, {4}, {5, 0}}));
    const Units to_front{{3}, {1}, {2}, {4}, {5}};
    const Units to_back{{1}, {2}, {4}, {5}, {3}};
    CHECK(conflicts(base, to_front, to_back) == "reordered [0]");
    CHECK(merged(base, to_front, to_back, {.winner = Side::theirs}) == to_back);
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
    CHECK(conflicts(Numbers(4), Numbers{0, 0, 0, 1}, Numbers(6)) == "changed [0][0]");
    CHECK(conflicts(Numbers(4), Numbers{0, 0, 0, 1}, Numbers{5, 0, 0, 0, 0, 0}) == "changed [0][0]");
    CHECK(conflicts(Numbers(4), Numbers{1, 0, 0, 0, 0, 0}, Numbers(6)) == "changed [0][0]");

    using Words = std::vector<std::string>;
    CHECK(conflicts(Words{"a", "b"}, Words{"a", "b", "x"}, Words{"a", "x"}) == "repeated [0][1]");
    CHECK(conflicts(Words{"a", "b", "c"}, Words{"b", "a", "c"}, Words{"a", "c", "b"}) == "changed [0][0]");
    using Pairs = std::vector<std::pair<int, int>>;
    CHECK(conflicts(Pairs{{1, 1}}, Pairs{{7, 7}, {8, 8}}, Pairs{}) == "removed [0][0]");

    const auto of_version = [](int version, int value) {
        Node root;
        root.set("$version", version).value();
        root.set("a", value).value();
        return root;
    };
    CHECK(merge_trees(of_version(1, 0), of_version(2, 0), of_version(1, 1)).conflicts.at(0).kind ==
          ConflictKind::replaced);
    const auto with_shared = [](const char* pointer, const Words& objects) {
        Node root;
        root.set(pointer, objects.size() - 1).value();
        root.set("$shared", objects).value();
        return root;
    };
    const std::array roots{with_shared("a", {"x"}), with_shared("b", {"x", "sword"}),
                           with_shared("c", {"x", "shield"})};
    CHECK(merging::places_of(merge_trees(roots[0], roots[1], roots[2]).conflicts) == "changed .");
}

TEST_CASE("a sequence that is saved by itself is compared and merged by its key") {
    const auto saved = [](const Units& units) {
        const Block block = encode(units).value();
        return Node::from(block.view()).value();
    };
    const std::array roots{saved({{1}, {2}}), saved({{2}, {1, 5}}), saved({{1}, {2, 100, 7}})};
    CHECK(changes(roots[0], roots[2], rules_of("[]=id")) == "~[0][1].x ");
    CHECK((merge_trees(roots[0], roots[1], roots[2]).tree.get<Units>("[0]").value() == Units{{2, 100, 7}, {1, 5}}));
}

} // namespace
} // namespace test::merge_structs
