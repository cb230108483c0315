#include <cairn/backend.hpp>
#include <cairn/csv.hpp>

#include "backend/encoding.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace cairn {
namespace {

/// Text may start with the same letter as a frame, but has none of its control characters.
bool starts_as_binary(Bytes start) {
    const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' && !core::is_space(c); };
    const std::string_view bytes = text_of(start).substr(0, 16);
    const bool is_wide_text = bytes.size() > 5 && bytes[1] == '\0' && bytes[5] != bytes[0];
    return BinaryBackend().recognises(start) && std::ranges::any_of(bytes, is_control) && !is_wide_text;
}

/// A header may start with a bracket too, as in `[0],[1]`.
bool starts_as_json_array(std::string_view text) {
    if (!text.starts_with('[')) return false;
    const std::size_t end = text.find_first_of("],\"{[\r\n", 1);
    return end == std::string_view::npos || text[end] != ']' || core::trim(text.substr(end + 1)).empty();
}

} // namespace

bool is_table(std::string_view name, Bytes start) {
    const std::string lower = core::lower(name);
    if ((!lower.ends_with(".csv") && !lower.ends_with(".tsv")) || starts_as_binary(start)) return false;
    const std::string text = backend::start_of_text(text_of(start));
    constexpr std::array<std::string_view, 5> openings{"<?", "<!", "<Data", "{", "/*"};
    return std::ranges::none_of(openings, [&](std::string_view opening) { return text.starts_with(opening); }) &&
           !starts_as_json_array(text);
}

} // namespace cairn
