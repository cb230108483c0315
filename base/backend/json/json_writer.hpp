#pragma once

#include <cairn/view.hpp>
#include <cairn/xml_notes.hpp>

#include "backend/text_digest.hpp"

namespace cairn::backend {

/// What a file shows of the options that it may have been saved with.
struct JsonTraits {
    TextDigest text{};
    /// Empty unless the load kept them.
    XmlNotes notes{};
};

/// Whether `save` writes that text for the data that was read from it.
bool is_what_save_writes(View loaded, const JsonTraits& traits, const Limits& limits);

} // namespace cairn::backend
