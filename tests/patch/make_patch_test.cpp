#include "patch/patched.hpp"
#include "support/random_document.hpp"

#include <cairn/document.hpp>
#include <cairn/patch.hpp>
#include <cairn/tree.hpp>

namespace test::patches::make_patch_test {
namespace {

/// Small trees with few ids and values, so that two of them have much in common.
class Editor {
public:
    explicit Editor(std::uint32_t seed) : dice_(seed) {}

    Node make(int depth) {
        const std::size_t kind = dice_.below(depth == 0 ? 3 : 6);
        if (kind == 0) return Node::of(static_cast<int>(dice_.below(4))).value();
        if (kind == 1) return Node::of(std::to_string(dice_.below(9))).value();
        if (kind == 2) return Node::parse(dice_.one_in(2) ? Type::null : Type::array, "").value();
        Node node = kind == 3 ? Node::array() : Node();
        for (std::size_t count = dice_.below(6); count > 0; --count) add_child(node, depth);
        return node;
    }

    void change(Node& node, int depth) {
        Children& children = node.children;
        if (!node.is_container()) return;
        const std::size_t action = children.empty() ? 0 : dice_.below(8);
        if (action == 0) {
            add_child(node, depth);
            return;
        }
        const auto chosen = children.begin() + static_cast<std::ptrdiff_t>(dice_.below(children.size()));
        if (action == 1) {
            children.erase(chosen);
        } else if (action == 2) {
            std::swap(*chosen, children.front());
        } else if (action == 3 || !chosen->is_container()) {
            const std::string id = chosen->id;
            *chosen = make(1);
            chosen->id = id;
        } else {
            change(*chosen, depth);
        }
    }

private:
    void add_child(Node& parent, int depth) {
        const std::array ids{"a",         "b",          "c",        "d",       "e",         "f",     "name", "id",
                             "",          "$type",      "$version", "$remove", "$key",      "$ref",  "1",    "$add",
                             "$if_addon", "$if_exists", "$bfore",   "nmae",    "$elements", "remove"};
        Node child = make(depth - 1);
        if (parent.type() == Type::array && !dice_.one_in(8)) {
            if (child.type() != Type::list) child = Node();
            child.set("id", static_cast<int>(dice_.below(30))).value();
        }
        child.id = parent.type() == Type::array ? "" : ids.at(dice_.below(dice_.one_in(4) ? ids.size() : 6));
        parent.children.insert(parent.children.begin() +
                                   static_cast<std::ptrdiff_t>(dice_.below(parent.children.size() + 1)),
                               std::move(child));
    }

    Dice dice_;
};

/// A condition is the one thing that no patch can hold as data.
template <class Patch>
bool is_refused(const Result<Patch>& patch, const Block& after) {
    if (!patch)
        REQUIRE((patch.error().code() == ErrorCode::invalid && to_xml(after).find("$if_addon") != std::string::npos));
    return !patch;
}

TEST_CASE_FIXTURE(Patched, "the patch from A to B turns A into B") {
    std::size_t partial_patches = 0;
    const auto check = [&](const Block& before, const Block& after, const Rules& rules) {
        const Result<Block> made = make_patch(before.view(), after.view(), rules);
        if (is_refused(made, after)) return;
        const Block& patch = *made;
        if (!patch.view().find("$replace") && !patch.view().empty()) ++partial_patches;
        write_file("game/a.xml", save_bytes(before).value(), &disk);
        write_file("low/a.xml.patch", save_bytes(patch, {.form = Form::xml}).value(), &disk);
        disk.log.clear();
        const Result<Resolved> resolved = resolve();
        if (resolved && resolved->block() == after && notices.seen.empty()) return;
        FAIL_CHECK(to_xml(before) << to_xml(after) << to_xml(patch) << result() << notices.all());
        notices = {};
    };
    constexpr std::uint32_t rounds = 3300 / STEP_STRIDE;
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        CAPTURE(seed);
        Editor editor(seed);
        Node tree;
        for (int count = 0; count < 6; ++count) editor.change(tree, 3);
        const Block before = tree.to_block().value();
        for (std::uint32_t count = 0; count <= seed % 4; ++count) editor.change(tree, 2);
        Rules rules;
        if (seed % 5 == 0) rules.keys = {{"a", "name"}, {"b", "c.d"}};
        if (seed % 3 == 0) rules.grids = {{"c", 1}, {"d", 2}};
        check(before, tree.to_block().value(), rules);

        Dice dice(seed);
        if (seed % 10 == 0) check(Model::random(dice).written(), Model::random(dice).written(), {});
    }
    CHECK(partial_patches > rounds / 3);
}

/// As it is once it was saved as JSON.
Document as_json(const Node& root) {
    MemorySink file;
    save(file, Document{root, Form::json}, {.notices = ignore_notices}).value();
    MemorySource source(file.bytes);
    return load_document(source).value();
}

TEST_CASE_FIXTURE(Patched, "the patch between two JSON files is JSON, and loses nothing" * doctest::skip(!HAS_JSON)) {
    std::size_t partial_patches = 0;
    constexpr std::uint32_t rounds = 1200 / STEP_STRIDE;
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        CAPTURE(seed);
        Editor editor(seed);
        Node tree = seed % 3 == 0 ? Node::array() : Node();
        for (int count = 0; count < 6; ++count) editor.change(tree, 3);
        const Document before = as_json(tree);
        for (std::uint32_t count = 0; count <= seed % 4; ++count) editor.change(tree, 2);
        const Document after = as_json(tree);
        const Result<Document> made = make_patch(before, after);
        if (is_refused(made, block_in(after))) continue;
        const Document& patch = *made;
        if (patch.root.find("$replace") == nullptr && !patch.root.children.empty()) ++partial_patches;
        save("game/a.xml", before, {.file_system = &disk}).value();
        REQUIRE(outcome(save("low/a.xml.patch", patch, {.notices = notices.sink(), .file_system = &disk})) == "ok");
        disk.log.clear();
        const Result<Resolved> resolved = resolve();
        if (resolved && resolved->block() == block_in(after) && notices.seen.empty()) continue;
        FAIL(read_file("game/a.xml", &disk)
             << to_xml(block_in(after)) << read_file("low/a.xml.patch", &disk) << result() << notices.all());
    }
    CHECK(partial_patches > rounds / 3);
}

TEST_CASE_FIXTURE(Patched, "patches that follow one another each find the records that the last one left") {
    for (std::uint32_t seed = 0; seed < 400 / STEP_STRIDE; ++seed) {
        CAPTURE(seed);
        Editor editor(seed);
        Node tree;
        for (int count = 0; count < 8; ++count) editor.change(tree, 3);
        Block last = tree.to_block().value();
        write_file("game/a.xml", save_bytes(last).value(), &disk);
        for (const char* file : {"low/a.xml.patch", "high/a.xml.patch"}) {
            for (int count = 0; count < 3; ++count) editor.change(tree, 2);
            const Block next = tree.to_block().value();
            const Result<Block> patch = make_patch(last.view(), next.view());
            write_file(file, save_bytes(patch.value_or({})).value(), &disk);
            if (!is_refused(patch, next)) last = next;
        }
        disk.log.clear();
        const Result<Resolved> resolved = resolve();
        REQUIRE(outcome(resolved) == "ok");
        REQUIRE(to_xml(resolved->block()) == to_xml(last));
    }
}

TEST_CASE_FIXTURE(Patched, "a patch holds only what changed, and means the same for a derived list") {
    const std::string sabre = item("sabre", base("axe") + price(2));
    const Block before =
        from_xml(items(item("axe", price(1) + tags("tags", {"a"})) + item("bow") + item("club") + sabre));
    const std::string after =
        items(item("axe", price(3) + tags("tags", {"a"})) + item("net") + item("club") + item("sabre", base("axe")));
    const Block changed = from_xml(after);
    const Block patch = make_patch(before.view(), changed.view()).value();
    CHECK(brief(patch) ==
          data(list_record("items",
                           text_record("$key", "name") + item("axe", price(3)) + text_record("$remove", "bow") +
                               list_record("$append", text_record("$before", "club") + item("net")) +
                               item("sabre", list_record("$replace", text_record("name", "sabre") + base("axe"))))));
    put("game/a.xml", after);
    REQUIRE(resolve());
    const std::string wanted = result();
    write_file("game/a.xml", to_xml(before), &disk);
    write_file("low/a.xml.patch", to_xml(patch), &disk);
    CHECK(result() == wanted);
}

} // namespace
} // namespace test::patches::make_patch_test
