#pragma once

#include "content/resolution.hpp"

// What a `Content` and `path::load` both do. An error that an add-on has caused names it, wherever the error lies.
namespace cairn::content {

/// `mistakes` is as `ContentOptions::patch_mistakes`.
Result<std::shared_ptr<const Resolution>> load_records(const Library& library, std::string_view name,
                                                       const Rules& rules, const LoadOptions& options,
                                                       const MistakeSink& mistakes = {});

Status load_checked(const Library& library, std::string_view name, detail::LoadedType& type,
                    const detail::RootReader& reader, const LoadOptions& options);

} // namespace cairn::content
