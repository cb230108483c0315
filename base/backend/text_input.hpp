#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/detail/buffer.hpp>
#include <cairn/options.hpp>

#include "backend/encoding.hpp"

#include <optional>

namespace cairn::backend {

/// Gives a parser a file as UTF-8, in which every line end is LF, and without a byte-order mark or blank lines at the
/// start. libxml2's versions disagree on all of these.
class TextInput {
public:
    /// For XML, which states its own encoding. Its UTF-8 is left for the parser to check.
    TextInput(ByteSource& source, const Limits& limits, std::pmr::memory_resource* memory)
        : source_(source), limits_(limits), raw_(memory) {}
    /// For other text.
    TextInput(ByteSource& source, const LoadOptions& options)
        : source_(source), limits_(options.limits), named_encoding_(options.encoding), raw_(options.memory) {}

    /// The next piece, which lasts until the next call. Empty at the end. The text before bad bytes comes before their
    /// error.
    Result<std::string_view> next();

    /// It is known after the first piece.
    [[nodiscard]] std::size_t skipped_lines() const { return skipped_lines_; }

private:
    Result<std::span<char>> read_piece();
    std::string_view unify_line_ends(std::span<char> piece);

    ByteSource& source_;
    const Limits& limits_;
    /// Nothing for XML.
    std::optional<std::string_view> named_encoding_;
    detail::Buffer raw_;
    std::optional<TextDecoder> decoder_;
    std::string decoded_;
    Status decoding_;
    std::uint64_t total_ = 0;
    std::size_t skipped_lines_ = 0;
    bool has_started_ = false;
    bool has_ended_ = false;
    bool follows_return_ = false;
};

} // namespace cairn::backend
