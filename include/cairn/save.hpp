#pragma once

#include <cairn/encode.hpp>
#include <cairn/io.hpp>

// The game's own values to and from files: `encode` and `decode` joined with <cairn/io.hpp>.
namespace cairn {

namespace detail {
/// Loads, and lets `use` decode. If that fails and the data is XML, parses it again to find the line.
CAIRN_API Status load_and(const FileName& file, const LoadOptions& options, const std::function<Status(View)>& use);
CAIRN_API Status load_and(ByteSource& source, const LoadOptions& options, const std::function<Status(View)>& use);

CAIRN_API Status save_encoded(const FileName& file, const Result<Block>& block, const SaveOptions& options);
CAIRN_API Status save_encoded(ByteSink& sink, const Result<Block>& block, const SaveOptions& options);

template <class T, class Source>
Result<T> load_new(Source& source, const LoadOptions& options) {
    return Access::in_place<T>([&](std::optional<T>& value) {
        return load_and(source, options, [&](View view) { return decode_new(view, value, options); });
    });
}
} // namespace detail

/// Nothing is written unless all of `value` could be encoded.
template <class T>
Status save(const FileName& file, const T& value, const SaveOptions& options = {}) {
    return detail::save_encoded(file, detail::encode_block(value, options), options);
}
template <class T>
Status save(ByteSink& sink, const T& value, const SaveOptions& options = {}) {
    return detail::save_encoded(sink, detail::encode_block(value, options), options);
}

/// The value is read where it lies in the result, as with `decode`.
template <class T>
Result<T> load(const FileName& file, const LoadOptions& options = {}) {
    return detail::load_new<T>(file, options);
}
template <class T>
Result<T> load(ByteSource& source, const LoadOptions& options = {}) {
    return detail::load_new<T>(source, options);
}

/// As `decode_into`. A file that is damaged leaves `object` untouched.
template <class T>
Status load_into(const FileName& file, T& object, const LoadOptions& options = {}) {
    return detail::load_and(file, options, [&](View view) { return detail::decode_existing(view, object, options); });
}
template <class T>
Status load_into(ByteSource& source, T& object, const LoadOptions& options = {}) {
    return detail::load_and(source, options, [&](View view) { return detail::decode_existing(view, object, options); });
}

} // namespace cairn
