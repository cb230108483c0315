#include "io/lines.hpp"

namespace cairn::io {

void add_lines(ByteSource& source, std::span<Error> errors, std::span<Notice> notices, const Limits& limits) {
    std::vector<RecordPath> paths;
    for (const Error& error : errors) paths.push_back(error.path());
    for (const Notice& notice : notices) paths.push_back(notice.path);
    if (paths.empty() || !source.rewind()) return;

    const std::vector<std::size_t> lines = XmlBackend::lines_of(source, paths, limits);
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

} // namespace cairn::io
