#include "config/config_file.hpp"

#include "core/byte_stream.hpp"
#include "core/error.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace cairn::config {
namespace {

Error too_large(const Limits& limits) {
    return core::past_limit("the file's size", "config_bytes", limits.config_bytes);
}

} // namespace

ConfigFile::ConfigFile(FileName name, const ConfigOptions& options)
    : name_(std::move(name)), options_(options), disk_(platform::or_native(options.file_system)),
      location_(disk_.absolute_name(name_)) {}

bool ConfigFile::has_changed_on_disk() const {
    const bool was_unreadable = !status_ && !broken_bytes_ && status_.error().code() != ErrorCode::limit;
    return !name_.empty() && (was_unreadable || disk_.info(location_).value_or({}) != info_);
}

Result<std::string> ConfigFile::read_bytes(const FileName& file) const {
    const Result<std::unique_ptr<ByteSource>> source = disk_.open(file);
    if (!source) return source.error();
    detail::Buffer bytes;
    const std::uint64_t limit = options_.limits.config_bytes;
    const std::uint64_t past_limit = std::max(limit, limit + 1); // The largest limit would wrap round.
    if (const Status read = core::read_up_to(**source, bytes, past_limit); !read) return read.error();
    if (bytes.size() > limit) return too_large(options_.limits);
    return std::string(text_of(bytes.bytes()));
}

void ConfigFile::read() {
    if (name_.empty()) return;
    // Taken first, so that an edit made during the reading shows at the next poll.
    const FileInfo info = disk_.info(location_).value_or({});
    Result<std::string> bytes = read_bytes(location_);
    if (!bytes && bytes.error().code() == ErrorCode::not_found) bytes = std::string();
    Result<Document> document =
        bytes.and_then([&](const std::string& read) { return Document::parse(read, options_.limits); });

    status_ = document ? Status() : document.error().with_file(name_.text());
    info_ = info;
    broken_bytes_.reset();
    // An editor empties a file, or moves it away, before it writes the new one.
    is_blanked_ = document && document->bytes.empty() && !document_.bytes.empty();
    if (document) {
        if (!is_blanked_) document_ = std::move(*document);
    } else if (bytes && document.error().code() == ErrorCode::damaged) {
        broken_bytes_ = std::move(*bytes);
    }
}

Status ConfigFile::write(std::span<const Edit> edits) {
    return write_at_location(edits).transform_error([&](const Error& error) {
        return error.file().empty() || error.file() == location_.text() ? error.with_file(name_.text()) : error;
    });
}

Status ConfigFile::write_at_location(std::span<const Edit> edits) {
    if (Status made = make_folders(location_.parent(), &disk_); !made) return made;
    const auto lock = platform::follow_links(disk_, location_).and_then([&](const FileName& real) {
        return platform::lock_patiently(disk_, real.parent());
    });
    if (!lock) return lock.error();
    read();
    if (!status_ && !broken_bytes_)
        return status_.error().with_cause("is left as it is, since it can't be read: " + status_.error().cause());

    // Defaults alone are no reason to replace a file that its owner has emptied or may be about to mend, or to complain
    // of one that its owner has locked.
    const Status writable = exists() ? platform::check_writable(disk_, location_) : Status();
    const bool is_read_only = !writable && writable.error().code() == ErrorCode::read_only;
    const auto is_default = [](const Edit& edit) { return edit.kind == Edit::Kind::create; };
    if ((broken_bytes_ || is_blanked_ || is_read_only) && std::ranges::all_of(edits, is_default)) return {};

    Result<Document> next = edited(document_, edits, options_.limits);
    if (!next) return next.error();
    if (next->bytes.size() > options_.limits.config_bytes) return too_large(options_.limits);
    const bool is_unchanged = next->bytes == document_.bytes || (document_.bytes.empty() && next->options.empty());
    if (is_unchanged && !broken_bytes_ && !is_blanked_) return {};
    if (!writable) return writable;
    if (broken_bytes_) {
        if (Status copied = copy_aside(*broken_bytes_); !copied) return copied;
    }
    Status written = replace_file(location_, [&](ByteSink& sink) { return sink.write(bytes_of(next->bytes)); }, &disk_);
    read();
    return written;
}

Status ConfigFile::copy_aside(const std::string& bytes) {
    for (int number = 1;; ++number) {
        const std::string ending = ".broken" + (number == 1 ? "" : '-' + std::to_string(number));
        const FileName copy = location_.text() + ending;
        const Result<FileInfo> info = disk_.info(copy);
        if (!info) return info.error();
        const bool is_taken = info->kind != FileInfo::Kind::missing;
        if (is_taken && read_bytes(copy).value_or("") != bytes) continue;
        if (!is_taken) {
            const auto write = [&](ByteSink& sink) { return sink.write(bytes_of(bytes)); };
            const Status copied = platform::write_new_file(disk_, copy, location_, write).and_then([&] {
                return disk_.sync_folder(copy.parent());
            });
            if (!copied) return copied;
        }
        core::notify(options_.notices,
                     {NoticeCode::broken_file, "was broken, and is kept as " + name_.text() + ending, name_.text()});
        return {};
    }
}

} // namespace cairn::config
