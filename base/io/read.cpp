#include "io/read.hpp"

#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/schema.hpp>

#include "backend/comment_collector.hpp"
#include "backend/salvage.hpp"
#include "core/options.hpp"
#include "core/text.hpp"
#include "io/lines.hpp"

namespace cairn {
namespace {

Result<Block> read_with_backend(ByteSource& source, const LoadOptions& options) {
    if (options.report != nullptr) *options.report = {};
    if (options.notes != nullptr) *options.notes = {};
    backend::PeekingSource peeking(source);
    const Result<Bytes> start = peeking.peek();
    if (!start) return start.error();
    if (options.backend != nullptr && options.backend->recognises(*start))
        return options.backend->read(peeking, options);
    if (options.backend != nullptr && options.backend_only) {
        return Error(ErrorCode::other_format,
                     "wanted the form of the game's own backend, found data that starts with " +
                         core::quoted(text_of(*start).substr(0, 16)) +
                         "; to read the built-in forms too, set backend_only to false");
    }
    if (BinaryBackend().recognises(*start)) return BinaryBackend().read(peeking, options);
    if (JsonBackend().recognises(*start)) return JsonBackend().read(peeking, options);
    return io::may_be_xml(*start) ? XmlBackend().read(peeking, options)
                                  : backend::refuse_unknown_form(peeking, options);
}

Result<Block> with_exact_types(const Block& block, ByteSource& source, const LoadOptions& options) {
    Block typed;
    const Status conformed = io::run_with_lines(source, block.view(), options, [&](const NoticeSink& notices) {
        const ConformOptions own{.notices =
                                     options.unknown_ids == UnknownIds::ignore ? NoticeSink(ignore_notices) : notices,
                                 .limits = options.limits,
                                 .memory = options.memory,
                                 .missing_version = options.missing_version};
        return options.schema->conform(block.view(), own).transform([&](Block result) { typed = std::move(result); });
    });
    if (!conformed) return conformed.error();
    if (options.notes != nullptr) backend::move_stray_comments(options.notes->comments, typed.view());
    return typed;
}

} // namespace

Result<Block> load(const FileName& file, const LoadOptions& options) {
    return io::with_source(file, options, [&](ByteSource& source) { return load(source, options); });
}

Result<Block> load(ByteSource& source, const LoadOptions& options) {
    return core::refuse_struct_options(options).and_then([&] { return io::read(source, options); });
}

bool io::may_be_xml(Bytes start) {
    const std::string text = backend::start_of_text(text_of(start));
    return text.empty() || text.starts_with('<');
}

Result<bool> io::holds_table(backend::PeekingSource& source, const LoadOptions& options) {
    const std::string name = source.name();
    if (options.backend != nullptr || !is_table(name, {})) return false;
    return source.peek().transform([&](Bytes start) { return is_table(name, start); });
}

CsvOptions io::table_options(const LoadOptions& options, const Schema* schema, const Rules* rules) {
    return {.schema = schema,
            .notices = options.notices,
            .limits = options.limits,
            .encoding = options.encoding,
            .rules = rules};
}

Result<Block> io::read(ByteSource& source, const LoadOptions& options) {
    Result<Block> block = read_with_backend(source, options);
    if (!block) return source.name().empty() ? block.error() : block.error().with_file(source.name());
    if (!source.name().empty()) detail::Access::scope(*block).file = source.name();
    return options.schema != nullptr ? with_exact_types(*block, source, options) : std::move(block);
}

} // namespace cairn
