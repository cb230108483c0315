#include <cairn/document.hpp>

#include "core/options.hpp"
#include "io/write.hpp"

namespace cairn {
namespace {

template <class Target>
Status save_to(Target& target, const BlockDocument& document, SaveOptions options) {
    if (options.notes != nullptr)
        return core::unusable_option("notes", "a document has its own comments; add them there");
    options.notes = &document.notes;
    if (options.backend == nullptr && !options.form) options.form = document.form;
    const bool is_json = options.backend == nullptr && options.form == Form::json;
    options.checksum = options.checksum || (document.has_checksum && !is_json);
    // With conflict markers it is no standard JSON anyway.
    if (is_json && document.form != Form::json && !io::has_conflict_markers(document.notes)) {
        io::note_dropped_comments(document.notes, "standard JSON holds none", options.notices);
        options.notes = nullptr;
    }
    return save(target, document.block, options);
}

template <class Source>
Result<BlockDocument> load_from(Source& source, const LoadOptions& options) {
    BlockDocument document;
    LoadReport report;
    LoadOptions own = options;
    own.notes = &document.notes;
    if (own.report == nullptr) own.report = &report;
    Result<Block> block = load(source, own);
    if (options.notes != nullptr) *options.notes = document.notes;
    if (!block) return block.error();
    document.block = std::move(*block);
    document.form = own.report->form;
    document.has_checksum = document.form == Form::xml && own.report->checksum != Checksum::absent;
    return document;
}

Result<Document> with_tree(const Result<BlockDocument>& loaded, const Limits& limits) {
    if (!loaded) return loaded.error();
    return Node::from(loaded->block.view(), limits, &loaded->notes).transform([&](Node root) {
        return Document{std::move(root), loaded->form, loaded->has_checksum, loaded->notes.schema_attributes};
    });
}

Result<BlockDocument> with_block(const Document& document, const Limits& limits) {
    XmlNotes notes{.schema_attributes = document.schema_attributes};
    return document.root.to_block(limits, &notes).transform([&](Block block) {
        return BlockDocument{std::move(block), std::move(notes), document.form, document.has_checksum};
    });
}

} // namespace

Result<BlockDocument> load_block_document(const FileName& file, const LoadOptions& options) {
    return load_from(file, options);
}

Result<BlockDocument> load_block_document(ByteSource& source, const LoadOptions& options) {
    return load_from(source, options);
}

Result<Document> load_document(const FileName& file, const LoadOptions& options) {
    return with_tree(load_from(file, options), options.limits);
}

Result<Document> load_document(ByteSource& source, const LoadOptions& options) {
    return with_tree(load_from(source, options), options.limits);
}

Status save(const FileName& file, const BlockDocument& document, const SaveOptions& options) {
    return save_to(file, document, options).transform_error([&](const Error& error) {
        return error.with_file(file.text());
    });
}

Status save(ByteSink& sink, const BlockDocument& document, const SaveOptions& options) {
    return save_to(sink, document, options);
}

Status save(const FileName& file, const Document& document, const SaveOptions& options) {
    const Result<BlockDocument> stored = with_block(document, options.limits);
    return stored ? save(file, *stored, options) : stored.error().with_file(file.text());
}

Status save(ByteSink& sink, const Document& document, const SaveOptions& options) {
    return with_block(document, options.limits).and_then([&](const BlockDocument& stored) {
        return save(sink, stored, options);
    });
}

} // namespace cairn
