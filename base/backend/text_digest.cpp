#include "backend/text_digest.hpp"

#include "stream/deflate/deflate.hpp"

namespace cairn::backend {

void TextDigest::add(Bytes piece) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::string_view rest = text_of(piece);
    while (size_ == 0 && mark_bytes_ < mark.size() && rest.starts_with(mark[mark_bytes_])) {
        rest.remove_prefix(1);
        ++mark_bytes_;
    }
    while (!rest.empty()) {
        const std::string_view run = rest.substr(0, rest.find('\r'));
        if (!run.empty()) crc_ = stream::crc32_of(bytes_of(run), crc_);
        size_ += run.size();
        rest.remove_prefix(std::min(run.size() + 1, rest.size()));
    }
}

Result<std::size_t> DigestSource::read(std::span<std::byte> into) {
    Result<std::size_t> count = source_.read(into);
    if (count) digest.add(into.first(*count));
    return count;
}

Status DigestSink::write(Bytes bytes) {
    digest.add(bytes);
    return {};
}

} // namespace cairn::backend
