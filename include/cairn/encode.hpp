#pragma once

#include <cairn/detail/reflect/root.hpp>

// The game's own values to and from a stream in memory. A struct's fields are the root's records.
namespace cairn {

/// Clears `writer` and reuses its buffer, its limits and its memory. The view lasts until the writer next changes.
template <class T>
Result<View> encode(const T& value, Writer& writer, const SaveOptions& options = detail::default_save_options()) {
    detail::Output& out = detail::Access::output(writer);
    out.clear();
    detail::write_document(out, value, options);
    if (const Bytes stream = out.plain_stream(); !stream.empty()) return detail::Access::view(stream);
    return writer.view();
}

template <class T>
Result<Block> encode(const T& value, const SaveOptions& options = {}) {
    Writer writer(options.limits, options.memory);
    detail::write_document(detail::Access::output(writer), value, options);
    return writer.finish();
}

/// A field that the data lacks keeps its default, and records that no field takes are passed over.
/// After a failure nothing half-read is returned.
template <class T>
Result<T> decode(View view, const LoadOptions& options = {}) {
    detail::Decoder decoder(view, options);
    return detail::read_document<T>(decoder, view, [&](const detail::Value& from, const detail::Trail& trail) {
        return detail::read_value<T>(decoder, from, trail);
    });
}

/// Reads in place, for objects that can't be moved or have no default. Members that aren't described, and fields
/// that the data lacks, are left as they are. After a failure the object is valid, but may be partly overwritten.
template <class T>
Status decode_into(View view, T& object, const LoadOptions& options = {}) {
    detail::Decoder decoder(view, options);
    return detail::read_document<T>(decoder, view, [&](const detail::Value& from, const detail::Trail& trail) {
        return decoder.finish(detail::Codec<T>::read(decoder, from, object, trail));
    });
}

} // namespace cairn
