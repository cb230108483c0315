#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/io.hpp>
#include <cairn/xml_notes.hpp>

#include "backend/peeking_source.hpp"
#include "backend/salvage.hpp"
#include "core/ignored_options.hpp"
#include "core/text.hpp"
#include "io/read.hpp"
#include "stream/format.hpp"

#include <algorithm>

namespace cairn {
namespace {

Status write(View view, ByteSink& sink, Form by_default, const FileName& file, const SaveOptions& options) {
    const auto is_marker = [](const XmlNotes::PlacedComment& placed) {
        return placed.comment.kind == Comment::Kind::conflict_marker;
    };
    const bool is_xml = options.backend == nullptr && options.form.value_or(by_default) == Form::xml;
    if (!is_xml && options.notes != nullptr && std::ranges::any_of(options.notes->comments, is_marker)) {
        return Error(ErrorCode::invalid, "only XML can hold a merge conflict that isn't settled");
    }
    if (options.backend != nullptr) {
        if (options.form) core::note_ignored(options.notices, "form", "`backend` takes its place");
        detail::Buffer storage(options.memory);
        return stream::prepare_for_file(view, options, storage).and_then([&](View prepared) {
            return options.backend->write(prepared, sink, options);
        });
    }
    if (is_xml) {
        if (options.level != SaveOptions().level) core::note_ignored(options.notices, "level", "XML isn't compressed");
        return XmlBackend().write(view, sink, options);
    }

    if (options.rules != nullptr) core::note_ignored(options.notices, "rules", "only XML has rows");
    Status written = BinaryBackend().write(view, sink, options);
    const std::size_t comments = options.notes != nullptr ? options.notes->comments.size() : 0;
    if (written && comments != 0 && options.notices) {
        const std::string subject = comments == 1 ? "1 comment is" : std::to_string(comments) + " comments are";
        options.notices(
            {NoticeCode::comments_dropped, subject + " left behind, as only XML holds comments", file.text()});
    }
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
    Result<Block> block = XmlBackend().read(peeking, options);
    if (!block && !io::may_be_xml(*start)) return backend::suggesting_salvage(block.error());
    return block;
}

} // namespace

Form form_for(const FileName& file) { return core::lower(file.text()).ends_with(".xml") ? Form::xml : Form::binary; }

Status save(const FileName& file, View view, const SaveOptions& options) {
    SaveOptions own = options;
    own.notices = core::naming_file(options.notices, file.text());
    return replace_file(
        file, [&](ByteSink& sink) { return write(view, sink, form_for(file), file, own); }, options.file_system);
}

Status save(ByteSink& sink, View view, const SaveOptions& options) {
    core::note_file_system(options);
    return write(view, sink, Form::binary, {}, options);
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
    return block;
}

} // namespace cairn
