#pragma once

#include <cairn/block.hpp>
#include <cairn/options.hpp>

#include <map>

namespace cairn::detail {

struct SlotBase;

/// A file that was added to a `SlotContents`: a block, or else plain bytes.
struct AddedFile {
    std::string name{};
    std::optional<Block> block{};
    std::vector<std::byte> bytes{};
    SaveOptions options{};
    std::shared_ptr<const XmlNotes> notes{};
    bool is_removed = false;
    bool is_from_structs = false;
};

/// What a `SlotContents` holds beside its metadata.
struct SlotChanges {
    std::shared_ptr<const SlotBase> base{};
    std::vector<AddedFile> files{};
    /// Each file's index by its folded name. A base's file of such a name is left out.
    std::map<std::string, std::size_t> positions{};
    Result<void> status{};
};

} // namespace cairn::detail
