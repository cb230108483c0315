#include "io/save_over.hpp"

#include <cairn/backend.hpp>
#include <cairn/file_system.hpp>

#include "backend/layout/keep_layout.hpp"
#include "backend/text_digest.hpp"
#include "core/error.hpp"
#include "document/nodes.hpp"
#include "io/write.hpp"
#include "platform/files.hpp"

namespace cairn {
namespace {

using edit::LoadedText;
using edit::NodeAccess;

/// Nothing unless the file can be read, and has this form.
std::optional<Document> text_to_replace(const FileName& file, Form form, const SaveOptions& options) {
    if (form == Form::binary || options.backend != nullptr) return std::nullopt;
    const FileInfo info = platform::or_native(options.file_system).info(file).value_or({});
    if (info.kind != FileInfo::Kind::file) return std::nullopt;
    Result<Document> old =
        load_document(file, {.notices = ignore_notices, .limits = options.limits, .file_system = options.file_system});
    return old && old->form == form ? std::optional(std::move(*old)) : std::nullopt;
}

/// Whether the file holds just what a save wrote, line ends and a byte-order mark aside.
bool is_standard(const LoadedText& text, SaveOptions options) {
    backend::DigestSink standard;
    backend::TextDigest own;
    own.add(bytes_of(text.bytes));
    options.notes = nullptr;
    options.notices = ignore_notices;
    options.checksum = text.has_checksum;
    return save(standard, text.source->view, options) && standard.digest == own;
}

Status write_over(const LoadedText& text, View view, const detail::DataLists* data_lists, SaveOptions options,
                  ByteSink& sink) {
    const std::shared_ptr<edit::Source> data = edit::Source::borrow(view, options.limits);
    const XmlNotes* given = options.notes;
    if (given != nullptr) {
        Result<edit::Notes> notes = edit::Notes::from(given->comments, edit::Cell({Type::list, view.bytes()}));
        if (!notes) return notes.error();
        data->notes = std::move(*notes);
    }
    const XmlNotes attributes{.schema_attributes =
                                  given != nullptr ? given->schema_attributes : text.schema_attributes};
    options.notes = &attributes;
    options.checksum = options.checksum || text.has_checksum;
    const layout::Request request{.data = data,
                                  .options = options,
                                  .comments =
                                      given != nullptr ? layout::CommentSource::data : layout::CommentSource::text,
                                  .data_lists = data_lists,
                                  .refreshes_checksum = true};
    return layout::write_in_layout(request, text, nullptr, nullptr, sink);
}

Status write_standard_over(const LoadedText& text, View view, const SaveOptions& options, ByteSink& sink) {
    if (text.bytes.find('\r') == std::string::npos && !text.bytes.starts_with('\xEF')) return save(sink, view, options);
    MemorySink standard;
    return save(standard, view, options).and_then([&] {
        return layout::write_with_line_ends(text_of(standard.bytes), text, options.limits, sink);
    });
}

/// The classic form has other records than the stream, so those are laid over the text.
Status write_classic_over(const LoadedText& text, View view, const detail::DataLists* data_lists,
                          const SaveOptions& options, ByteSink& sink) {
    MemorySink classic;
    if (Status written = save(classic, view, options); !written) return written;
    if (options.notes != nullptr) return sink.write(classic.bytes);
    MemorySource source(classic.bytes);
    return load(source, {.limits = options.limits}).and_then([&](const Block& block) {
        return write_over(text, block.view(), data_lists, options, sink);
    });
}

} // namespace

Status io::save_over(const FileName& file, View view, Form form, const detail::DataLists* data_lists,
                     const SaveOptions& options) {
    SaveOptions own = options;
    own.notices = core::naming_file(options.notices, file.text());
    if (options.backend == nullptr) own.form = form;
    const std::optional<Document> old = text_to_replace(file, form, own);
    const LoadedText* text = old ? NodeAccess::own_text(old->layout).get() : nullptr;
    const auto write = [&](ByteSink& sink) {
        if (text == nullptr) return save(sink, view, own);
        // Such a file has no layout of its own, and must go on being known as a save.
        if (is_standard(*text, own)) return write_standard_over(*text, view, own, sink);
        return own.classic ? write_classic_over(*text, view, data_lists, own, sink)
                           : write_over(*text, view, data_lists, own, sink);
    };
    return replace_file(file, write, options.file_system, source_of(options));
}

} // namespace cairn
