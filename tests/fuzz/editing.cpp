#include "fuzz/targets.hpp"

#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/cairn.hpp>
#include <cairn/detail/command_support.hpp>

namespace fuzz {
namespace {

using namespace cairn;
using Side = MergeOptions::Side;

constexpr Limits small_limits{.stream_bytes = 1 << 20, .expanded_bytes = 1 << 20, .memory_bytes = 4 << 20};

bool is_safe_to_print(const Error& error) { return printable(error.message()) == error.message(); }

Block records_of(const Document& document) {
    XmlNotes unused;
    return document.root.to_block({}, &unused).value();
}

bool is_valid(const Document& document) {
    const Block records = records_of(document);
    return View::from_bytes(records.view().bytes()).has_value();
}

void open_all(const Node& node) {
    for (const Node& child : node.children) open_all(child);
}

void compare_open_and_stored(const Node& tree, std::string_view path) {
    Document document{Node::from(tree.to_block().value()).value()};
    Node edited = tree;
    open_all(edited);
    const Result<std::vector<RecordPath>> matches = edited.select(path);
    require(matches || is_safe_to_print(matches.error()), "a message is safe to print");
    if (!matches) return;
    require(*matches == document.root.select(path).value(), "a query finds the same in open and in stored records");
    const std::size_t removed = edited.remove_all(path).value_or(0);
    require(document.remove(path).value_or(0) == removed && records_of(document) == edited.to_block().value(),
            "a removal does the same in open and in stored records");
    require(!document.set_text(path, "1", Type::string) || is_valid(document), "an edit gives a valid stream");
}

void merge_with_options(const std::array<Document, 3>& sides, const MergeOptions& options) {
    const Result<MergedDocument> merged = merge(sides[0], sides[1], sides[2], options);
    if (!merged) return;
    require(is_valid(merged->document), "a merge gives a valid stream");
    MemorySink file;
    const Status saved = save(file, merged->document, {.form = Form::binary, .level = 0, .threads = 1});
    require(saved.has_value() == (merged->conflicts.empty() || options.winner != Side::neither),
            "only a settled merge is data");
}

} // namespace

void use_paths(Bytes input) {
    const std::string_view text = text_of(input);
    const Result<RecordPath> path = RecordPath::parse(text);
    require(path || is_safe_to_print(path.error()), "a message is safe to print");
    if (path) require(RecordPath::parse(path->text()).value() == *path, "a path reads back");
    if (path) require(!detail::is_query(text).value(), "a plain path is no query");
    const RecordPath any{{{std::string(text), 1}}};
    require(RecordPath::parse(any.text()).value() == any, "any id has a spelling");

    Node root;
    root.set("a", std::vector<std::pair<int, int>>{{0, 1}, {2, 3}}).value();
    root.set("b", std::vector<std::map<std::string, std::variant<float, std::string>>>{{{"name", "x"}, {"n", 2.5F}}})
        .value();
    compare_open_and_stored(root, text);
    const Node before = root;
    require(root.move("a[1]", text) || root == before, "a failed move changes nothing");
}

/// The root's first three lists are the base, ours and theirs.
void merge_anything(Bytes input) {
    const Result<Node> all = Block::from_bytes(input, {.limits = small_limits}).and_then([](const Block& block) {
        return Node::from(block.view(), small_limits);
    });
    if (!all || all->children.size() < 3 || !all->select("[*][*]")) return;
    MemorySink whole;
    if (!save(whole, Document{*all}, {.limits = small_limits})) return;
    std::array<Document, 3> sides;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (all->children[side].type() != Type::list) return;
        if (!all->children[side].to_block(small_limits)) return;
        sides[side].root = all->children[side];
    }
    Rules with_grid;
    with_grid.grids = {{"t", 0, "w"}};
    Rules with_key;
    with_key.keys = {{"k", "id"}};
    for (const Rules& rules : {Rules(), with_grid, with_key}) {
        const Result<std::vector<Change>> changes = diff(sides[0], sides[1], rules, small_limits);
        require(!changes || changes->empty() == (records_of(sides[0]) == records_of(sides[1])),
                "a diff is empty only for equal data");
        for (const Side winner : {Side::neither, Side::theirs, Side::base})
            merge_with_options(sides, {.winner = winner, .rules = rules});
    }

    Document annotated = sides[0];
    const Comment comment{"so that it is looked into"};
    annotated.root.comments.push_back(comment);
    for (Node& child : annotated.root.children) child.comments.push_back(comment);
    for (const Rules& rules : {Rules(), with_key}) {
        const Result<MergedDocument> merged = merge(sides[0], sides[1], annotated, {.rules = rules});
        require(merged ? merged->conflicts.empty() && records_of(merged->document) == records_of(sides[1])
                       : !rules.keys.empty(),
                "one side unchanged gives the other");
    }
}

void use_project(Bytes input) {
    test::FakeDisk disk;
    test::write_file("game/.cairn.xml", text_of(input), &disk);
    test::write_file("game/maps/map.xml",
                     R"(<Data><u_int8 id="w">2</u_int8><array id="t" of="bool">0 1</array></Data>)", &disk);
    const Result<Project> project = Project::find("game/maps/map.xml", {.file_system = &disk});
    require(project || is_safe_to_print(project.error()), "a message is safe to print");
    if (!project) return;
    const Result<std::vector<Error>> mistakes = project->find_mistakes("game/maps/map.xml");
    require(mistakes.has_value() == project->rules_for("game/maps/map.xml").has_value(),
            "a check has the file's rules");
    require(project->covers("game/maps/map.xml") || mistakes.value().empty(), "a file without rules has no mistakes");
    const std::array files{SourceFile{"game/maps/map.xml"}};
    for (const CheckedFile& file : check_files(files, nullptr, {{.file_system = &disk}}).value_or({}))
        require(std::ranges::all_of(file.mistakes, is_safe_to_print), "a message is safe to print");
}

} // namespace fuzz
