#pragma once

#include <cairn/merge.hpp>

// What `diff` and `merge` have in common.
namespace cairn::cli {

enum class EmptyFile : std::uint8_t { is_damaged, is_empty_data };

/// Its errors and notices call the file `title`.
Result<Document> load_side(const std::string& file, const std::string& title, EmptyFile empty_file);

/// The value after its type, which JSON lacks, or "(absent)".
std::string typed_text(const std::optional<Excerpt>& excerpt, Form form);

} // namespace cairn::cli
