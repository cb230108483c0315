#include "content/zip_file.hpp"

namespace cairn::content {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other implementation keeps the file.
Result<std::shared_ptr<ZipFile>> open_zip(std::unique_ptr<RandomAccessFile> /*file*/, const RootLimits& /*limits*/) {
    return Error(ErrorCode::invalid, "is a zip archive, but Cairn was built without its feature `zip`; unpack it, or "
                                     "build with libzip and -Dzip=enabled");
}

Status write_zip(std::span<const NewZipEntry> /*entries*/, ByteSink& /*sink*/) {
    return Error(ErrorCode::invalid, "would be a zip archive, but Cairn was built without its feature `zip`; build it "
                                     "with libzip and -Dzip=enabled");
}

} // namespace cairn::content
