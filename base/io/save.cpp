#include <cairn/backend.hpp>
#include <cairn/save.hpp>

#include "core/ignored_options.hpp"
#include "io/lines.hpp"
#include "io/read.hpp"

namespace cairn::detail {
namespace {

/// Notices wait for their lines, which take one more pass over the file. So many wait at most.
constexpr std::size_t most_waiting_notices = 100'000;

Status read_root_from(ByteSource& source, const RootReader& reader, const LoadOptions& options) {
    const Result<Block> block = io::read(source, options);
    if (!block) return block.error();

    std::vector<Notice> notices;
    const auto pass_on = [&](std::span<Error> errors) {
        io::add_lines(source, errors, notices, options.limits);
        for (const Notice& notice : std::exchange(notices, {})) options.notices(notice);
    };
    LoadOptions own = options;
    if (options.notices && Access::is_from_text(Access::as_record(block->view()))) {
        own.notices = [&](const Notice& notice) {
            notices.push_back(notice);
            if (notices.size() == most_waiting_notices) pass_on({});
        };
    }
    const Status decoded = decode_document(block->view(), reader, own);
    std::vector<Error> errors;
    if (!decoded) errors.push_back(decoded.error());
    pass_on(errors);
    return decoded ? decoded : errors.front();
}

} // namespace

Status load_root(const FileName& file, const RootReader& reader, const LoadOptions& options) {
    return io::with_source(file, options, [&](ByteSource& source) { return read_root_from(source, reader, options); });
}

Status load_root(ByteSource& source, const RootReader& reader, const LoadOptions& options) {
    core::note_file_system(options);
    return read_root_from(source, reader, options);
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
