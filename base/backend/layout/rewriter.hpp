#pragma once

#include "backend/layout/plan.hpp"

namespace cairn::layout {

struct Rewritten {
    std::string text;
    /// Where its outermost value starts.
    std::size_t top = 0;
};

/// The text with the records of `top.standard`, in which each keeps as much of its original's text as it can. The job
/// must have an original of its own.
Result<Rewritten> rewrite(const Job& top, const Request& request);

} // namespace cairn::layout
