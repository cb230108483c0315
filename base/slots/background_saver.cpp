#include <cairn/background_saver.hpp>

#include "core/error.hpp"
#include "core/exceptions.hpp"
#include "core/scope_exit.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "slots/saving/saving.hpp"
#include "slots/versions/memory.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace cairn {

struct detail::SaveJob {
    explicit SaveJob(const FileName& target)
        : out_of_memory(core::out_of_memory("saving").with_file(target.text())),
          status(Error(ErrorCode::invalid, "an exception cut the save short").with_file(target.text())) {}

    /// Owns the data, which is freed as soon as it is written.
    std::function<Status(SaveJob&)> work;
    NoticeSink sink;
    std::atomic<double> progress = 0;
    /// The errors for an exception are made beforehand, as there may be no memory for them afterwards.
    Error out_of_memory;

    // Only the worker touches these until `is_done` is set.
    Status status;
    std::optional<Slot> slot;
    std::vector<Notice> notices;
    std::exception_ptr exception;

    std::mutex mutex;
    std::condition_variable finished;
    bool is_done = false;
    bool was_seen = false;

    NoticeSink collector() {
        return [this](const Notice& notice) { notices.push_back(notice); };
    }

    void run() {
        exception = core::catching([this] {
            if (core::runs_out_of_memory([this] { status = work(*this); })) status = out_of_memory;
        });
        work = nullptr;
        progress = 1;
        const std::lock_guard lock(mutex);
        is_done = true;
        finished.notify_all();
    }

    void wait() {
        std::unique_lock lock(mutex);
        finished.wait(lock, [this] { return is_done; });
    }
};

using detail::SaveJob;

bool PendingSave::is_done() const {
    const std::lock_guard lock(job_->mutex);
    return job_->is_done;
}

double PendingSave::progress() const { return job_->progress; }

Status PendingSave::wait() const {
    job_->wait();
    std::unique_lock lock(job_->mutex);
    const bool is_first = !std::exchange(job_->was_seen, true);
    lock.unlock();
    if (!is_first) return job_->status;
    for (const Notice& notice : job_->notices) core::notify(job_->sink, notice);
    if (job_->exception) std::rethrow_exception(job_->exception);
    return job_->status;
}

Result<Slot> PendingSave::wait_for_slot() const {
    if (const Status saved = wait(); !saved) return saved.error();
    if (!job_->slot) return Error(ErrorCode::invalid, "this save was of a file, not of a slot");
    return *job_->slot;
}

class BackgroundSaver::Worker {
public:
    Worker() : thread_(platform::start_thread([this] { serve(); })) {}
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    /// The thread ends once the queue is empty.
    ~Worker() {
        const std::lock_guard lock(mutex_);
        is_closing_ = true;
        has_jobs_.notify_one();
    }

    /// Where there are no threads, or none could be started, it saves at once.
    void submit(const std::shared_ptr<SaveJob>& job) {
        if (thread_) {
            enqueue(job);
        } else {
            job->run();
        }
    }

private:
    void enqueue(std::shared_ptr<SaveJob> job) {
        const std::lock_guard lock(mutex_);
        queue_.push_back(std::move(job));
        has_jobs_.notify_one();
    }

    std::shared_ptr<SaveJob> dequeue() {
        std::unique_lock lock(mutex_);
        has_jobs_.wait(lock, [this] { return !queue_.empty() || is_closing_; });
        if (queue_.empty()) return nullptr;
        std::shared_ptr<SaveJob> job = std::move(queue_.front());
        queue_.pop_front();
        return job;
    }

    void serve() {
        while (const std::shared_ptr<SaveJob> job = dequeue()) job->run();
    }

    std::mutex mutex_;
    std::condition_variable has_jobs_;
    std::deque<std::shared_ptr<SaveJob>> queue_;
    bool is_closing_ = false;
    std::unique_ptr<platform::Thread> thread_; ///< Last, so that it is joined first.
};

BackgroundSaver::BackgroundSaver(NoticeSink notices)
    : notices_(std::move(notices)), worker_(std::make_unique<Worker>()) {}

BackgroundSaver::~BackgroundSaver() {
    worker_.reset();
    for (const PendingSave& save : unseen_) {
        if (save.job_->was_seen) continue;
        core::catching([&] { static_cast<void>(save.wait()); });
        const Status& status = save.job_->status;
        if (status) continue;
        core::catching([&] {
            core::notify(notices_, {NoticeCode::not_saved, status.error().cause(), status.error().file(), 0,
                                    status.error().path()});
        });
    }
}

PendingSave BackgroundSaver::save(const SaveSlots& slots, SlotId id, SlotContents contents) {
    return save_slot(slots, std::move(id), std::move(contents));
}

PendingSave BackgroundSaver::autosave(const SaveSlots& slots, SlotContents contents) {
    return save_slot(slots, std::nullopt, std::move(contents));
}

PendingSave BackgroundSaver::save_slot(const SaveSlots& slots, std::optional<SlotId> id, SlotContents contents) {
    detail::slots::pin_in_all(memories_, slots.memory_, contents.changes_.base);
    auto job = std::make_shared<SaveJob>(slots.folder_);
    SaveSlots target = slots;
    job->sink = std::exchange(target.options_.notices, job->collector());
    auto request = std::make_shared<const detail::slots::SaveRequest>(
        *slots.memory_, std::move(id), std::move(contents.metadata), std::move(contents.changes_));
    job->work = [target, request = std::move(request)](SaveJob& self) {
        const Progress progress = [&self](double fraction) { self.progress = fraction; };
        return detail::slots::save(target.store(), *request, progress).transform([&](Slot slot) {
            self.slot = std::move(slot);
        });
    };
    return submit(std::move(job));
}

PendingSave BackgroundSaver::save(FileName file, Result<Block> block, SaveOptions options) {
    FileName location = platform::or_native(options.file_system).absolute_name(file);
    auto job = std::make_shared<SaveJob>(file);
    job->sink = std::exchange(options.notices, job->collector());
    job->work = [name = std::move(file), location = std::move(location), data = std::move(block),
                 how = std::move(options)](SaveJob& /*self*/) {
        return data.and_then([&](const Block& encoded) { return cairn::save(location, encoded, how); })
            .transform_error([&](const Error& error) { return error.with_file(name.text()); });
    };
    return submit(std::move(job));
}

PendingSave BackgroundSaver::submit(std::shared_ptr<SaveJob> job) {
    std::erase_if(unseen_, [](const PendingSave& earlier) {
        SaveJob& done = *earlier.job_;
        const std::lock_guard lock(done.mutex);
        return done.is_done && (done.was_seen || (done.status && done.notices.empty()));
    });
    unseen_.push_back(PendingSave(std::move(job)));
    // A job that never reached the queue must not be waited for.
    core::ScopeExit withdraw([this] { unseen_.pop_back(); });
    worker_->submit(unseen_.back().job_);
    withdraw.release();
    return unseen_.back();
}

Status BackgroundSaver::poll() {
    while (!unseen_.empty() && unseen_.front().is_done()) {
        const PendingSave oldest = unseen_.front();
        unseen_.erase(unseen_.begin());
        std::unique_lock lock(oldest.job_->mutex);
        if (oldest.job_->was_seen) continue;
        lock.unlock();
        if (Status saved = oldest.wait(); !saved) return saved;
    }
    return {};
}

Status BackgroundSaver::finish() {
    if (!unseen_.empty()) unseen_.back().job_->wait();
    return poll();
}

} // namespace cairn
