#pragma once

#include <cairn/csv.hpp>
#include <cairn/file_system.hpp>
#include <cairn/io.hpp>

#include "backend/peeking_source.hpp"
#include "platform/files.hpp"

// What the ways of loading have in common.
namespace cairn::io {

/// `load`, but it lets through the options for structs, which a later step may use.
Result<Block> read(ByteSource& source, const LoadOptions& options);

/// Whether data that begins with `start` can be XML. If not, it may be a binary file whose first bytes are damaged.
bool may_be_xml(Bytes start);

/// As `is_table`, unless the options name a backend. It peeks only at a source that has a table's name.
Result<bool> holds_table(backend::PeekingSource& source, const LoadOptions& options);
/// For reading a table in place of a data file. The pointers may be null.
CsvOptions table_options(const LoadOptions& options, const Schema* schema, const Rules* rules);

/// Opens `file`, and returns what `use(source)` does.
template <class Use>
auto with_source(const FileName& file, const LoadOptions& options, Use use) {
    return platform::or_native(options.file_system).open(file).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return use(*source);
    });
}

} // namespace cairn::io
