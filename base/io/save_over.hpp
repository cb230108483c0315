#pragma once

#include <cairn/document.hpp>

#include "document/data_lists.hpp"

namespace cairn::io {

/// Replaces the file. If it is text of this form that can be read, it keeps its layout and its comments.
/// `data_lists` is null unless the records are those of structs.
Status save_over(const FileName& file, View view, Form form, const detail::DataLists* data_lists,
                 const SaveOptions& options);

} // namespace cairn::io
