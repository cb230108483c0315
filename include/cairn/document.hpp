#pragma once

#include <cairn/io.hpp>
#include <cairn/tree.hpp>

namespace cairn {

/// It holds the stream, and the text of XML or JSON, which both count against `Limits::memory_bytes`.

CAIRN_API Result<Document> load_document(const FileName& file, const LoadOptions& options = {});
CAIRN_API Result<Document> load_document(ByteSource& source, const LoadOptions& options = {});

/// In the document's own form, whatever the file's name, unless the options give another. Comments go into JSON
/// only if that is the document's own form, since most other programs refuse them.
/// In its own form, each record that is unchanged keeps its bytes, and the others take their neighbours' style.
CAIRN_API Result<void> save(const FileName& file, const Document& document, const SaveOptions& options = {});
CAIRN_API Result<void> save(ByteSink& sink, const Document& document, const SaveOptions& options = {});

} // namespace cairn
