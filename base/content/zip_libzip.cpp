#include "content/zip_file.hpp"

#include "content/directory_limit.hpp"
#include "content/zip_error_libzip.hpp"
#include "core/error.hpp"
#include "core/exceptions.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <mutex>

namespace cairn::content {
namespace {

/// Lets libzip read through a `FileSystem`, and keeps what went wrong there.
class ZipInput {
public:
    explicit ZipInput(std::unique_ptr<RandomAccessFile> file) : file_(std::move(file)) {}

    static zip_int64_t serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
        return static_cast<ZipInput*>(self)->run(command, data, size);
    }

    /// Call it after each call of libzip that reads. It gives the disk's error, if there was one. What the game's code
    /// threw is thrown again.
    Status take_failure() {
        if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
        return std::exchange(failure_, {});
    }

    /// Set while libzip opens the archive.
    std::optional<DirectoryLimit> directory_limit;

private:
    zip_int64_t run(zip_source_cmd_t command, void* data, zip_uint64_t size) {
        switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_READ: return read({static_cast<std::byte*>(data), static_cast<std::size_t>(size)});
        case ZIP_SOURCE_SEEK:
            return seek(zip_source_seek_compute_offset(position_, file_->size(), data, size, error_.get()));
        case ZIP_SOURCE_OPEN: return seek(0);
        case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(position_);
        case ZIP_SOURCE_STAT: return describe(*static_cast<zip_stat_t*>(data));
        case ZIP_SOURCE_ERROR: return zip_error_to_data(error_.get(), data, size);
        default: return 0;
        }
    }

    /// After a failure libzip gets zeros, as an error would stick to the archive, and fail its other open entries.
    zip_int64_t read(std::span<std::byte> into) {
        std::size_t count = 0;
        if (!has_failed()) {
            thrown_ = core::catching([&] {
                failure_ = file_->read_at(position_, into).transform([&](std::size_t filled) { count = filled; });
                if (failure_ && directory_limit) failure_ = directory_limit->count(into.first(count));
            });
        }
        if (has_failed()) {
            count = static_cast<std::size_t>(std::min<std::uint64_t>(into.size(), file_->size() - position_));
            std::ranges::fill(into.first(count), std::byte{0});
        }
        position_ += count;
        return static_cast<zip_int64_t>(count);
    }

    [[nodiscard]] bool has_failed() const { return thrown_ || !failure_; }

    zip_int64_t seek(zip_int64_t position) {
        if (position < 0) return -1;
        position_ = static_cast<std::uint64_t>(position);
        return 0;
    }

    zip_int64_t describe(zip_stat_t& status) const {
        zip_stat_init(&status);
        status.valid = ZIP_STAT_SIZE;
        status.size = file_->size();
        return sizeof status;
    }

    std::unique_ptr<RandomAccessFile> file_;
    std::uint64_t position_ = 0;
    ZipError error_;
    Status failure_;
    std::exception_ptr thrown_;
};

std::string text_of_code(int code) {
    ZipError error;
    zip_error_set(error.get(), code, 0);
    return zip_error_strerror(error.get());
}

Error zip_error(int code) {
    switch (code) {
    case ZIP_ER_MEMORY: return core::out_of_memory("reading an archive");
#ifdef ZIP_ER_TRUNCATED_ZIP
    case ZIP_ER_TRUNCATED_ZIP:
#endif
    case ZIP_ER_NOZIP: return {ErrorCode::damaged, "is cut short, has other data before it, or is no zip archive"};
    case ZIP_ER_MULTIDISK: return {ErrorCode::invalid, "is one part of a split archive; pack it as one file"};
    case ZIP_ER_CRC: return {ErrorCode::checksum, "differs from its checksum, so the archive is damaged"};
    default: return {ErrorCode::damaged, "can't be unpacked, so the archive is damaged (" + text_of_code(code) + ')'};
    }
}

/// libzip lets one thread at a time use an archive and its entries.
class LibzipFile final : public ZipFile, public std::enable_shared_from_this<LibzipFile> {
public:
    explicit LibzipFile(std::unique_ptr<RandomAccessFile> file) : input_(std::move(file)) {}

    Status read_directory(const RootLimits& limits) {
        input_.directory_limit.emplace(limits);
        ZipError error;
        zip_source_t* source = zip_source_function_create(ZipInput::serve, &input_, error.get());
        if (source != nullptr) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, error.get()));
        if (!archive_) zip_source_free(source);
        input_.directory_limit.reset();
        if (Status read = input_.take_failure(); !read) return read;
        if (!archive_) return failure(error.get());
        return entry_count() > limits.entries ? too_many_entries(limits) : Status();
    }

    Status for_each_entry(const std::function<Status(const ZipEntry&)>& visit) override {
        for (std::uint64_t number = 0; number < entry_count(); ++number) {
            Status visited = entry(number).and_then(visit);
            if (!visited) return visited;
        }
        return {};
    }

    bool is_marked_unicode(const ZipEntry& entry) override {
        // This converts each name that isn't ASCII or marked as UTF-8, and keeps the copy.
        const char* converted = zip_get_name(archive_.get(), entry.number, ZIP_FL_ENC_STRICT);
        return converted != nullptr && entry.name == converted;
    }

    Result<std::unique_ptr<ByteSource>> open(std::uint64_t number, std::uint64_t size, std::string name) override {
        return std::make_unique<EntrySource>(shared_from_this(), number, size, std::move(name));
    }

private:
    class EntrySource final : public ByteSource {
    public:
        EntrySource(std::shared_ptr<LibzipFile> zip, std::uint64_t number, std::uint64_t size, std::string name)
            : zip_(std::move(zip)), number_(number), size_(size), name_(std::move(name)) {}
        EntrySource(const EntrySource&) = delete;
        EntrySource& operator=(const EntrySource&) = delete;
        ~EntrySource() override { rewind(); }

        Result<std::size_t> read(std::span<std::byte> into) override {
            if (!failure_) return failure_.error();
            if (has_ended_) return std::size_t{0};
            const std::lock_guard lock(zip_->mutex_);
            const Result<std::size_t> unpacked = read_checked(into);
            Result<std::size_t> count = zip_->input_.take_failure().and_then([&] { return unpacked; });
            if (count) return count;
            failure_ = count.error().with_file(name_);
            return failure_.error();
        }

        bool rewind() override {
            const std::lock_guard lock(zip_->mutex_);
            file_.reset();
            position_ = 0;
            has_ended_ = false;
            failure_ = {};
            return true;
        }

        [[nodiscard]] std::string name() const override { return name_; }

    private:
        struct Close {
            void operator()(zip_file_t* file) const { zip_fclose(file); }
        };

        Result<std::size_t> read_checked(std::span<std::byte> into) {
            if (!file_) file_.reset(zip_fopen_index(zip_->archive_.get(), number_, 0));
            if (!file_) return failure(zip_get_error(zip_->archive_.get()));
            const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(into.size(), size_ - position_));
            const zip_int64_t count = wanted == 0 ? 0 : zip_fread(file_.get(), into.data(), wanted);
            if (count < 0) return failure(zip_file_get_error(file_.get()));
            if (count == 0 && wanted != 0) return wrong_size();
            position_ += static_cast<std::uint64_t>(count);
            const Status checked = position_ == size_ ? check_end() : Status();
            return checked.transform([&] { return static_cast<std::size_t>(count); });
        }

        /// libzip compares the checksum only in a read past the end, which a game that knows the size never makes.
        Status check_end() {
            std::byte extra{};
            const zip_int64_t count = zip_fread(file_.get(), &extra, 1);
            if (count < 0) return failure(zip_file_get_error(file_.get()));
            if (count > 0) return wrong_size();
            has_ended_ = true;
            file_.reset();
            return {};
        }

        [[nodiscard]] Error wrong_size() const {
            return {ErrorCode::damaged,
                    "doesn't unpack to its " + std::to_string(size_) + " bytes, so the archive is damaged"};
        }

        std::shared_ptr<LibzipFile> zip_;
        std::uint64_t number_;
        std::uint64_t size_;
        std::string name_;
        std::unique_ptr<zip_file_t, Close> file_;
        std::uint64_t position_ = 0;
        bool has_ended_ = false;
        Status failure_;
    };

    struct Discard {
        void operator()(zip_t* archive) const { zip_discard(archive); }
    };

    [[nodiscard]] std::uint64_t entry_count() const {
        return static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
    }

    static Error failure(const zip_error_t* error) {
        const int code = zip_error_code_zip(error);
        // libzip passes on all of zlib's errors under one code, but lack of memory is no damage.
        constexpr int zlib_memory_error = -4; // Z_MEM_ERROR
        const bool lacks_memory = code == ZIP_ER_ZLIB && zip_error_code_system(error) == zlib_memory_error;
        return zip_error(lacks_memory ? ZIP_ER_MEMORY : code);
    }

    Result<ZipEntry> entry(std::uint64_t number) {
        zip_stat_t status{};
        if (zip_stat_index(archive_.get(), number, ZIP_FL_ENC_RAW, &status) != 0)
            return failure(zip_get_error(archive_.get()));
        constexpr zip_uint64_t needed =
            ZIP_STAT_NAME | ZIP_STAT_SIZE | ZIP_STAT_COMP_METHOD | ZIP_STAT_ENCRYPTION_METHOD;
        if ((status.valid & needed) != needed) return zip_error(ZIP_ER_INCONS);
        const char* name = zip_get_name(archive_.get(), number, ZIP_FL_ENC_RAW);
        if (name == nullptr) return failure(zip_get_error(archive_.get()));
        return ZipEntry{name, number, status.size, is_link(number), health(name, status)};
    }

    static Status health(std::string_view name, const zip_stat_t& status) {
        if (status.encryption_method != ZIP_EM_NONE) {
            return Error(ErrorCode::invalid,
                         "the entry " + core::quoted(name) + " is encrypted; pack the archive without a password");
        }
        if (zip_compression_method_supported(status.comp_method, 0) != 0) return {};
        return Error(ErrorCode::invalid, "the entry " + core::quoted(name) + " is packed by method " +
                                             std::to_string(status.comp_method) +
                                             ", which this build of libzip lacks; pack it again with deflate");
    }

    bool is_link(std::uint64_t number) {
        constexpr std::uint32_t unix_type_bits = 0170000;
        constexpr std::uint32_t unix_link = 0120000;
        zip_uint8_t system = 0;
        zip_uint32_t attributes = 0;
        if (zip_file_get_external_attributes(archive_.get(), number, 0, &system, &attributes) != 0) return false;
        return system == ZIP_OPSYS_UNIX && ((attributes >> 16U) & unix_type_bits) == unix_link;
    }

    std::mutex mutex_;
    ZipInput input_;
    std::unique_ptr<zip_t, Discard> archive_;
};

} // namespace

Result<std::shared_ptr<ZipFile>> open_zip(std::unique_ptr<RandomAccessFile> file, const RootLimits& limits) {
    // libzip takes an empty source for an empty archive.
    if (file->size() == 0) return zip_error(ZIP_ER_NOZIP);
    const auto zip = std::make_shared<LibzipFile>(std::move(file));
    return zip->read_directory(limits).transform([&]() -> std::shared_ptr<ZipFile> { return zip; });
}

} // namespace cairn::content
