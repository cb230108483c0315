#include "edit/diff.hpp"
#include "edit/merge.hpp"
#include "edit/rule_checks.hpp"

// Trees are compared and merged as streams, and the results are looked up in the trees again.
namespace cairn {
namespace {

constexpr Limits no_limits{.depth = SIZE_MAX / 2,
                           .stream_bytes = SIZE_MAX / 8,
                           .expanded_bytes = UINT64_MAX / 8,
                           .memory_bytes = UINT64_MAX / 8};

/// A tree as a stream. A root that is no list becomes the stream's one record.
class StoredTree {
public:
    StoredTree(const Node& root, bool is_wrapped) : root_(root), is_wrapped_(is_wrapped) {
        Node wrapper;
        if (is_wrapped) wrapper.children.emplace_back(root).id.clear();
        Result<Block> block = (is_wrapped ? wrapper : root).to_block(no_limits, &document.notes);
        if (block) {
            document.block = std::move(*block);
        } else {
            status = block.error();
        }
    }

    /// Null for nothing.
    [[nodiscard]] const Node* find(const std::optional<Excerpt>& excerpt) {
        if (!excerpt) return nullptr;
        const Node* node = &root_;
        for (const RecordPath::Step& step : path_of(*excerpt).steps)
            node = &node->children[step.id.empty() ? step.index : positions_in(*node)[step.id][step.index]];
        return node;
    }

    [[nodiscard]] RecordPath path_of(const Excerpt& excerpt) const {
        RecordPath path = excerpt.path;
        if (is_wrapped_ && !path.steps.empty()) path.steps.erase(path.steps.begin());
        return path;
    }

    BlockDocument document;
    /// Fails for a tree that no stream can hold.
    Status status;

private:
    using Positions = std::map<std::string_view, std::vector<std::size_t>>;

    Positions& positions_in(const Node& parent) {
        const auto [found, is_new] = positions_.try_emplace(&parent);
        if (!is_new) return found->second;
        for (std::size_t position = 0; position < parent.children.size(); ++position)
            found->second[parent.children[position].id].push_back(position);
        return found->second;
    }

    const Node& root_;
    bool is_wrapped_;
    std::map<const Node*, Positions> positions_;
};

Difference::Kind kind_of(const Change& change) {
    switch (change.kind) {
    case Change::Kind::added: return Difference::Kind::added;
    case Change::Kind::removed: return Difference::Kind::removed;
    case Change::Kind::moved: return Difference::Kind::moved;
    default: return Difference::Kind::changed;
    }
}

/// The root of a wrapped tree is its record.
std::vector<KeyField> keys_for(std::vector<KeyField> keys, bool is_wrapped) {
    for (KeyField& key : keys) {
        if (is_wrapped && (key.sequence.empty() || key.sequence.starts_with('['))) key.sequence.insert(0, "[]");
    }
    return keys;
}

/// The merged tree. Where the roots conflict and had to be wrapped, it is a list of both.
Result<Node> tree_of(const BlockDocument& merged, bool is_wrapped) {
    return Node::from(merged.block.view(), no_limits, &merged.notes).transform([&](Node root) {
        if (is_wrapped && root.children.size() == 1) root = std::move(root.children[0]);
        return root;
    });
}

/// For trees that can't be looked into.
Merged conflict_of_roots(const edit::Versions<const Node*>& roots, const Error& error, edit::Side winner) {
    if (*roots.theirs == *roots.base || *roots.theirs == *roots.ours) return {*roots.ours, {}};
    if (*roots.ours == *roots.base) return {*roots.theirs, {}};
    Merged merged{*roots[winner == edit::Side::neither ? edit::Side::ours : winner],
                  {{{}, "it can't be stored: " + error.message(), roots.base, roots.ours, roots.theirs}}};
    if (winner == edit::Side::neither)
        merged.tree.comments.push_back({"<<<<<<< ours", Comment::Place::before, Comment::Kind::conflict_marker});
    return merged;
}

} // namespace

bool KeyField::is_used_in(const Node& root) const {
    const bool is_wrapped = root.type() != Type::list;
    const StoredTree stored(root, is_wrapped);
    return edit::is_key_used(keys_for({*this}, is_wrapped)[0], stored.document.block.view());
}

std::vector<Difference> diff(const Node& before, const Node& after, const std::vector<KeyField>& keys) {
    if (before.has_same_data(after)) return {};
    const bool is_wrapped = before.type() != Type::list || after.type() != Type::list;
    StoredTree earlier(before, is_wrapped);
    StoredTree later(after, is_wrapped);
    if (!earlier.status || !later.status || before.type() != after.type())
        return {{Difference::Kind::changed, {}, &before, &after}};

    const edit::RuleSet rules({}, keys_for(keys, is_wrapped));
    const edit::Notes no_notes;
    std::vector<Difference> differences;
    for (const Change& change :
         edit::changes_between({earlier.document.block.view(), no_notes, rules},
                               {later.document.block.view(), no_notes, rules}, edit::Detail::each_record)) {
        differences.push_back({kind_of(change), later.path_of(change.after ? *change.after : *change.before),
                               earlier.find(change.before), later.find(change.after)});
    }
    return differences;
}

Merged merge(const Node& base, const Node& ours, const Node& theirs, const MergeOptions& options) {
    const edit::Versions<const Node*> roots{&base, &ours, &theirs};
    const bool is_wrapped = base.type() != Type::list || ours.type() != Type::list || theirs.type() != Type::list;
    edit::Versions<StoredTree> stored = roots.map([&](const Node* root) { return StoredTree(*root, is_wrapped); });
    MergeOptions own = options;
    own.keys = keys_for(options.keys, is_wrapped);
    own.limits = no_limits;
    for (const Status& status : {stored.base.status, stored.ours.status, stored.theirs.status}) {
        if (!status) return conflict_of_roots(roots, status.error(), options.winner);
    }
    const Result<MergedDocument> result =
        edit::merge_documents(stored.map([](const StoredTree& tree) { return &tree.document; }), own);
    Result<Node> tree =
        result.and_then([&](const MergedDocument& whole) { return tree_of(whole.document, is_wrapped); });
    if (!tree) return conflict_of_roots(roots, tree.error(), options.winner);

    Merged merged{std::move(*tree), {}};
    merged.tree.id = ours.id;
    for (const auto& [reason, in_base, in_ours, in_theirs] : result->conflicts) {
        merged.conflicts.push_back({stored.ours.path_of(in_ours ? *in_ours : *in_theirs), reason,
                                    stored.base.find(in_base), stored.ours.find(in_ours),
                                    stored.theirs.find(in_theirs)});
    }
    return merged;
}

} // namespace cairn
