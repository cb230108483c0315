#include <cairn/backend.hpp>
#include <cairn/save.hpp>

#include "core/ignored_options.hpp"
#include "io/read.hpp"

namespace cairn::detail {
namespace {

Status read_and(ByteSource& source, const LoadOptions& options, const std::function<Status(View)>& use) {
    const Result<Block> block = io::read(source, options);
    if (!block) return block.error();
    return use(block->view()).transform_error([&](const Error& error) {
        return error.line() == 0 && source.rewind()
                   ? error.with_line(XmlBackend::line_of(source, error.path(), options.limits))
                   : error;
    });
}

} // namespace

Status load_and(const FileName& file, const LoadOptions& options, const std::function<Status(View)>& use) {
    return io::with_source(file, options, [&](ByteSource& source) { return read_and(source, options, use); });
}

Status load_and(ByteSource& source, const LoadOptions& options, const std::function<Status(View)>& use) {
    core::note_file_system(options);
    return read_and(source, options, use);
}

Status save_encoded(const FileName& file, const Result<Block>& block, const SaveOptions& options) {
    return block ? save(file, block->view(), options) : block.error().with_file(file.text());
}

Status save_encoded(ByteSink& sink, const Result<Block>& block, const SaveOptions& options) {
    return block ? save(sink, block->view(), options) : block.error();
}

} // namespace cairn::detail
