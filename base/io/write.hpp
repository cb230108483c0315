#pragma once

#include <cairn/notice.hpp>
#include <cairn/xml_notes.hpp>

// What the ways of saving have in common.
namespace cairn::io {

bool has_conflict_markers(const XmlNotes& notes);
/// Gives a notice if there are any. `reason` follows the word "as".
void note_dropped_comments(const XmlNotes& notes, std::string_view reason, const NoticeSink& notices);

} // namespace cairn::io
