#include "slots/versions/manifest.hpp"

#include "content/data_name.hpp"
#include "core/byte_stream.hpp"

#include <algorithm>

namespace cairn::detail::slots {

NameHash hash_of_name(std::string_view name) {
    const std::uint64_t whole = core::hash(name);
    return static_cast<NameHash>(whole ^ (whole >> 32));
}

bool Manifest::knew(const VersionName& other) const {
    return std::ranges::find(known, hash_of_name(other.text)) != known.end();
}

Result<bool> has_content_of(const ListedFile& file, ByteSource& source, ByteSink* copy) {
    ListedFile found;
    ChecksumSink sink(found, copy);
    return core::copy_all(source, sink).transform([&] { return found.size == file.size && found.fnv1a == file.fnv1a; });
}

Status write_manifest(const Manifest& manifest, ByteSink& sink, const SlotOptions& options) {
    return save(sink, manifest, {.threads = 1, .limits = options.limits});
}

Result<Manifest> read_manifest(ByteSource& source, const Limits& limits) {
    Result<Manifest> manifest = load<Manifest>(source, {.threads = 1, .notices = ignore_notices, .limits = limits});
    if (!manifest) return as_damage(manifest.error());
    for (const ListedFile& listed : manifest->files) {
        if (const auto parts = content::split_data_name(listed.name); !parts) {
            return Error(ErrorCode::damaged,
                         "the slot is damaged: this file lists a bad name; " + parts.error().cause())
                .with_file(source.name());
        }
    }
    return manifest;
}

Error as_damage(const Error& error) {
    const ErrorCode code = error.code();
    const bool is_other_data = code == ErrorCode::wrong_type || code == ErrorCode::out_of_range ||
                               code == ErrorCode::unknown_name || code == ErrorCode::invalid ||
                               code == ErrorCode::incomplete || code == ErrorCode::ambiguous ||
                               code == ErrorCode::other_format;
    if (!is_other_data) return error;
    return Error(ErrorCode::damaged, error.cause()).with_file(error.file()).with_path(error.path());
}

} // namespace cairn::detail::slots
