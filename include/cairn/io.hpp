#pragma once

#include <cairn/block.hpp>
#include <cairn/byte_stream.hpp>
#include <cairn/file_name.hpp>

namespace cairn {

/// Replaces `file` atomically and durably, as `replace_file` does. By default, `form_for` tells the form.
/// Over XML or JSON that can be read, it keeps the layout of what is unchanged, and the comments unless `notes` gives
/// others.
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

/// XML for a name that ends in `.xml`, JSON for one in `.json`, in any letter case, and otherwise binary.
CAIRN_API Form form_for(const FileName& file);

} // namespace cairn
