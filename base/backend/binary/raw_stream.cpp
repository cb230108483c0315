#include <cairn/raw_stream.hpp>

#include "backend/binary/gzip.hpp"
#include "core/ignored_options.hpp"
#include "stream/types.hpp"

namespace cairn {
namespace {

constexpr std::string_view only_gzip = "a raw stream is always bare values in gzip";

} // namespace

Status RawWriter::write(ByteSink& sink, const SaveOptions& options) const {
    core::note_backend_options(options, only_gzip);
    core::note_file_system(options);
    if (options.format_version != SaveOptions().format_version)
        core::note_ignored(options.notices, "format_version", only_gzip);
    if (bytes_.size() > stream::largest_stream(options.limits)) return stream::too_large(options.limits);
    if (Status known = backend::check_level(options.level); !known) return known;
    return backend::write_gzip(std::array{bytes_.bytes()}, options.level, sink, options);
}

Result<RawReader> RawReader::open(ByteSource& source, const LoadOptions& options) {
    core::note_backend_options(options, only_gzip);
    core::note_struct_options(options);
    core::note_file_system(options);
    if (options.report != nullptr) core::note_ignored(options.notices, "report", only_gzip);
    const std::uint64_t largest = stream::largest_stream(options.limits);
    Result<detail::Buffer> bytes = backend::read_binary_file(source, options).and_then([&](const detail::Buffer& file) {
        return backend::inflate_file(file.bytes(), options, [&](Bytes /*start*/) { return largest; });
    });
    if (!bytes) return bytes.error().with_file(source.name());
    if (bytes->size() > largest) return stream::too_large(options.limits).with_file(source.name());
    return RawReader(std::move(*bytes), source.name());
}

Result<Bytes> RawReader::get_bytes(std::size_t count) {
    if (count > remaining()) {
        return Error(ErrorCode::damaged,
                     "wanted " + std::to_string(count) + " more bytes, found " + std::to_string(remaining()))
            .with_file(name_)
            .with_offset(position_);
    }
    const Bytes taken = bytes_.bytes().last(remaining()).first(count);
    position_ += count;
    return taken;
}

} // namespace cairn
