#pragma once

#include <cairn/tree.hpp>

// Comparing and merging data, not text. The results point into the trees that were given.
namespace cairn {

/// Has the elements of a sequence matched by one of their fields, wherever they stand.
struct KeyField {
    /// The sequence's id, or its whole path with `[]` for any position: `entities`, `zones[].entities`.
    std::string sequence;
    std::string field;

    /// Whether any element has this key. One that is misspelt has no effect.
    [[nodiscard]] CAIRN_API bool is_used_in(const Node& root) const;
};

struct Difference {
    enum class Kind : std::uint8_t { added, removed, changed, moved };

    Kind kind;
    RecordPath path;    ///< In the second tree; for `removed`, in the first.
    const Node* before; ///< Null for `added`.
    const Node* after;  ///< Null for `removed`.
};

/// Empty exactly when both hold the same data.
CAIRN_API std::vector<Difference> diff(const Node& before, const Node& after, const std::vector<KeyField>& keys = {});

struct Conflict {
    RecordPath path; ///< In our tree, or in theirs where ours lacks the record.
    std::string reason;
    /// Each is null where that side lacks the record.
    const Node* base;
    const Node* ours;
    const Node* theirs;
};

struct MergeOptions {
    enum class Side : std::uint8_t { neither, ours, theirs };

    std::vector<KeyField> keys{};
    /// Who wins each conflict.
    Side winner = Side::neither;
};

struct Merged {
    /// Where a conflict has no winner, it holds both sides between conflict markers, and can be saved only as XML.
    Node tree;
    /// All of them, those that a winner settled too.
    std::vector<Conflict> conflicts;
};

CAIRN_API Merged merge(const Node& base, const Node& ours, const Node& theirs, const MergeOptions& options = {});

namespace detail {
template <class... Trees>
concept AnyTemporaryTree =
    (std::is_same_v<std::remove_cvref_t<Trees>, Node> && ...) && (!std::is_reference_v<Trees> || ...);
}

template <class Before, class After>
    requires detail::AnyTemporaryTree<Before, After>
[[deprecated("The differences point into the trees, and one of these is a temporary. Keep it in a variable.")]]
std::vector<Difference> diff(Before&& before, After&& after, const std::vector<KeyField>& keys = {}) {
    return cairn::diff(before, after, keys);
}

template <class Base, class Ours, class Theirs>
    requires detail::AnyTemporaryTree<Base, Ours, Theirs>
[[deprecated("The conflicts point into the trees, and one of these is a temporary. Keep it in a variable.")]]
Merged merge(Base&& base, Ours&& ours, Theirs&& theirs, const MergeOptions& options = {}) {
    return cairn::merge(base, ours, theirs, options);
}

} // namespace cairn
