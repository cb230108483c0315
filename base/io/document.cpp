#include <cairn/document.hpp>

#include "core/ignored_options.hpp"
#include "stream/format.hpp"

namespace cairn {
namespace {

template <class Target>
Status save_to(Target& target, const Document& document, SaveOptions options) {
    XmlNotes notes{.schema_attributes = document.schema_attributes};
    if (options.notes != nullptr) core::note_ignored(options.notices, "notes", "a document has its own comments");
    options.notes = &notes;
    if (options.backend == nullptr && !options.form) options.form = document.form;
    if (options.format_version == SaveOptions().format_version) options.format_version = document.format_version;
    options.checksum = options.checksum || document.has_checksum;
    return document.root.to_block(options.limits, &notes).and_then([&](const Block& block) {
        return save(target, block, options);
    });
}

template <class Source>
Result<Document> load_from(Source& source, const LoadOptions& options) {
    XmlNotes notes;
    LoadReport report;
    LoadOptions own = options;
    if (own.notes == nullptr) own.notes = &notes;
    if (own.report == nullptr) own.report = &report;
    const Result<Block> block = load(source, own);
    if (!block) return block.error();
    const bool is_format_1 =
        own.report->form == Form::binary && !own.report->is_packed && stream::is_meant_for_format_1(block->view());
    return Node::from(block->view(), options.limits, own.notes).transform([&](Node root) {
        const bool has_checksum = own.report->form == Form::xml && own.report->checksum != Checksum::absent;
        return Document{std::move(root), own.report->form, has_checksum, own.notes->schema_attributes,
                        is_format_1 ? 1 : 2};
    });
}

} // namespace

Result<Document> load_document(const FileName& file, const LoadOptions& options) { return load_from(file, options); }
Result<Document> load_document(ByteSource& source, const LoadOptions& options) { return load_from(source, options); }

Status save(const FileName& file, const Document& document, const SaveOptions& options) {
    return save_to(file, document, options).transform_error([&](const Error& error) {
        return error.with_file(file.text());
    });
}

Status save(ByteSink& sink, const Document& document, const SaveOptions& options) {
    return save_to(sink, document, options);
}

} // namespace cairn
