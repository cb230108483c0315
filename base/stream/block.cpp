#include <cairn/detail/access.hpp>

#include "stream/classic.hpp"
#include "stream/text_origin.hpp"
#include "stream/validate.hpp"

namespace cairn {

Block::Block(View view) {
    storage_.reserve(view.bytes().size());
    storage_.append(view.bytes());
    stream_ = storage_.bytes();
    const Record source = detail::Access::as_record(view);
    if (detail::Access::is_from_text(source)) scope_ = std::make_unique<detail::Scope>(stream::origin_of(source));
}

Block::Block(const Block& other) : Block(detail::Access::view(other.view().bytes())) {
    if (other.scope_) scope_ = std::make_unique<detail::Scope>(*other.scope_);
}

Block::Block(Block&& other) noexcept
    : storage_(std::move(other.storage_)), stream_(std::exchange(other.stream_, {})), scope_(std::move(other.scope_)) {}

Block& Block::operator=(Block other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(stream_, other.stream_);
    std::swap(scope_, other.scope_);
    return *this;
}

Block::~Block() = default;

View Block::view() const& { return stream_.empty() ? View() : detail::Access::view(stream_, scope_.get()); }

Result<Block> Block::from_bytes(Bytes stream, const LoadOptions& options) {
    if (stream.size() > stream::largest_stream(options.limits)) return stream::too_large(options.limits);
    detail::Buffer copy(options.memory);
    copy.reserve(stream.size());
    copy.append(stream);
    const Bytes copied = copy.bytes();
    return stream::adopt(std::move(copy), copied, options);
}

Result<Block> stream::adopt(detail::Buffer storage, Bytes stream, const LoadOptions& options) {
    const Result<Dialect> dialect = validate(stream, options.limits);
    if (!dialect) return dialect.error();
    if (*dialect == Dialect::classic) return from_classic(stream, options);
    return detail::Access::block(std::move(storage), stream);
}

} // namespace cairn
