#pragma once

#include <cairn/byte_stream.hpp>

#include "document/data_lists.hpp"
#include "document/source.hpp"

namespace cairn::layout {

enum class CommentSource : std::uint8_t {
    data,
    text, ///< Its comments stay with their records.
    both, ///< As `text`, except for a record that brings its own. A bare element of an array never does.
};

/// What to write over a text.
struct Request {
    /// The records, and their comments.
    std::shared_ptr<const edit::Source> data;
    /// Its `form` is that of the text, and its `notes` give only the attributes.
    const SaveOptions& options;
    /// Null unless the data is this node's.
    const Node* root = nullptr;
    CommentSource comments = CommentSource::data;
    /// Null unless the data is that of structs, which give JSON's numbers their types back.
    const detail::DataLists* data_lists = nullptr;
    /// Whether `cs` is to be right even if the data is unchanged.
    bool refreshes_checksum = false;
};

/// Writes the data in the layout of `own`. The other two are those of a merge, and may be null.
Status write_in_layout(const Request& request, const edit::LoadedText& own, const edit::LoadedText* theirs,
                       const edit::LoadedText* base, ByteSink& sink);

/// Writes any text with the line ends and the encoding of `own`.
Status write_with_line_ends(std::string_view text, const edit::LoadedText& own, const Limits& limits, ByteSink& sink);

} // namespace cairn::layout
