#include <cairn/raw_stream.hpp>

#include "backend/gzip.hpp"
#include "stream/types.hpp"

namespace cairn {

Status RawWriter::write(ByteSink& sink, const SaveOptions& options) const {
    if (bytes_.size() > stream::largest_stream(options.limits)) return stream::too_large(options.limits);
    return backend::write_gzip(std::array{bytes_.bytes()}, sink, options);
}

Result<RawReader> RawReader::open(ByteSource& source, const LoadOptions& options) {
    const std::uint64_t largest = stream::largest_stream(options.limits);
    Result<detail::Buffer> bytes = backend::read_gzip(source, options, [&](Bytes /*start*/) { return largest; });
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
    position_ += count;
    return bytes_.bytes().subspan(position_ - count, count);
}

} // namespace cairn
