#include <cairn/document.hpp>

#include "platform/files.hpp"

namespace cairn {
namespace {

template <class Target>
Status save_to(Target& target, const Document& document, SaveOptions options) {
    XmlNotes notes{.schema_attributes = document.schema_attributes};
    options.notes = &notes;
    options.form = options.form.value_or(document.form);
    options.checksum = options.checksum || document.has_checksum;
    return document.root.to_block(options.limits, &notes).and_then([&](const Block& block) {
        return save(target, block, options);
    });
}

} // namespace

Result<Document> load_document(const FileName& file, const LoadOptions& options) {
    return platform::or_native(options.file_system).open(file).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return load_document(*source, options);
    });
}

Result<Document> load_document(ByteSource& source, const LoadOptions& options) {
    XmlNotes notes;
    LoadReport report;
    LoadOptions own = options;
    if (own.notes == nullptr) own.notes = &notes;
    if (own.report == nullptr) own.report = &report;
    return load(source, own)
        .and_then([&](const Block& block) { return Node::from(block.view(), options.limits, own.notes); })
        .transform([&](Node root) {
            const bool has_checksum = own.report->form == Form::xml && own.report->checksum != Checksum::absent;
            return Document{std::move(root), own.report->form, has_checksum, own.notes->schema_attributes};
        });
}

Status save(const FileName& file, const Document& document, const SaveOptions& options) {
    return save_to(file, document, options).transform_error([&](const Error& error) {
        return error.with_file(file.text());
    });
}

Status save(ByteSink& sink, const Document& document, const SaveOptions& options) {
    return save_to(sink, document, options);
}

} // namespace cairn
