#include "io/write.hpp"

#include <cairn/backend.hpp>
#include <cairn/file_system.hpp>
#include <cairn/io.hpp>

#include "core/ignored_options.hpp"
#include "core/text.hpp"
#include "stream/format.hpp"

#include <algorithm>

namespace cairn {
namespace {

Status write(View view, ByteSink& sink, Form by_default, const SaveOptions& options) {
    const Form form = options.form.value_or(by_default);
    const bool is_text = options.backend == nullptr && form != Form::binary;
    if (options.schema != nullptr && (!is_text || form != Form::json))
        core::note_ignored(options.notices, "schema", "only JSON needs one to keep its types");
    if (!is_text && options.notes != nullptr && io::has_conflict_markers(*options.notes)) {
        return Error(ErrorCode::invalid, "only XML and JSON can hold a merge conflict that isn't settled");
    }
    if (options.backend != nullptr) {
        if (options.form) core::note_ignored(options.notices, "form", "`backend` takes its place");
        detail::Buffer storage(options.memory);
        return stream::prepare_for_file(view, options, storage).and_then([&](View prepared) {
            return options.backend->write(prepared, sink, options);
        });
    }
    if (form == Form::json) return JsonBackend().write(view, sink, options);
    if (form == Form::xml) {
        if (options.level != SaveOptions().level) core::note_ignored(options.notices, "level", "XML isn't compressed");
        return XmlBackend().write(view, sink, options);
    }

    if (options.rules != nullptr) core::note_ignored(options.notices, "rules", "only XML has rows");
    Status written = BinaryBackend().write(view, sink, options);
    if (written && options.notes != nullptr)
        io::note_dropped_comments(*options.notes, "a binary file holds none", options.notices);
    return written;
}

} // namespace

bool io::has_conflict_markers(const XmlNotes& notes) {
    return std::ranges::any_of(notes.comments, [](const XmlNotes::PlacedComment& placed) {
        return placed.comment.kind == Comment::Kind::conflict_marker;
    });
}

void io::note_dropped_comments(const XmlNotes& notes, std::string_view reason, const NoticeSink& notices) {
    const std::size_t count = notes.comments.size();
    if (count == 0 || !notices) return;
    const std::string subject = count == 1 ? "1 comment is" : std::to_string(count) + " comments are";
    notices({NoticeCode::comments_dropped, subject + " left behind, as " + std::string(reason)});
}

Form form_for(const FileName& file) { return core::lower(file.text()).ends_with(".xml") ? Form::xml : Form::binary; }

Status save(const FileName& file, View view, const SaveOptions& options) {
    SaveOptions own = options;
    own.notices = core::naming_file(options.notices, file.text());
    return replace_file(
        file, [&](ByteSink& sink) { return write(view, sink, form_for(file), own); }, options.file_system);
}

Status save(ByteSink& sink, View view, const SaveOptions& options) {
    core::note_file_system(options);
    return write(view, sink, Form::binary, options);
}

} // namespace cairn
