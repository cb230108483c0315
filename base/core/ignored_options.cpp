#include "core/ignored_options.hpp"

namespace cairn {
namespace core {

void note_ignored(const NoticeSink& notices, std::string_view option, std::string_view reason) {
    if (!notices) return;
    notices({NoticeCode::ignored_option,
             "the option `" + std::string(option) + "` has no effect, as " + std::string(reason)});
}

void note_backend_options(const SaveOptions& options, std::string_view reason) {
    if (options.form) note_ignored(options.notices, "form", reason);
    if (options.backend != nullptr) note_ignored(options.notices, "backend", reason);
    if (options.classic) note_ignored(options.notices, "classic", reason);
    if (options.checksum) note_ignored(options.notices, "checksum", reason);
    if (options.notes != nullptr) note_ignored(options.notices, "notes", reason);
    if (options.rules != nullptr) note_ignored(options.notices, "rules", reason);
    if (options.schema != nullptr) note_ignored(options.notices, "schema", reason);
}

void note_backend_options(const LoadOptions& options, std::string_view reason) {
    if (options.backend != nullptr) note_ignored(options.notices, "backend", reason);
    if (options.backend_only) note_ignored(options.notices, "backend_only", reason);
    if (options.strict) note_ignored(options.notices, "strict", reason);
    if (options.notes != nullptr) note_ignored(options.notices, "notes", reason);
    if (options.schema != nullptr) note_ignored(options.notices, "schema", reason);
}

void note_uncompressed_options(const SaveOptions& options, std::string_view reason) {
    note_backend_options(options, reason);
    if (options.level != detail::default_save_options().level) note_ignored(options.notices, "level", reason);
    note_file_system(options);
}

void note_struct_options(const LoadOptions& options) {
    constexpr std::string_view reason = "this call reads no structs; give it to load<T> or decode";
    if (options.unknown_names != UnknownNames::fail) note_ignored(options.notices, "unknown_names", reason);
    if (options.missing_version != MissingVersion::oldest) note_ignored(options.notices, "missing_version", reason);
    if (options.unknown_ids != UnknownIds::ignore) note_ignored(options.notices, "unknown_ids", reason);
}

NoticeSink naming_file(const NoticeSink& sink, std::string file) {
    if (!sink) return {};
    return [&sink, name = std::move(file)](Notice notice) {
        if (notice.file.empty() && notice.code != NoticeCode::ignored_option) notice.file = name;
        sink(notice);
    };
}

} // namespace core

void detail::note_file_options(const SaveOptions& options) {
    core::note_uncompressed_options(options, "this call only encodes; give it to save");
}

void detail::note_file_options(const LoadOptions& options) {
    core::note_backend_options(options, "this call only decodes; give it to load");
    core::note_file_system(options);
}

} // namespace cairn
