#pragma once

#include <cairn/diff.hpp>

// The three-way merge of documents of any size.
namespace cairn {

struct MergeOptions {
    /// `base` is for merging two common ancestors. It leaves each conflict so that the next merge has it again.
    enum class Side : std::uint8_t { neither, ours, theirs, base };

    /// Who wins each conflict.
    Side winner = Side::neither;
    /// A key or a grid that matches nothing in any of the versions is an error.
    Rules rules{};
    NoticeSink notices{};
    Limits limits{};
};

struct BlockConflict {
    std::string reason{};
    /// Nothing where that version lacks the record. At least one side has it.
    std::optional<Excerpt> base{};
    std::optional<Excerpt> ours{};
    std::optional<Excerpt> theirs{};
};

struct MergedDocument {
    /// In our form and our layout, though what only they changed has theirs. Where a conflict has no winner, it holds
    /// both sides between conflict markers, which binary can't hold.
    Document document{};
    /// All of them, those that a winner settled too.
    std::vector<BlockConflict> conflicts{};
};

CAIRN_API Result<MergedDocument> merge(const Document& base, const Document& ours, const Document& theirs,
                                       const MergeOptions& options = {});

} // namespace cairn
