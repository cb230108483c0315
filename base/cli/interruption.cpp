#include "cli/interruption.hpp"

#include <array>
#include <atomic>
#include <csignal>

namespace cairn::cli {
namespace {

#ifdef SIGHUP
constexpr std::array interruptions{SIGINT, SIGTERM, SIGHUP};
#else
constexpr std::array interruptions{SIGINT, SIGTERM, SIGBREAK};
#endif

std::atomic<int> held_back = 0;

extern "C" void hold_back(int number) {
    static_cast<void>(std::signal(number, SIG_DFL));
    held_back = number;
}

/// Holds back interruptions while it lives, and then obeys the one that came.
class Deferral {
public:
    Deferral() {
        for (std::size_t index = 0; index < interruptions.size(); ++index) {
            earlier_[index] = std::signal(interruptions[index], hold_back);
            if (earlier_[index] == SIG_IGN) static_cast<void>(std::signal(interruptions[index], SIG_IGN));
        }
    }
    Deferral(const Deferral&) = delete;
    Deferral& operator=(const Deferral&) = delete;
    ~Deferral() {
        for (std::size_t index = 0; index < interruptions.size(); ++index) {
            static_cast<void>(std::signal(interruptions[index], earlier_[index]));
        }
        if (const int number = held_back.exchange(0); number != 0) static_cast<void>(std::raise(number));
    }

private:
    std::array<void (*)(int), interruptions.size()> earlier_{};
};

Status check_not_interrupted() { return held_back == 0 ? Status() : Error(ErrorCode::io, "was interrupted"); }

/// A save takes its lock before it makes its temporary file, and keeps it until that is gone. So signals are held back
/// for as long as the lock lives.
struct DeferringLock final : FolderLock {
    Deferral deferral;
    std::unique_ptr<FolderLock> marker;
};

class InterruptibleFile final : public OutputFile {
public:
    explicit InterruptibleFile(std::unique_ptr<OutputFile> file) : file_(std::move(file)) {}

    Status write(Bytes bytes) override {
        return check_not_interrupted().and_then([&] { return file_->write(bytes); });
    }
    Status sync() override { return file_->sync(); }
    Status close() override { return file_->close().and_then(check_not_interrupted); }

private:
    std::unique_ptr<OutputFile> file_;
};

std::unique_ptr<OutputFile> interruptible(std::unique_ptr<OutputFile> file) {
    return std::make_unique<InterruptibleFile>(std::move(file));
}

class InterruptibleDisk final : public FileSystem {
public:
    Result<FileLock> try_lock_file(const FileName& file) override {
        auto lock = std::make_unique<DeferringLock>();
        return disk_.try_lock_file(file).transform([&](FileLock marker) {
            lock->marker = std::move(marker.held);
            return FileLock{std::move(lock), marker.was_abandoned};
        });
    }
    Result<std::unique_ptr<OutputFile>> create(const FileName& file, const FileName& like) override {
        return disk_.create(file, like).transform(interruptible);
    }
    Result<std::unique_ptr<OutputFile>> create_from(const FileName& file, const FileName& source) override {
        return disk_.create_from(file, source).transform(interruptible);
    }

    Result<FileInfo> info(const FileName& name) override { return disk_.info(name); }
    Result<std::unique_ptr<ByteSource>> open(const FileName& file) override { return disk_.open(file); }
    Status rename(const FileName& from, const FileName& to) override { return disk_.rename(from, to); }
    Status remove(const FileName& name) override { return disk_.remove(name); }
    Result<std::vector<std::string>> list(const FileName& folder) override { return disk_.list(folder); }
    Status make_folder(const FileName& folder) override { return disk_.make_folder(folder); }
    Status sync_folder(const FileName& folder) override { return disk_.sync_folder(folder); }
    Result<std::optional<FileName>> link_target(const FileName& name) override { return disk_.link_target(name); }
    Result<std::unique_ptr<OutputFile>> open_device(const FileName& name) override { return disk_.open_device(name); }
    Result<std::unique_ptr<FolderLock>> try_lock(const FileName& folder) override { return disk_.try_lock(folder); }
    Result<bool> is_read_only(const FileName& file) override { return disk_.is_read_only(file); }
    FileName absolute_name(const FileName& name) override { return disk_.absolute_name(name); }

private:
    FileSystem& disk_ = native_file_system();
};

} // namespace

FileSystem& interruptible_disk() {
    static InterruptibleDisk disk;
    return disk;
}

} // namespace cairn::cli
