#pragma once

#include "document/source.hpp"

#include <cairn/byte_stream.hpp>

namespace cairn::layout {

/// What to write over a text.
struct Request {
    /// The records, and their comments.
    std::shared_ptr<const edit::Source> data;
    /// Its `form` is that of the text, and its `notes` give only the attributes.
    const SaveOptions& options;
    /// Null unless the data is this node's.
    const Node* root = nullptr;
    /// Whether the text's own comments stay with their records, in place of the data's.
    bool keeps_comments = false;
    /// Whether the data is a struct's, which gives JSON's numbers their types back, and has no comment keys.
    bool is_struct = false;
    /// Whether `cs` is to be right even if the data is unchanged.
    bool refreshes_checksum = false;
};

/// Writes the data in the layout of `own`. The other two are those of a merge, and may be null.
Status write_in_layout(const Request& request, const edit::LoadedText& own, const edit::LoadedText* theirs,
                       const edit::LoadedText* base, ByteSink& sink);

/// Writes any text with the line ends and the encoding of `own`.
Status write_with_line_ends(std::string_view text, const edit::LoadedText& own, const Limits& limits, ByteSink& sink);

} // namespace cairn::layout
