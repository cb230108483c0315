#pragma once

#include <cairn/options.hpp>

// Refuses the options that a call can't follow, where they would change what is stored or accepted.
namespace cairn::core {

/// `reason` follows the word "as", and ends with the remedy.
Error unusable_option(std::string_view option, std::string_view reason);

/// For calls that read no structs.
Status refuse_struct_options(const LoadOptions& options);
/// The same for calls that can follow `missing_version`, as a schema may tell them the versions.
Status refuse_field_options(const LoadOptions& options);

} // namespace cairn::core
