#pragma once

#include <cairn/detail/reflect/root.hpp>

// The game's own values to and from a stream in memory. A struct's fields are the root's records.
namespace cairn {

/// Clears `writer` and reuses its buffer, its limits and its memory. The view lasts until the writer next changes.
template <class T>
Result<View> encode(const T& value, Writer& writer, const SaveOptions& options = detail::default_save_options()) {
    detail::Output& out = detail::Access::output(writer);
    out.clear();
    detail::check_writer_options(options, out);
    detail::write_document(out, detail::root_writer(value), options);
    if (const Bytes stream = out.plain_stream(); !stream.empty()) return detail::Access::view(stream);
    return writer.view();
}

template <class T>
Result<Block> encode(const T& value, const SaveOptions& options = {}) {
    if (Result<void> usable = detail::refuse_backend_options(options); !usable) return usable.error();
    return detail::encode_document(detail::root_writer(value), options);
}

/// A field that the data lacks keeps its default, and records that no field takes are passed over.
/// After a failure nothing half-read is returned. The value is read where it lies in the result, so pointers that an
/// `after_load` hook sets stay valid until the result or its value is moved.
template <class T>
Result<T> decode(View view, const LoadOptions& options = {}) {
    return detail::Access::in_place<T>([&](std::optional<T>& value) {
        if (Result<void> usable = detail::refuse_backend_options(options); !usable) return usable;
        return detail::decode_document(view, {detail::is_own_list<T>, detail::new_root(value)}, options);
    });
}

/// Reads in place, for objects that can't be moved or have no default. Members that aren't described, and fields
/// that the data lacks, are left as they are. After a failure the object is valid, but may be partly overwritten.
template <class T>
Result<void> decode_into(View view, T& object, const LoadOptions& options = {}) {
    if (Result<void> usable = detail::refuse_backend_options(options); !usable) return usable;
    return detail::decode_document(view, {detail::is_own_list<T>, detail::existing_root(object)}, options);
}

} // namespace cairn
