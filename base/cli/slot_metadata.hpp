#pragma once

#include <cairn/slots.hpp>

// The file in an exported folder that keeps a version's metadata with its files.
namespace cairn::cli {

inline constexpr const char* metadata_file = ".cairn-metadata.xml";

/// False for a version whose manifest can't be read.
bool has_metadata(const SlotInfo& version);

/// Leaves out the title, which belongs to the slot, and the time, which belongs to the save.
Status export_metadata(const SlotMetadata& metadata, const FileName& folder);

/// The metadata in `folder` with the title of the slot that has `versions`. Without that file it is the slot's own,
/// with a note.
Result<SlotMetadata> metadata_to_import(const FileName& folder, const std::vector<SlotInfo>& versions);

} // namespace cairn::cli
