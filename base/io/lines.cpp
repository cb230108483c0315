#include "io/lines.hpp"

#include <cairn/detail/access.hpp>

#include "backend/line_finder.hpp"
#include "backend/peeking_source.hpp"
#include "core/error.hpp"
#include "stream/text_origin.hpp"

namespace cairn::io {

std::vector<std::size_t> lines_of(ByteSource& source, std::span<const RecordPath> paths, const LoadOptions& options) {
    backend::PeekingSource peeking(source);
    const Result<Bytes> start = peeking.peek();
    if (!start) return std::vector<std::size_t>(paths.size());
    return JsonBackend().recognises(*start) ? backend::json_lines_of(peeking, paths, options)
                                            : backend::xml_lines_of(peeking, paths, options.limits);
}

void add_lines(ByteSource& source, std::span<Error> errors, std::span<Notice> notices, const LoadOptions& options) {
    std::vector<RecordPath> paths;
    for (const Error& error : errors) paths.push_back(error.path());
    for (const Notice& notice : notices) paths.push_back(notice.path);
    if (paths.empty() || !source.rewind()) return;

    const std::vector<std::size_t> lines = lines_of(source, paths, options);
    auto line = lines.begin();
    for (Error& error : errors) {
        if (error.line() == 0) error = error.with_line(*line);
        ++line;
    }
    for (Notice& notice : notices) {
        if (notice.line == 0) notice.line = *line;
        ++line;
    }
}

void use_paths_of_file(View block, std::span<Error> errors, std::span<Notice> notices) {
    for (Error& error : errors) error = error.with_path(stream::path_in_file(block, error.path()));
    for (Notice& notice : notices) notice.path = stream::path_in_file(block, std::move(notice.path));
}

Status run_with_lines(ByteSource& source, View block, const LoadOptions& options,
                      detail::FunctionRef<Status(const NoticeSink&)> step) {
    // Notices wait for their lines, which take one more pass over the file.
    constexpr std::size_t most_waiting = 100'000;
    std::vector<Notice> waiting;
    const auto pass_on = [&](std::span<Error> errors) {
        add_lines(source, errors, waiting, options);
        use_paths_of_file(block, errors, waiting);
        core::notify_all(options.notices, waiting);
        waiting.clear();
    };
    const NoticeSink collect = [&](const Notice& notice) {
        waiting.push_back(notice);
        if (waiting.size() == most_waiting) pass_on({});
    };
    const bool has_lines = detail::Access::is_from_text(detail::Access::as_record(block));
    const Status done = step(has_lines ? collect : options.notices);
    std::vector<Error> errors;
    if (!done) errors.push_back(done.error());
    pass_on(errors);
    return done ? done : errors.front();
}

} // namespace cairn::io
