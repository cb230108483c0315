#pragma once

#include "content/library.hpp"

namespace cairn::content {

/// A notice for each whole file that its author meant to have an effect, but that has none by its name or its place.
std::vector<Notice> find_useless_files(const Library& library);

} // namespace cairn::content
