#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/io.hpp>
#include <cairn/schema.hpp>

#include "backend/comments.hpp"
#include "backend/peeking_source.hpp"
#include "backend/salvage.hpp"
#include "core/ignored_options.hpp"
#include "core/text.hpp"
#include "io/lines.hpp"
#include "io/read.hpp"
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

Result<Block> read_with_backend(ByteSource& source, const LoadOptions& options) {
    if (options.backend_only && options.backend == nullptr) {
        return Error(ErrorCode::invalid, "the option `backend_only` needs a `backend`");
    }
    if (options.report != nullptr) *options.report = {};
    if (options.notes != nullptr) *options.notes = {};
    backend::PeekingSource peeking(source);
    const Result<Bytes> start = peeking.peek();
    if (!start) return start.error();
    if (options.backend != nullptr && options.backend->recognises(*start))
        return options.backend->read(peeking, options);
    if (options.backend_only) {
        return Error(ErrorCode::wrong_type, "wanted the form of the game's own backend, found data that starts with " +
                                                core::quoted(text_of(*start).substr(0, 16)));
    }
    if (BinaryBackend().recognises(*start)) return BinaryBackend().read(peeking, options);
    if (JsonBackend().recognises(*start)) return JsonBackend().read(peeking, options);
    Result<Block> block = XmlBackend().read(peeking, options);
    if (!block && !io::may_be_xml(*start)) return backend::suggesting_salvage(block.error());
    return block;
}

Result<Block> with_exact_types(const Block& block, ByteSource& source, const LoadOptions& options) {
    std::vector<Notice> notices;
    ConformOptions own{.limits = options.limits, .memory = options.memory};
    if (options.notices) own.notices = [&](const Notice& notice) { notices.push_back(notice); };
    Result<Block> typed = options.schema->conform(block.view(), own);
    std::vector<Error> errors;
    if (!typed) errors.push_back(typed.error());
    io::add_lines(source, errors, notices, options.limits);
    for (const Notice& notice : notices) options.notices(notice);
    if (!typed) return errors.front();
    if (options.notes != nullptr) backend::move_stray_comments(options.notes->comments, typed->view());
    return typed;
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

Result<Block> load(const FileName& file, const LoadOptions& options) {
    core::note_struct_options(options);
    return io::with_source(file, options, [&](ByteSource& source) { return io::read(source, options); });
}

Result<Block> load(ByteSource& source, const LoadOptions& options) {
    core::note_struct_options(options);
    core::note_file_system(options);
    return io::read(source, options);
}

bool io::may_be_xml(Bytes start) {
    using namespace std::literals;
    std::string_view text = text_of(start);
    if (text.starts_with("\0\0"sv)) return false;
    for (const std::string_view byte_order_mark : {"\xEF\xBB\xBF"sv, "\xFE\xFF"sv, "\xFF\xFE"sv}) {
        if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    }
    // In UTF-16, each of these characters has a NUL.
    const std::size_t first = text.find_first_not_of(" \t\r\n\0"sv);
    return first == std::string_view::npos || text[first] == '<';
}

Result<Block> io::read(ByteSource& source, const LoadOptions& options) {
    Result<Block> block = read_with_backend(source, options);
    if (!block) return source.name().empty() ? block.error() : block.error().with_file(source.name());
    if (!source.name().empty()) detail::Access::scope(*block).file = source.name();
    return options.schema != nullptr ? with_exact_types(*block, source, options) : std::move(block);
}

} // namespace cairn
