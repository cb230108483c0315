#pragma once

#include <cairn/backend.hpp>
#include <cairn/detail/function_ref.hpp>

namespace cairn::io {

/// As `XmlBackend::line_of`, for many paths, and for JSON too.
std::vector<std::size_t> lines_of(ByteSource& source, std::span<const RecordPath> paths, const LoadOptions& options);

/// Gives each error and each notice that has no line the one of its path, if the text in `source` can be read again.
void add_lines(ByteSource& source, std::span<Error> errors, std::span<Notice> notices, const LoadOptions& options);

/// Gives them the paths that `stream::path_in_file` does. Call it once they have their lines.
void use_paths_of_file(View block, std::span<Error> errors, std::span<Notice> notices);

/// Runs `step` on a block that was read from `source`, and gives its error and its notices their lines.
Status run_with_lines(ByteSource& source, View block, const LoadOptions& options,
                      detail::FunctionRef<Status(const NoticeSink&)> step);

} // namespace cairn::io
