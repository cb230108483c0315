#pragma once

#include <cairn/rules.hpp>
#include <cairn/tree.hpp>

// Comparing and merging trees. The results point into the trees that were given.
namespace cairn {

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
    /// `base` is for merging two common ancestors. It leaves each conflict so that the next merge has it again.
    enum class Side : std::uint8_t { neither, ours, theirs, base };

    /// More keys, which take the place of any in `rules` for the same sequences.
    std::vector<KeyField> keys{};
    /// Who wins each conflict.
    Side winner = Side::neither;
    Rules rules{};
    /// Where it is in doubt which element is which, takes the likeliest and gives a notice, in place of a conflict.
    bool guess = false;
    NoticeSink notices{};
    Limits limits{}; ///< Trees are in memory already, so merging those knows no limits.
};

struct Merged {
    /// Where a conflict has no winner, it holds both sides between conflict markers, which binary can't hold.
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
