#pragma once

#include <cairn/diff.hpp>

// The three-way merge of documents of any size. See docs/version-control.md.
namespace cairn {

struct MergeOptions {
    /// `base` is for merging two common ancestors. It leaves each conflict so that the next merge has it again.
    enum class Side : std::uint8_t { neither, ours, theirs, base };

    /// Who wins each conflict.
    Side winner = Side::neither;
    /// The keys, the grids and the schema, which the result is checked against too. A key or a grid that matches
    /// nothing in any of the versions is an error.
    Rules rules{};
    /// A merge assumes nothing, so it has no notices of its own.
    NoticeSink notices{};
    Limits limits{};
    /// How many characters a conflict marker has, from 1 to 1,000.
    std::size_t marker_size = 7;
    /// Whether the base stands between the markers too, as in git's `diff3` style.
    bool shows_base = false;
};

enum class ConflictKind : std::uint8_t {
    changed,   ///< Both sides changed a value, or an element that has no identity.
    removed,   ///< One side removed what the other changed.
    added,     ///< Both added one identity with different data, or different elements at one place.
    replaced,  ///< Both changed a list, and its `$type`, its `$version` or its identity differs between them.
    moved,     ///< One side may have moved or renamed what the other removed, moved or changed.
    reordered, ///< The sides' orders of a sequence can't be combined.
    resized,   ///< One side resized a grid, and the other changed it, or another grid of that width.
    repeated,  ///< The result would have an identity or an addition twice.
    dangling,  ///< One side points to a shared object that the other removed.
    invalid,   ///< The result would have a mistake against the rules that neither side had.
};

/// The enumerator's name, such as "moved".
CAIRN_API std::string_view conflict_name(ConflictKind kind);

struct BlockConflict {
    /// What the sides did, in words.
    std::string reason{};
    /// Nothing where that version lacks the record. At least one version has it.
    std::optional<Excerpt> base{};
    std::optional<Excerpt> ours{};
    std::optional<Excerpt> theirs{};
    ConflictKind kind = ConflictKind::changed;
    /// A key or a grid with which the sequence would have merged, if one was found. Only you know whether it is true.
    Rules remedy{};
};

struct MergedDocument {
    /// In our form and our layout, though what only they changed has theirs. Where a conflict has no winner, it holds
    /// both sides between conflict markers, which binary can't hold.
    Document document{};
    /// All of them, those that a winner settled too.
    std::vector<BlockConflict> conflicts{};
};

/// Without a winner, it fails as `wrong_type` for a conflict over the whole of JSON that is no array or object in all
/// versions alike.
CAIRN_API Result<MergedDocument> merge(const Document& base, const Document& ours, const Document& theirs,
                                       const MergeOptions& options = {});

} // namespace cairn
