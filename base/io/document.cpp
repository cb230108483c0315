#include <cairn/backend.hpp>
#include <cairn/document.hpp>

#include "backend/comment_collector.hpp"
#include "backend/layout/keep_layout.hpp"
#include "core/error.hpp"
#include "core/options.hpp"
#include "document/node_writer.hpp"
#include "io/read.hpp"
#include "io/write.hpp"
#include "stream/extent.hpp"

namespace cairn {
namespace {

using edit::LoadedText;
using edit::NodeAccess;

/// Keeps what is read from a source the first time through, unless that is binary.
class Recorder final : public ByteSource {
public:
    Recorder(ByteSource& source, const Limits& limits) : source_(source), limits_(limits) {}

    Result<std::size_t> read(std::span<std::byte> into) override {
        constexpr std::size_t telling_size = 64;
        Result<std::size_t> count = source_.read(into);
        if (!count || !is_recording_) return count;
        const bool was_short = bytes.size() < telling_size;
        bytes += text_of(into.first(*count));
        if (was_short && bytes.size() >= telling_size) is_recording_ = !BinaryBackend().recognises(bytes_of(bytes));
        if (is_recording_ && bytes.size() > limits_.memory_bytes) return stream::too_much_memory(limits_);
        return count;
    }
    bool rewind() override {
        is_recording_ = false;
        return source_.rewind();
    }
    [[nodiscard]] std::string name() const override { return source_.name(); }

    std::string bytes;

private:
    ByteSource& source_;
    const Limits& limits_;
    bool is_recording_ = true;
};

std::shared_ptr<const edit::Source> source_under(const Node& root) {
    return edit::origin_of(root)->source().shared_from_this();
}

/// The records as the text spells them, where a schema has made others of them.
Result<std::shared_ptr<const edit::Source>> plain_records(std::string_view bytes, const LoadOptions& options) {
    MemorySource source(bytes_of(bytes));
    return load_document(source, {.notices = ignore_notices, .limits = options.limits, .encoding = options.encoding})
        .transform([](const Document& plain) { return source_under(plain.root); });
}

/// Whether the schema's types are all that the text's records get from it, so that the text stands for the typed ones.
bool only_gives_types(Form form, const LoadOptions& options) {
    return form == Form::json && options.missing_version != MissingVersion::current;
}

Status write_document(const Document& document, ByteSink& sink, SaveOptions options) {
    if (options.notes != nullptr)
        return core::unusable_option("notes", "a document has its own comments; add them there");
    const Result<std::shared_ptr<const edit::Source>> data = edit::source_of(document, options.limits);
    if (!data) return data.error();
    if (options.backend == nullptr && !options.form) options.form = document.form;
    const bool is_json = options.backend == nullptr && options.form == Form::json;
    const bool asks_for_checksum = options.checksum;
    options.checksum = asks_for_checksum || (document.has_checksum && !is_json);
    XmlNotes notes{.schema_attributes = document.schema_attributes};
    options.notes = &notes;

    const LoadedText* text = NodeAccess::own_text(document.layout).get();
    if (text != nullptr && options.backend == nullptr && options.form == text->form && !options.classic) {
        if (options.schema == nullptr && text->schema) options.schema = &*text->schema;
        const bool has_both = document.layout.keeps_comments && !NodeAccess::their_text(document.layout);
        const layout::Request request{.data = *data,
                                      .options = options,
                                      .root = &document.root,
                                      .comments = has_both ? layout::CommentSource::both : layout::CommentSource::data,
                                      .refreshes_checksum = asks_for_checksum};
        return layout::write_in_layout(request, *text, NodeAccess::their_text(document.layout).get(),
                                       NodeAccess::base_text(document.layout).get(), sink);
    }
    notes.comments = (*data)->notes.placed();
    // With conflict markers it is no standard JSON anyway.
    if (is_json && document.form != Form::json && !backend::has_conflict_markers(notes)) {
        io::note_dropped_comments(notes, "standard JSON holds none", options.notices);
        options.notes = nullptr;
    }
    return save(sink, (*data)->view, options);
}

} // namespace

Result<Document> load_document(ByteSource& source, const LoadOptions& options) {
    XmlNotes notes;
    LoadReport report;
    LoadOptions own = options;
    own.notes = &notes;
    if (own.report == nullptr) own.report = &report;
    Recorder recorder(source, options.limits);
    Result<Block> block = load(recorder, own);
    if (options.notes != nullptr) *options.notes = notes;
    Result<Node> root =
        std::move(block).and_then([&](Block loaded) { return Node::from(std::move(loaded), options.limits, &notes); });
    if (!root) return root.error();

    const Form form = own.report->form;
    Result<std::shared_ptr<const edit::Source>> records = source_under(*root);
    Document document{edit::top_of(std::move(*root), form), form,
                      form == Form::xml && own.report->checksum != Checksum::absent, notes.schema_attributes};
    if (form == Form::binary || options.backend != nullptr) return document;
    (*records)->budget->used += recorder.bytes.size();
    if (const Status fits = (*records)->budget->check(); !fits) return fits.error().with_file(source.name());
    if (options.schema != nullptr && !only_gives_types(form, options)) records = plain_records(recorder.bytes, options);
    if (!records) return records.error();
    const bool keeps_schema = options.schema != nullptr && form == Form::json;
    NodeAccess::own_text(document.layout) =
        std::make_shared<LoadedText>(LoadedText{std::move(recorder.bytes), form, options.encoding, std::move(*records),
                                                keeps_schema ? std::optional(*options.schema) : std::nullopt,
                                                document.has_checksum, document.schema_attributes});
    return document;
}

Result<Document> load_document(const FileName& file, const LoadOptions& options) {
    return io::with_source(file, options, [&](ByteSource& source) { return load_document(source, options); });
}

Status save(const FileName& file, const Document& document, const SaveOptions& options) {
    SaveOptions own = options;
    own.notices = core::naming_file(options.notices, file.text());
    return replace_file(
               file, [&](ByteSink& sink) { return write_document(document, sink, own); }, options.file_system,
               io::source_of(options))
        .transform_error([&](const Error& error) { return error.with_file(file.text()); });
}

Status save(ByteSink& sink, const Document& document, const SaveOptions& options) {
    return write_document(document, sink, options);
}

} // namespace cairn
