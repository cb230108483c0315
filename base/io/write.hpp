#pragma once

#include <cairn/file_name.hpp>
#include <cairn/options.hpp>
#include <cairn/xml_notes.hpp>

// What the ways of saving have in common.
namespace cairn::io {

/// The form that the options give, or else the name. A name alone never gives a form that this build can't load.
Result<Form> form_to_save(const FileName& file, const SaveOptions& options);

/// Empty if the options name none.
inline FileName source_of(const SaveOptions& options) {
    return options.source != nullptr ? *options.source : FileName();
}

/// Gives a notice if there are any. `reason` follows the word "as".
void note_dropped_comments(const XmlNotes& notes, std::string_view reason, const NoticeSink& notices);

/// The sink for writing what was encoded from structs. It drops the notice that JSON loses types, as the structs give
/// them back.
NoticeSink notices_for_structs(NoticeSink notices);

} // namespace cairn::io
