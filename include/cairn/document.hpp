#pragma once

#include <cairn/block_document.hpp>
#include <cairn/io.hpp>

namespace cairn {

/// A file as an editor holds it: its tree, and what is needed to save it as it was.
struct Document {
    Node root{};
    Form form = Form::xml;
    /// Whether it had `cs`, which saving then refreshes.
    bool has_checksum = false;
    std::vector<XmlNotes::Attribute> schema_attributes{};
};

CAIRN_API Result<Document> load_document(const FileName& file, const LoadOptions& options = {});
CAIRN_API Result<Document> load_document(ByteSource& source, const LoadOptions& options = {});

/// In the document's own form, whatever the file's name, unless the options give another. Comments go into JSON
/// only if that is the document's own form, since most other programs refuse them.
CAIRN_API Result<void> save(const FileName& file, const Document& document, const SaveOptions& options = {});
CAIRN_API Result<void> save(ByteSink& sink, const Document& document, const SaveOptions& options = {});

/// The same without the tree.
CAIRN_API Result<BlockDocument> load_block_document(const FileName& file, const LoadOptions& options = {});
CAIRN_API Result<BlockDocument> load_block_document(ByteSource& source, const LoadOptions& options = {});
CAIRN_API Result<void> save(const FileName& file, const BlockDocument& document, const SaveOptions& options = {});
CAIRN_API Result<void> save(ByteSink& sink, const BlockDocument& document, const SaveOptions& options = {});

} // namespace cairn
