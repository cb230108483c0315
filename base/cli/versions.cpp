#include "cli/versions.hpp"

#include <cairn/file_system.hpp>

#include "cli/streams.hpp"

namespace cairn::cli {

Result<Document> load_side(const std::string& file, const std::string& title, EmptyFile empty_file) {
    const FileInfo info = native_file_system().info(file).value_or({});
    const bool is_empty = (info.kind == FileInfo::Kind::file && info.size == 0) || file == null_device;
    if (is_empty && empty_file == EmptyFile::is_empty_data) return Document();
    const auto tell_with_title = [&](Notice notice) {
        notice.file = title;
        tell(notice);
    };
    return load_input_document(file, {.notices = tell_with_title}).transform_error([&](const Error& error) {
        return error.with_file(title);
    });
}

std::string typed_text(const std::optional<Excerpt>& excerpt, Form form) {
    if (!excerpt) return "(absent)";
    return excerpt->type == Type::null || form == Form::json
               ? excerpt->text
               : std::string(type_name(excerpt->type)) + ' ' + excerpt->text;
}

} // namespace cairn::cli
