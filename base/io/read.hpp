#pragma once

#include <cairn/file_system.hpp>
#include <cairn/io.hpp>

#include "platform/files.hpp"

// What the ways of loading have in common.
namespace cairn::io {

/// `load`, but it lets through the options for structs, which a later step may use.
Result<Block> read(ByteSource& source, const LoadOptions& options);

/// Whether data that begins with `start` can be XML. If not, it may be a binary file whose first bytes are damaged.
bool may_be_xml(Bytes start);

/// Opens `file`, and returns what `use(source)` does.
template <class Use>
auto with_source(const FileName& file, const LoadOptions& options, Use use) {
    return platform::or_native(options.file_system).open(file).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return use(*source);
    });
}

} // namespace cairn::io
