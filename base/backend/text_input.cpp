#include "backend/text_input.hpp"

#include "core/byte_stream.hpp"
#include "core/text.hpp"
#include "stream/extent.hpp"

#include <algorithm>

namespace cairn::backend {

Result<std::string_view> TextInput::next() {
    while (!has_ended_) {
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
    return std::string_view();
}

Result<std::span<char>> TextInput::read_piece() {
    constexpr std::size_t piece_size = std::size_t{64} << 10;
    raw_.truncate(0);
    if (const Status read = core::read_up_to(source_, raw_, piece_size); !read) return read.error();
    has_ended_ = raw_.size() < piece_size;

    std::span<char> piece(reinterpret_cast<char*>(raw_.data()), raw_.size());
    if (total_ == 0) {
        const Result<Encoding> encoding = detect_encoding(text_of(raw_.bytes()));
        if (!encoding) return encoding.error();
        encoding_ = *encoding;
        piece = piece.subspan(encoding_.mark_size);
    }
    total_ += raw_.size();
    if (total_ > limits_.expanded_bytes) return stream::too_expanded(limits_);
    if (encoding_.units == Encoding::Units::bytes) return piece;

    const std::string units = unfinished_character_ + std::string(piece.begin(), piece.end());
    std::string_view rest = units;
    decoded_.clear();
    const bool is_sound = decode_utf16(rest, encoding_.units, decoded_);
    decoded_lines_ += static_cast<std::size_t>(std::ranges::count(decoded_, '\n'));
    if (!is_sound || (has_ended_ && !rest.empty())) {
        return Error(ErrorCode::damaged, "holds bytes that aren't in its encoding, UTF-16")
            .with_line(decoded_lines_ + 1);
    }
    unfinished_character_ = rest;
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
