#pragma once

#include <cairn/root.hpp>

// All that Cairn asks of the zip library. The build picks the files that end in _libzip.cpp, or
// zip_missing.cpp.
namespace cairn::content {

struct ZipEntry {
    /// As it is stored, in whatever encoding. It lasts as long as the archive.
    std::string_view name;
    std::uint64_t number = 0;
    std::uint64_t size = 0;
    bool is_link = false;
    /// It fails for one that is encrypted, or packed by a method that the library lacks.
    Status health{};
};

/// Once they are listed, any thread may open and read its entries. Errors name no file, but for those of an open entry.
class ZipFile {
public:
    virtual ~ZipFile() = default;

    /// Calls `visit` for each in turn.
    virtual Status for_each_entry(const std::function<Status(const ZipEntry&)>& visit) = 0;
    /// Whether the archive says that the name is in UTF-8, which many tools don't. Call it only while opening the
    /// archive.
    virtual bool is_marked_unicode(const ZipEntry& entry) = 0;
    /// The read that reaches the entry's end fails if its size or its checksum is wrong. It keeps the archive open.
    virtual Result<std::unique_ptr<ByteSource>> open(std::uint64_t number, std::uint64_t size, std::string name) = 0;
};

/// It stops reading a list of files that is past the limits.
Result<std::shared_ptr<ZipFile>> open_zip(std::unique_ptr<RandomAccessFile> file, const RootLimits& limits);

struct NewZipEntry {
    /// In UTF-8. That of a folder ends in `/`.
    std::string name;
    std::uint64_t size = 0;
    bool is_deflated = false;
    /// It is called once, when the entry's turn has come. A folder has none.
    std::function<Result<std::unique_ptr<ByteSource>>()> open{};
};

/// For at least one entry. They all get the same date. It holds the largest one in memory, as that is packed.
Status write_zip(std::span<const NewZipEntry> entries, ByteSink& sink);

} // namespace cairn::content
