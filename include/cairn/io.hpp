#pragma once

#include <cairn/block.hpp>
#include <cairn/byte_stream.hpp>
#include <cairn/file_name.hpp>

namespace cairn {

/// Replaces `file` atomically and durably, as `replace_file` does. A name that ends in `.xml`, in any case, gives XML.
CAIRN_API Result<void> save(const FileName& file, View view, const SaveOptions& options = {});
/// Writes binary, unless the options say otherwise.
CAIRN_API Result<void> save(ByteSink& sink, View view, const SaveOptions& options = {});

/// Tells the backend by the content, never by the name.
CAIRN_API Result<Block> load(const FileName& file, const LoadOptions& options = {});
CAIRN_API Result<Block> load(ByteSource& source, const LoadOptions& options = {});

inline Result<void> save(const FileName& file, const Block& block, const SaveOptions& options = {}) {
    return save(file, block.view(), options);
}
inline Result<void> save(ByteSink& sink, const Block& block, const SaveOptions& options = {}) {
    return save(sink, block.view(), options);
}

/// The form that `save` gives a file of this name.
CAIRN_API Form form_for(const FileName& file);

} // namespace cairn
