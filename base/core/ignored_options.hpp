#pragma once

#include <cairn/options.hpp>

// Notices for options that were given to a call where they have no effect.
namespace cairn::core {

void note_ignored(const NoticeSink& notices, std::string_view option, std::string_view reason);

/// For calls that neither use a backend nor choose a form.
void note_backend_options(const SaveOptions& options, std::string_view reason);
void note_backend_options(const LoadOptions& options, std::string_view reason);

/// For calls that write a bare stream or frame: the backend's options, the level and the file system.
void note_uncompressed_options(const SaveOptions& options, std::string_view reason);

/// For calls that read no structs.
void note_struct_options(const LoadOptions& options);

/// For calls that are given a `ByteSink` or a `ByteSource`.
template <class Options>
void note_file_system(const Options& options) {
    if (options.file_system != nullptr) note_ignored(options.notices, "file_system", "this call opens no file with it");
}

/// A sink that gives `file` to the notices about data that name none, and passes them on. It borrows `sink`.
NoticeSink naming_file(const NoticeSink& sink, std::string file);

} // namespace cairn::core
