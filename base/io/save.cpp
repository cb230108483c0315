#include <cairn/backend.hpp>
#include <cairn/save.hpp>

#include "io/lines.hpp"
#include "io/read.hpp"

namespace cairn::detail {

Status load_root(ByteSource& source, const RootReader& reader, const LoadOptions& options) {
    const Result<Block> block = io::read(source, options);
    if (!block) return block.error();

    return io::run_with_lines(source, block->view(), options, [&](const NoticeSink& notices) {
        LoadOptions own = options;
        own.notices = notices;
        return decode_document(block->view(), reader, own);
    });
}

Status load_root(const FileName& file, const RootReader& reader, const LoadOptions& options) {
    return io::with_source(file, options, [&](ByteSource& source) { return load_root(source, reader, options); });
}

Status save_root(const FileName& file, RootWriter write, const SaveOptions& options) {
    const Result<Block> block = encode_document(write, options);
    return block ? save(file, block->view(), options) : block.error().with_file(file.text());
}

Status save_root(ByteSink& sink, RootWriter write, const SaveOptions& options) {
    const Result<Block> block = encode_document(write, options);
    return block ? save(sink, block->view(), options) : block.error();
}

} // namespace cairn::detail
