#include <cairn/file_system.hpp>
#include <cairn/limits.hpp>

#include "core/byte_stream.hpp"
#include "core/error.hpp"

#include <algorithm>

namespace cairn {
namespace {

class FileInMemory final : public RandomAccessFile {
public:
    explicit FileInMemory(detail::Buffer bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }
    Result<std::size_t> read_at(std::uint64_t offset, std::span<std::byte> into) override {
        return MemorySource(bytes_.bytes().subspan(static_cast<std::size_t>(std::min(offset, size())))).read(into);
    }

private:
    detail::Buffer bytes_;
};

} // namespace

RandomAccessFile::~RandomAccessFile() = default;

Result<std::unique_ptr<RandomAccessFile>> FileSystem::open_random_access(const FileName& file) {
    const std::uint64_t most = Limits().memory_bytes;
    Result<detail::Buffer> bytes = open(file).and_then(
        [&](const std::unique_ptr<ByteSource>& source) { return core::read_at_most(*source, most + 1, nullptr); });
    if (!bytes) return bytes.error();
    if (bytes->size() > most) return core::past_limit("the file", "memory_bytes", most).with_file(file.text());
    return std::make_unique<FileInMemory>(std::move(*bytes));
}

} // namespace cairn
