#include "backend/text_input.hpp"

#include "core/byte_stream.hpp"
#include "core/text.hpp"
#include "stream/extent.hpp"

namespace cairn::backend {

Result<std::string_view> TextInput::next() {
    while (!has_ended_ && decoding_) {
        const Result<std::span<char>> piece = read_piece();
        if (!piece) return piece.error();
        std::string_view text = unify_line_ends(*piece);
        for (; !has_started_ && !text.empty() && core::is_space(text.front()); text.remove_prefix(1)) {
            if (text.front() == '\n') ++skipped_lines_;
        }
        if (text.empty()) continue;
        has_started_ = true;
        return text;
    }
    return decoding_.transform([] { return std::string_view(); });
}

Result<std::span<char>> TextInput::read_piece() {
    constexpr std::size_t piece_size = std::size_t{64} << 10;
    raw_.truncate(0);
    if (const Status read = core::read_up_to(source_, raw_, piece_size); !read) return read.error();
    has_ended_ = raw_.size() < piece_size;

    std::span<char> piece(reinterpret_cast<char*>(raw_.data()), raw_.size());
    if (total_ == 0) {
        const std::string_view start = text_of(raw_.bytes());
        const Encoding encoding =
            named_encoding_ ? Encoding::of_text(start, *named_encoding_) : Encoding::of_xml(start);
        piece = piece.subspan(encoding.mark_size);
        if (named_encoding_ || !encoding.is_utf8()) decoder_.emplace(encoding);
    }
    total_ += raw_.size();
    if (total_ > limits_.expanded_bytes) return stream::too_expanded(limits_);
    if (!decoder_) return piece;
    decoded_.clear();
    decoding_ = decoder_->decode({piece.data(), piece.size()}, has_ended_, decoded_);
    return std::span<char>(decoded_);
}

std::string_view TextInput::unify_line_ends(std::span<char> piece) {
    const std::string_view text(piece.data(), piece.size());
    if (!follows_return_ && text.find('\r') == std::string_view::npos) return text;
    std::size_t size = 0;
    for (const char c : piece) {
        const bool ends_crlf = c == '\n' && follows_return_;
        follows_return_ = c == '\r';
        if (ends_crlf) continue;
        piece[size] = follows_return_ ? '\n' : c;
        ++size;
    }
    return text.substr(0, size);
}

} // namespace cairn::backend
