#pragma once

#include <cairn/block.hpp>
#include <cairn/byte_stream.hpp>
#include <cairn/options.hpp>

#include <map>

namespace cairn::detail {

struct SlotBase;

/// A file that was added to a `SlotContents`: a block, a function that writes it, or else plain bytes.
struct AddedFile {
    std::string name{};
    std::optional<Block> block{};
    std::function<Result<void>(ByteSink&)> write{};
    std::vector<std::byte> bytes{};
    SaveOptions options{};
    std::shared_ptr<const XmlNotes> notes{};
    bool is_removed = false;
    bool is_from_structs = false;
};

/// What a `SlotContents` holds beside its metadata.
struct SlotChanges {
    std::shared_ptr<const SlotBase> base{};
    std::vector<std::shared_ptr<const AddedFile>> files{};
    /// Each file's index by its folded name.
    std::map<std::string, std::size_t> positions{};
    Result<void> status{};

    /// Null if no entry has any spelling of this name.
    [[nodiscard]] const AddedFile* find(const std::string& name) const;
    /// Takes the place of any earlier entry for that name.
    void set(std::shared_ptr<const AddedFile> file);
};

} // namespace cairn::detail
