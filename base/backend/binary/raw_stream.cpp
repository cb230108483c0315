#include <cairn/raw_stream.hpp>

#include "backend/binary/gzip.hpp"
#include "core/options.hpp"
#include "stream/types.hpp"

namespace cairn {

Status RawWriter::write(ByteSink& sink, const SaveOptions& options) const {
    if (Status usable = detail::refuse_backend_options(options); !usable) return usable;
    if (bytes_.size() > stream::largest_stream(options.limits)) return stream::too_large(options.limits);
    if (Status known = backend::check_level(options.level); !known) return known;
    return backend::write_gzip(std::array{bytes_.bytes()}, options.level, sink, options);
}

Result<RawReader> RawReader::open(ByteSource& source, const LoadOptions& options) {
    const Status usable =
        detail::refuse_backend_options(options).and_then([&] { return core::refuse_struct_options(options); });
    if (!usable) return usable.error();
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
