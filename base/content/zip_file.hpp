#pragma once

#include <cairn/file_system.hpp>

// All that Cairn asks of the zip library. The build picks zip_libzip.cpp or zip_missing.cpp.
namespace cairn::content {

struct ZipEntry {
    /// As it is stored, but in UTF-8. It lasts as long as the archive.
    std::string_view name;
    std::uint64_t size = 0;
    /// False for a name that was in some code page, and was read as IBM 437.
    bool is_unicode = true;
    bool is_link = false;
};

/// Any thread may open and read its entries. Errors name no file, but for those of an open entry.
class ZipFile {
public:
    virtual ~ZipFile() = default;

    [[nodiscard]] virtual std::uint64_t entry_count() const = 0;
    /// Calls `visit` for each in turn. It fails at one that is encrypted or packed by an unknown method.
    virtual Status for_each_entry(const std::function<Status(std::uint64_t number, const ZipEntry&)>& visit) = 0;
    /// The read that reaches the entry's end fails if its size or its checksum is wrong. It keeps the archive open.
    virtual Result<std::unique_ptr<ByteSource>> open(std::uint64_t number, std::uint64_t size, std::string name) = 0;
};

Result<std::shared_ptr<ZipFile>> open_zip(std::unique_ptr<RandomAccessFile> file);

} // namespace cairn::content
