#pragma once

#include "document/nodes.hpp"

// Streams from nodes.
namespace cairn::edit {

/// As `Node::to_block`. Without `notes`, a conflict marker is an error.
Result<detail::Buffer> write_stream(const Node& root, const Limits& limits, Notes* notes = nullptr);
/// The block of a buffer that holds just a valid stream.
Block block_of(detail::Buffer stream);
/// What a document of this form has as its root, given the root of its stream.
Node top_of(Node root, Form form);
/// A source with the document's data and comments, which counts as read from JSON exactly if that is the form. Unless
/// something was opened, it is the one that the root lies in.
Result<std::shared_ptr<const Source>> source_of(const Document& document, const Limits& limits);

/// Fails if no child of `parent` can have this id.
Status check_id(const Node& parent, std::string_view id);

} // namespace cairn::edit
