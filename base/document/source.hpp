#pragma once

#include <cairn/schema.hpp>
#include <cairn/tree.hpp>

#include "document/notes.hpp"
#include "schema/cursor.hpp"

namespace cairn::edit {

/// Counts the memory of the nodes that are open in some sources.
struct NodeBudget {
    explicit NodeBudget(const Limits& bounds) : limits(bounds) {}

    /// Fails if so many more bytes would pass the limit, or if a node was refused.
    [[nodiscard]] Status check(std::uint64_t more = 0) const;

    const Limits limits;
    std::atomic<std::uint64_t> used = 0;
    /// Whether past the limit, one element of each array stands in for all that aren't open yet, as `Children` can't
    /// fail. Whoever sets it must call `check` before any result is used.
    bool is_strict = false;
    std::atomic<bool> has_refused = false;
};

/// A stream that nodes refer to. It doesn't change once they do.
struct Source : std::enable_shared_from_this<Source> {
    /// Without a budget it gets one of its own.
    static std::shared_ptr<Source> own(Block block, const Limits& limits, std::shared_ptr<NodeBudget> budget = {});
    /// The stream and the rules must outlive it, unless it calls `keep_stream`.
    static std::shared_ptr<Source> borrow(View stream, const Limits& limits = {}, schema::Cursor rules = {});

    /// Copies a borrowed stream, and points the `borrowers` to the copy.
    void keep_stream();

    View view;
    /// Null while the stream is borrowed.
    std::shared_ptr<const Block> block;
    Notes notes;
    schema::Cursor rules;
    std::shared_ptr<NodeBudget> budget;
    /// What a record must know to be read as the stream's own records are.
    detail::Scope scope;
    /// Of a file that a `Content` puts together with others.
    std::string name;
    bool is_patch = false;
    /// False for JSON and for a table.
    bool states_types = true;
    /// If set, it lists the branches that were made, each after its parent.
    mutable std::optional<std::vector<std::weak_ptr<Branch>>> borrowers;
};

/// An XML or JSON file as it was loaded.
struct LoadedText {
    std::string bytes;
    Form form = Form::xml;
    /// `LoadOptions::encoding`.
    std::string encoding;
    /// The records and the comments that it holds.
    std::shared_ptr<const Source> source;
    /// For JSON: the schema that it was loaded with.
    std::optional<Schema> schema;
    bool has_checksum = false;
    std::vector<XmlNotes::Attribute> schema_attributes;
};

} // namespace cairn::edit
