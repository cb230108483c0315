#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/detail/buffer.hpp>
#include <cairn/limits.hpp>

#include "backend/encoding.hpp"

namespace cairn::backend {

/// Normalises a file's encoding and line ends before the parser sees it: UTF-16 becomes UTF-8, every line end
/// becomes LF, and a byte-order mark and blank lines at the start go. libxml2's versions disagree on all of these.
class TextInput {
public:
    TextInput(ByteSource& source, const Limits& limits, std::pmr::memory_resource* memory)
        : source_(source), limits_(limits), raw_(memory) {}

    /// The next piece, which lasts until the next call. Empty at the end.
    Result<std::string_view> next();

    /// These are known after the first piece.
    [[nodiscard]] std::size_t skipped_lines() const { return skipped_lines_; }
    [[nodiscard]] Encoding encoding() const { return encoding_; }

private:
    Result<std::span<char>> read_piece();
    std::string_view unify_line_ends(std::span<char> piece);

    ByteSource& source_;
    const Limits& limits_;
    detail::Buffer raw_;
    std::string decoded_;
    std::string unfinished_character_;
    Encoding encoding_;
    std::uint64_t total_ = 0;
    std::size_t skipped_lines_ = 0;
    std::size_t decoded_lines_ = 0;
    bool has_started_ = false;
    bool has_ended_ = false;
    bool follows_return_ = false;
};

} // namespace cairn::backend
