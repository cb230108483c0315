#pragma once

#include <cairn/byte_stream.hpp>

#include "backend/encoding.hpp"
#include "backend/layout/syntax.hpp"

namespace cairn::layout {

/// A loaded text as UTF-8, and the way back. It borrows the text.
class DecodedText {
public:
    static Result<DecodedText> of(const edit::LoadedText& loaded);

    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::unique_ptr<Syntax> syntax() const;

    /// Writes a new text in the file's encoding, with an escape for each character that this lacks. Where no escape
    /// can stand, as in a comment, the file becomes UTF-8 with a byte-order mark.
    Status write(std::string_view changed, const Limits& limits, ByteSink& sink) const;

private:
    explicit DecodedText(const edit::LoadedText& loaded);

    [[nodiscard]] std::optional<std::string> with_escapes(std::string_view changed) const;
    [[nodiscard]] Result<std::string> in_code_page(std::string_view changed) const;
    [[nodiscard]] std::string in_utf8(std::string_view changed) const;

    const edit::LoadedText* loaded_;
    backend::Encoding encoding_;
    std::string converted_;
};

} // namespace cairn::layout
