#pragma once

#include <cairn/document.hpp>

namespace cairn::io {

/// Whose records are saved over a file.
enum class Saved : std::uint8_t { stream, structs };

/// Replaces the file. If it is text of this form that can be read, it keeps its layout and its comments.
Status save_over(const FileName& file, View view, Form form, Saved saved, const SaveOptions& options);

} // namespace cairn::io
