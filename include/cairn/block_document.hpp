#pragma once

#include <cairn/tree.hpp>

// Queries and edits for files that are too large for a tree.
namespace cairn {

/// A file as a `Document` holds it, but with a block in place of the tree. It takes no more memory than its stream, and
/// an edit writes that stream anew, so a tree is better for many small edits.
///
/// A `path` may have `[*]` and conditions such as `[name=axe]`. A call that fails changes nothing.
struct CAIRN_API BlockDocument {
    Block block{};
    XmlNotes notes{};
    Form form = Form::xml;
    /// Whether it had `cs`, which saving then refreshes.
    bool has_checksum = false;

    /// The plain path of each record that matches, in order. There may be none.
    Result<std::vector<RecordPath>> select(std::string_view path, const Limits& limits = {}) const;

    // These fail as `not_found` where nothing matches.

    /// An XML document of the records that match, with their ids and their comments. The root gives all its records.
    Result<BlockDocument> extract(std::string_view path, const Limits& limits = {}) const;
    /// Gives each record that matches the value in `text`, as `Node::parse` reads it, and says how many they were.
    /// Each keeps its type, unless `type` is given. With that, a last step that finds no record also adds one.
    /// In JSON, a number gets another type where its own is too narrow.
    /// A list or an array that holds records is refused.
    Result<std::size_t> set(std::string_view path, std::string_view text, std::optional<Type> type = {},
                            const Limits& limits = {});
    /// Removes each record that matches, with its comments, and says how many they were.
    Result<std::size_t> remove(std::string_view path, const Limits& limits = {});
};

} // namespace cairn
