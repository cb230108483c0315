#include "slots/saving/file_batch.hpp"

#include <utility>

namespace cairn::detail::slots {

namespace {

/// macOS allows only 256 open files.
constexpr std::size_t most_unsynced_files = 48;

} // namespace

Status FileBatch::write(const FileName& file, const FileName& shown, const std::function<Status(ByteSink&)>& content) {
    Result<std::unique_ptr<OutputFile>> output = disk_.create(file, {});
    const Status written = output ? content(**output) : output.error();
    if (!written) return written.error().with_file(shown.text());
    const bool is_syncing = (*output)->start_sync();
    unsynced_.push_back({std::move(*output), shown});
    const bool can_wait = is_syncing && unsynced_.size() < most_unsynced_files;
    return can_wait ? Status() : sync();
}

Status FileBatch::sync() {
    for (const Unsynced& file : std::exchange(unsynced_, {})) {
        const Status synced = file.output->sync().and_then([&] { return file.output->close(); });
        if (!synced) return synced.error().with_file(file.shown.text());
    }
    return {};
}

} // namespace cairn::detail::slots
