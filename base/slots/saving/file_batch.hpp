#pragma once

#include <cairn/file_system.hpp>

namespace cairn::detail::slots {

/// Writes new files, and syncs several at a time, as a sync for each in turn takes several times as long as the
/// writing.
class FileBatch {
public:
    explicit FileBatch(FileSystem& disk) : disk_(disk.deferring_flushes()) {}

    /// Errors name the file as `shown`.
    Status write(const FileName& file, const FileName& shown, const std::function<Status(ByteSink&)>& content);
    /// Closes all files so far. They are durable once the caller has synced a folder on their drive.
    Status sync();

private:
    struct Unsynced {
        std::unique_ptr<OutputFile> output;
        FileName shown;
    };

    FileSystem& disk_;
    std::vector<Unsynced> unsynced_;
};

} // namespace cairn::detail::slots
