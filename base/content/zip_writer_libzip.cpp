#include "content/zip_file.hpp"

#include "content/zip_error_libzip.hpp"
#include "core/error.hpp"
#include "core/exceptions.hpp"

#include <deque>
#include <tuple>

namespace cairn::content {
namespace {

/// What went wrong in the callbacks of one archive, as neither an `Error` nor an exception can pass through libzip.
class CallbackFailure {
public:
    /// Gives the result of `work` as libzip wants it.
    template <class Work>
    zip_int64_t guard(const Work& work) {
        zip_int64_t answer = -1;
        if (!thrown_ && status_)
            thrown_ = core::catching([&] { status_ = work().transform([&](zip_int64_t given) { answer = given; }); });
        return answer;
    }

    zip_int64_t describe(void* data, zip_uint64_t size) {
        zip_error_set(error.get(), ZIP_ER_INTERNAL, 0);
        return zip_error_to_data(error.get(), data, size);
    }

    /// What the game's code threw is thrown again.
    [[nodiscard]] Status take() const {
        if (thrown_) std::rethrow_exception(thrown_);
        return status_;
    }

    ZipError error;

private:
    Status status_;
    std::exception_ptr thrown_;
};

zip_int64_t put_size(void* data, std::uint64_t size) {
    auto& status = *static_cast<zip_stat_t*>(data);
    zip_stat_init(&status);
    status.valid = ZIP_STAT_SIZE;
    status.size = size;
    return sizeof status;
}

/// Lets libzip read one entry.
class EntryInput {
public:
    EntryInput(const NewZipEntry& entry, CallbackFailure& failure) : entry_(entry), failure_(failure) {}

    static zip_int64_t serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
        EntryInput& input = *static_cast<EntryInput*>(self);
        switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
        case ZIP_SOURCE_STAT: return put_size(data, input.entry_.size);
        case ZIP_SOURCE_READ:
            return input.failure_.guard(
                [&] { return input.read({static_cast<std::byte*>(data), static_cast<std::size_t>(size)}); });
        case ZIP_SOURCE_CLOSE: input.source_.reset(); return 0;
        case ZIP_SOURCE_ERROR: return input.failure_.describe(data, size);
        default: return 0;
        }
    }

private:
    Result<zip_int64_t> read(std::span<std::byte> into) {
        if (!source_) {
            Result<std::unique_ptr<ByteSource>> opened = entry_.open();
            if (!opened) return opened.error();
            source_ = std::move(*opened);
        }
        return source_->read(into).transform([](std::size_t count) { return static_cast<zip_int64_t>(count); });
    }

    const NewZipEntry& entry_;
    CallbackFailure& failure_;
    std::unique_ptr<ByteSource> source_;
};

/// Lets libzip write to a sink. It goes back to each entry's header once, so an entry is held until it has returned.
class ZipOutput {
public:
    ZipOutput(ByteSink& sink, CallbackFailure& failure) : sink_(sink), failure_(failure) {}

    static zip_int64_t serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
        ZipOutput& output = *static_cast<ZipOutput*>(self);
        CallbackFailure& failure = output.failure_;
        switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
        case ZIP_SOURCE_STAT: return put_size(data, 0);
        case ZIP_SOURCE_WRITE:
            return failure.guard(
                [&] { return output.write({static_cast<const std::byte*>(data), static_cast<std::size_t>(size)}); });
        case ZIP_SOURCE_SEEK_WRITE: return failure.guard([&] { return output.seek(data, size); });
        case ZIP_SOURCE_TELL_WRITE: return static_cast<zip_int64_t>(output.passed_on_ + output.position_);
        case ZIP_SOURCE_COMMIT_WRITE: return failure.guard([&] { return output.pass_on(); });
        case ZIP_SOURCE_ERROR: return failure.describe(data, size);
        default: return 0;
        }
    }

private:
    Result<zip_int64_t> write(Bytes bytes) {
        held_.resize(std::max(held_.size(), position_ + bytes.size()));
        std::ranges::copy(bytes, std::span(held_).subspan(position_).begin());
        position_ += bytes.size();
        return static_cast<zip_int64_t>(bytes.size());
    }

    Result<zip_int64_t> seek(void* data, zip_uint64_t size) {
        const zip_int64_t offset = zip_source_seek_compute_offset(passed_on_ + position_, passed_on_ + held_.size(),
                                                                  data, size, failure_.error.get());
        if (std::cmp_less(offset, passed_on_))
            return Error(ErrorCode::invalid,
                         "can't be written, as this version of libzip goes back to earlier entries");
        const std::size_t earlier =
            std::exchange(position_, static_cast<std::size_t>(static_cast<std::uint64_t>(offset) - passed_on_));
        return earlier < position_ && position_ == held_.size() ? pass_on() : 0;
    }

    Result<zip_int64_t> pass_on() {
        const Status written = sink_.write(held_);
        passed_on_ += held_.size();
        held_.clear();
        position_ = 0;
        return written.transform([] { return zip_int64_t{0}; });
    }

    ByteSink& sink_;
    CallbackFailure& failure_;
    std::uint64_t passed_on_ = 0;
    std::vector<std::byte> held_;
    /// In `held_`.
    std::size_t position_ = 0;
};

bool add_entry(zip_t* archive, const NewZipEntry& entry, EntryInput& input) {
    constexpr zip_uint16_t noon = 12U << 11U;
    constexpr zip_uint16_t first_day_of_1980 = (1U << 5U) | 1U;
    constexpr zip_uint32_t deflate_level = 9;
    const bool is_folder = !entry.open;
    const zip_uint32_t unix_mode = is_folder ? 040755 : 0100644;

    zip_source_t* source = is_folder ? nullptr : zip_source_function(archive, EntryInput::serve, &input);
    const zip_int64_t added = is_folder ? zip_dir_add(archive, entry.name.c_str(), ZIP_FL_ENC_UTF_8)
                                        : zip_file_add(archive, entry.name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    const auto number = static_cast<zip_uint64_t>(added);
    return zip_set_file_compression(archive, number, entry.is_deflated ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                    entry.is_deflated ? deflate_level : 0) == 0 &&
           zip_file_set_dostime(archive, number, noon, first_day_of_1980, 0) == 0 &&
           zip_file_set_external_attributes(archive, number, 0, ZIP_OPSYS_UNIX, unix_mode << 16U) == 0;
}

Error writing_failure(zip_error_t* error) {
    if (zip_error_code_zip(error) == ZIP_ER_MEMORY) return core::out_of_memory("writing an archive");
    return {ErrorCode::io, std::string("can't be written as a zip archive: ") + zip_error_strerror(error)};
}

} // namespace

Status write_zip(std::span<const NewZipEntry> entries, ByteSink& sink) {
    CallbackFailure failure;
    ZipOutput output(sink, failure);
    std::deque<EntryInput> inputs;
    ZipError error;
    zip_source_t* target = zip_source_function_create(ZipOutput::serve, &output, error.get());
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
        target != nullptr ? zip_open_from_source(target, ZIP_CREATE | ZIP_TRUNCATE, error.get()) : nullptr,
        zip_discard);
    if (!archive) {
        zip_source_free(target);
        return writing_failure(error.get());
    }
    const bool are_added = std::ranges::all_of(entries, [&](const NewZipEntry& entry) {
        return add_entry(archive.get(), entry, inputs.emplace_back(entry, failure));
    });
    if (are_added && zip_close(archive.get()) == 0) {
        std::ignore = archive.release(); // Closing has freed it.
        return failure.take();
    }
    return failure.take().and_then([&] { return Status(writing_failure(zip_get_error(archive.get()))); });
}

} // namespace cairn::content
