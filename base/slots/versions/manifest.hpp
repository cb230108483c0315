#pragma once

#include <cairn/file_system.hpp>
#include <cairn/slots.hpp>

#include "core/text.hpp"

namespace cairn::detail::slots {

inline constexpr const char* manifest_name = "manifest.data";
inline constexpr const char* files_folder = "files";

struct ListedFile {
    std::string name{};
    std::uint64_t size = 0;
    /// Not CRC-32, which the CRC inside a gzip member cancels out.
    std::uint64_t fnv1a = core::hash_start;
    /// Its `FileInfo::stamp` when it was last known to be good, or 0.
    std::uint64_t stamp = 0;
};

/// Adds what is written to a file's size and checksum, and passes it on to `next`, if that is given.
class ChecksumSink final : public ByteSink {
public:
    explicit ChecksumSink(ListedFile& file, ByteSink* next = nullptr) : file_(file), next_(next) {}

    Status write(Bytes bytes) override {
        file_.size += bytes.size();
        file_.fnv1a = core::hash(text_of(bytes), file_.fnv1a);
        return next_ != nullptr ? next_->write(bytes) : Status();
    }

private:
    ListedFile& file_;
    ByteSink* next_;
};

/// What makes a folder of files one version of a slot.
struct Manifest {
    SlotMetadata metadata{};
    std::vector<ListedFile> files{};
    /// Whether the time in the version's name follows `next_time`. Release 1.0.0 took it from the clock alone.
    bool is_time_monotonic = false;
};

Status write_manifest(const Manifest& manifest, ByteSink& sink, const SlotOptions& options);
/// Data that is no manifest is damage, whatever is wrong with it.
Result<Manifest> read_manifest(ByteSource& source, const Limits& limits);

/// Gives the code `damaged` to the errors of data that loads, but isn't the struct that Cairn wrote.
Error as_damage(const Error& error);

} // namespace cairn::detail::slots
