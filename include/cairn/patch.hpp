#pragma once

#include <cairn/block.hpp>
#include <cairn/rules.hpp>
#include <cairn/tree.hpp>

namespace cairn {

/// The patch that turns `before` into `after` when a `Content` applies it. See docs/modding.md. It names the keys that
/// it uses, so applying it needs no rules. What a patch can't reach record by record, it replaces whole.
CAIRN_API Result<Block> make_patch(View before, View after, const Rules& rules = {}, const Limits& limits = {});
/// The same as a document to save. It is JSON if both are, and otherwise XML.
CAIRN_API Result<Document> make_patch(const Document& before, const Document& after, const Rules& rules = {},
                                      const Limits& limits = {});

} // namespace cairn
