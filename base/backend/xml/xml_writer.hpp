#pragma once

#include <cairn/view.hpp>
#include <cairn/xml_notes.hpp>

#include "backend/text_digest.hpp"

namespace cairn::backend {

/// A listed array that is laid out in rows of its own length, as a grid is.
struct GridLayout {
    /// How many listed arrays come before it in the file.
    std::size_t array = 0;
    std::size_t width = 0;
};

inline constexpr std::size_t listed_values_a_line = 16;

/// What a file shows of the options that it may have been saved with.
struct XmlTraits {
    TextDigest text{};
    bool has_checksum = false;
    /// In the order of the file.
    std::vector<GridLayout> grids{};
    /// Empty unless the load kept them.
    XmlNotes notes{};
};

/// Whether `save` writes that text for the data that was read from it.
bool is_what_save_writes(View loaded, const XmlTraits& traits, const Limits& limits);

} // namespace cairn::backend
