#pragma once

#include <cairn/encode.hpp>
#include <cairn/io.hpp>

// The game's own values to and from files: `encode` and `decode` joined with <cairn/io.hpp>.
namespace cairn {

namespace detail {
/// Loads and decodes. If decoding fails and the data is XML or JSON, parses it again to find the line.
CAIRN_API Result<void> load_root(const FileName& file, const RootReader& reader, const LoadOptions& options);
CAIRN_API Result<void> load_root(ByteSource& source, const RootReader& reader, const LoadOptions& options);

CAIRN_API Result<void> save_root(const FileName& file, RootWriter write, const SaveOptions& options);
CAIRN_API Result<void> save_root(ByteSink& sink, RootWriter write, const SaveOptions& options);

template <class T, class Source>
Result<T> load_new(Source& source, const LoadOptions& options) {
    return Access::in_place<T>(
        [&](std::optional<T>& value) { return load_root(source, {is_own_list<T>, new_root(value)}, options); });
}
} // namespace detail

/// Nothing is written unless all of `value` could be encoded. Over XML or JSON that can be read, it keeps the
/// comments, and the layout of what is unchanged.
template <class T>
Result<void> save(const FileName& file, const T& value, const SaveOptions& options = {}) {
    return detail::save_root(file, detail::root_writer(value), options);
}
template <class T>
Result<void> save(ByteSink& sink, const T& value, const SaveOptions& options = {}) {
    return detail::save_root(sink, detail::root_writer(value), options);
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
Result<void> load_into(const FileName& file, T& object, const LoadOptions& options = {}) {
    return detail::load_root(file, {detail::is_own_list<T>, detail::existing_root(object)}, options);
}
template <class T>
Result<void> load_into(ByteSource& source, T& object, const LoadOptions& options = {}) {
    return detail::load_root(source, {detail::is_own_list<T>, detail::existing_root(object)}, options);
}

} // namespace cairn
