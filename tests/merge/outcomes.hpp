#pragma once

#include "support/random_document.hpp"

#include <cairn/document.hpp>
#include <cairn/encode.hpp>
#include <cairn/merge.hpp>

// Merging C++ values and texts, and telling the outcome.
namespace test::merging {

using Side = MergeOptions::Side;

inline Rules rules_of(const char* key, const char* grid = nullptr) {
    Rules rules;
    if (key != nullptr) rules.add_key(key).value();
    if (grid != nullptr) rules.add_grid(grid).value();
    return rules;
}

template <class T>
Node root_of(const T& value) {
    const Block block = encode(value).value();
    return Node::from(block.view()).value();
}

/// It also checks that it doesn't matter which side is ours.
template <class T>
MergedDocument merge_values(const T& base, const T& ours, const T& theirs, const MergeOptions& options = {}) {
    MergedDocument result = merge({root_of(base)}, {root_of(ours)}, {root_of(theirs)}, options).value();
    CHECK(merge({root_of(base)}, {root_of(theirs)}, {root_of(ours)}, options).value().conflicts.empty() ==
          result.conflicts.empty());
    return result;
}

/// Nothing if a conflict isn't settled.
template <class T>
std::optional<T> merged(const T& base, const T& ours, const T& theirs, const MergeOptions& options = {}) {
    const Result<Block> block = merge_values(base, ours, theirs, options).document.root.to_block();
    return block ? std::optional(decode<T>(block->view()).value()) : std::nullopt;
}

inline Document loaded(std::string_view text) {
    MemorySource source(bytes_of(text));
    return load_document(source, {.notices = ignore_notices}).value();
}

inline std::string saved(const Document& document) {
    MemorySink file;
    save(file, document, {.notices = ignore_notices}).value();
    return std::string(text_of(file.bytes));
}

inline std::string merged_text(std::string_view base, std::string_view ours, std::string_view theirs,
                               const MergeOptions& options = {}) {
    return saved(merge(loaded(base), loaded(ours), loaded(theirs), options).value().document);
}

/// Each conflict's kind and place.
inline std::string places_of(const std::vector<BlockConflict>& conflicts) {

    std::string text;
    for (const BlockConflict& conflict : conflicts) {
        if (!text.empty()) text += ", ";
        text.append(conflict_name(conflict.kind)).append(" ");
        text += conflict.ours.value_or(conflict.theirs.value_or(conflict.base.value_or(Excerpt()))).name;
    }
    return text;
}

template <class T>
std::string conflicts(const T& base, const T& ours, const T& theirs, const MergeOptions& options = {}) {
    return places_of(merge_values(base, ours, theirs, options).conflicts);
}

} // namespace test::merging
