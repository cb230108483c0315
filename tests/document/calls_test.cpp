#include "support/random_document.hpp"

#include <cairn/tree.hpp>

// Random sequences of calls on a tree, held against a plain model.
namespace test::document_calls {
namespace {

using Positions = std::vector<std::size_t>;

bool is_array(const Model& model) { return model.type == static_cast<int>(Type::array); }
bool is_container(const Model& model) { return is_array(model) || model.type == static_cast<int>(Type::list); }

std::string text_of(const Positions& path) {
    std::string text;
    for (const std::size_t position : path) text += '[' + std::to_string(position) + ']';
    return text;
}

/// Mostly to a record that exists, and sometimes to one or two places past the end.
Positions random_path(const Model& root, Dice& dice) {
    Positions path;
    for (const Model* model = &root; path.empty() || (!model->children.empty() && !dice.one_in(3));) {
        const bool may_pass_the_end = model->children.empty() || dice.one_in(3);
        path.push_back(dice.below(model->children.size() + (may_pass_the_end ? 2 : 0)));
        if (path.back() >= model->children.size()) break;
        model = &model->children[path.back()];
    }
    return path;
}

Model* find(Model& root, const Positions& path) {
    Model* model = &root;
    for (const std::size_t position : path) {
        if (position >= model->children.size()) return nullptr;
        model = &model->children[position];
    }
    return model;
}

Model* parent_of(Model& root, const Positions& path) { return find(root, {path.begin(), path.end() - 1}); }

bool insert(Model& root, const Positions& path, Model record) {
    Model* parent = parent_of(root, path);
    if (parent == nullptr || !is_container(*parent) || path.back() > parent->children.size()) return false;
    if (is_array(*parent)) record.id.clear();
    parent->children.insert(parent->children.begin() + static_cast<std::ptrdiff_t>(path.back()), record);
    return true;
}

bool set(Model& root, const Positions& path, Model record) {
    Model* old = find(root, path);
    if (old == nullptr) return insert(root, path, record);
    record.id = old->id;
    *old = record;
    return true;
}

std::optional<Model> remove(Model& root, const Positions& path) {
    if (find(root, path) == nullptr) return std::nullopt;
    std::vector<Model>& siblings = parent_of(root, path)->children;
    const Model removed = siblings[path.back()];
    siblings.erase(siblings.begin() + static_cast<std::ptrdiff_t>(path.back()));
    return removed;
}

bool move(Model& root, const Positions& from, const Positions& to) {
    Model changed = root;
    const std::optional<Model> record = remove(changed, from);
    if (!record || !insert(changed, to, *record)) return false;
    root = changed;
    return true;
}

Node node_of(const Model& model) {
    const Block block = model.written();
    return Node::from(block.view()).value();
}

/// Assigns a node from one of its own children, and then uses a node that was moved from.
void assign_in_place(Node& node, Model& model, Dice& dice) {
    if (!model.children.empty()) {
        Node& child = node.children.front();
        if (dice.one_in(2)) {
            node = child;
        } else {
            node = std::move(child);
        }
        node.id = model.id;
        Model first = model.children.front();
        first.id = model.id;
        model = first;
    } else {
        const Node taken = std::move(node);
        CHECK(static_cast<int>(taken.type()) == model.type);
        model = {};
    }
}

TEST_CASE("a tree follows its model through edits, moves and failures") {
    std::array<std::size_t, 2> outcomes{};
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Model model = Model::random(dice);
        Node tree = node_of(model);
        for (int step = 0; step < 25; ++step) {
            const Positions path = random_path(model, dice);
            const Positions target = random_path(model, dice);
            const Model value = dice.one_in(4) ? Model::random(dice) : Model();
            ++outcomes[find(model, path) != nullptr ? 1 : 0];
            switch (dice.below(5)) {
            case 0: CHECK(tree.set(text_of(path), node_of(value)).has_value() == set(model, path, value)); break;
            case 1: CHECK(tree.insert(text_of(path), node_of(value)).has_value() == insert(model, path, value)); break;
            case 2: CHECK(tree.remove(text_of(path)).has_value() == remove(model, path).has_value()); break;
            case 3: CHECK(tree.move(text_of(path), text_of(target)).has_value() == move(model, path, target)); break;
            default:
                Node* node = tree.find(text_of(path));
                CHECK((node != nullptr) == (find(model, path) != nullptr));
                if (node != nullptr) assign_in_place(*node, *find(model, path), dice);
            }
            std::set<int> kinds;
            const Block block = tree.to_block().value();
            CHECK((cairn::text_of(block.view().bytes()) == model.stream(kinds)));
        }
    }
    CHECK(outcomes[0] > 100);
    CHECK(outcomes[1] > 500);
}

} // namespace
} // namespace test::document_calls
