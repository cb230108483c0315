#pragma once

#include <cairn/io.hpp>
#include <cairn/schema.hpp>

// Schemas and their checks, for files.
namespace cairn {

/// Calls `load` and then `Schema::from`. An error has its line.
CAIRN_API Result<Schema> load_schema(const FileName& file, const LoadOptions& options = {});

/// Every mistake in a file, by line. That includes XML values that can't be read, and whatever keeps the file from
/// being read at all. Of the options it takes `missing_version`, and those that concern a file.
CAIRN_API std::vector<Error> check_file(const Schema& schema, const FileName& file, const LoadOptions& options = {});
/// There are no lines unless the source can rewind.
CAIRN_API std::vector<Error> check_file(const Schema& schema, ByteSource& source, const LoadOptions& options = {});

/// The same without a schema: every value that can't be read, and whatever else keeps the file from loading.
CAIRN_API std::vector<Error> check_file(const FileName& file, const LoadOptions& options = {});
CAIRN_API std::vector<Error> check_file(ByteSource& source, const LoadOptions& options = {});

} // namespace cairn
