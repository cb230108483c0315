#pragma once

#include "backend/layout/keep_layout.hpp"
#include "backend/layout/outline.hpp"

namespace cairn::layout {

/// What a record takes the place of. The last two are for a merge.
struct Originals {
    std::optional<Passage> own{};
    std::optional<Passage> theirs{};
    std::optional<Passage> base{};
};

/// The text with the records of `standard`, in which each keeps as much of its original's text as it can. `originals`
/// are tops, and must have `own`. `root` may be null, and otherwise tells where its open nodes came from.
Result<std::string> rewrite(const Passage& standard, const Originals& originals, const Node* root, const Request& request);

} // namespace cairn::layout
