#include "io/write.hpp"

#include <cairn/backend.hpp>
#include <cairn/file_system.hpp>
#include <cairn/io.hpp>

#include "backend/comment_collector.hpp"
#include "backend/json/json_parser.hpp"
#include "core/error.hpp"
#include "core/options.hpp"
#include "core/text.hpp"
#include "io/save_over.hpp"
#include "stream/format.hpp"

#include <algorithm>

namespace cairn {
namespace {

Status write(View view, ByteSink& sink, Form form, const SaveOptions& options) {
    const bool is_text = options.backend == nullptr && form != Form::binary;
    if (!is_text && options.notes != nullptr && backend::has_conflict_markers(*options.notes)) {
        return Error(ErrorCode::invalid, "only XML and JSON can hold a merge conflict that isn't settled");
    }
    if (options.backend != nullptr) {
        if (options.form) return core::unusable_option("form", "`backend` takes its place; give only one of them");
        detail::Buffer storage(options.memory);
        return stream::prepare_for_file(view, options.limits, storage).and_then([&](View prepared) {
            return options.backend->write(prepared, sink, options);
        });
    }
    if (form == Form::json) return JsonBackend().write(view, sink, options);
    if (form == Form::xml) return XmlBackend().write(view, sink, options);

    Status written = BinaryBackend().write(view, sink, options);
    if (written && options.notes != nullptr)
        io::note_dropped_comments(*options.notes, "a binary file holds none", options.notices);
    return written;
}

} // namespace

void io::note_dropped_comments(const XmlNotes& notes, std::string_view reason, const NoticeSink& notices) {
    const std::size_t count = notes.comments.size();
    if (count == 0) return;
    const std::string subject = count == 1 ? "1 comment is" : std::to_string(count) + " comments are";
    core::notify(notices, {NoticeCode::comments_dropped, subject + " left behind, as " + std::string(reason)});
}

NoticeSink io::notices_for_structs(NoticeSink notices) {
    return [sink = std::move(notices)](const Notice& notice) {
        if (notice.code != NoticeCode::inexact) core::notify(sink, notice);
    };
}

Form form_for(const FileName& file) {
    const std::string name = core::lower(file.text());
    if (name.ends_with(".json")) return Form::json;
    return name.ends_with(".xml") ? Form::xml : Form::binary;
}

Result<Form> io::form_to_save(const FileName& file, const SaveOptions& options) {
    if (options.form) return *options.form;
    const Form form = form_for(file);
    if (form != Form::json || options.backend != nullptr || backend::can_parse_json()) return form;
    return Error(ErrorCode::invalid, "would be JSON, which this build can't load, as it lacks the feature `json`; "
                                     "use another name, or give the option `form`")
        .with_file(file.text());
}

Status save(const FileName& file, View view, const SaveOptions& options) {
    const Result<Form> form = io::form_to_save(file, options);
    return form ? io::save_over(file, view, *form, nullptr, options) : form.error();
}

Status save(ByteSink& sink, View view, const SaveOptions& options) {
    return write(view, sink, options.form.value_or(Form::binary), options);
}

} // namespace cairn
