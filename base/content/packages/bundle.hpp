#pragma once

#include <cairn/block.hpp>
#include <cairn/byte_stream.hpp>

// Many data files in one stream, where they share columns. See docs/format.md.
namespace cairn::content {

/// The most that the files which share columns in one bundle may take, with all their arrays unpacked.
inline constexpr std::uint64_t most_shared_bytes = std::uint64_t{16} << 20U;

/// A data file, with all that a load takes from its text beside the records.
struct BundledFile {
    std::vector<std::byte> stream{};
    Form form = Form::binary;
    /// As in `TextOrigin` and `JsonOrigin`.
    bool is_typed = false;
    std::vector<std::int64_t> long_integers{};

    /// For a block that was just read from a file of that form. Nothing if some of its text would be missed.
    static std::optional<BundledFile> of(const Block& block, Form form);

    /// As a load of the file gives it.
    [[nodiscard]] Result<Block> load(const std::string& name, const LoadOptions& options) const;
    /// A file of the same form, from which a load gives the same.
    [[nodiscard]] Result<std::vector<std::byte>> write(const Limits& limits) const;
    /// Equal for files whose roots have the same ids, and so can share all their columns.
    [[nodiscard]] std::string shape() const;

    bool operator==(const BundledFile& other) const;
};

/// Folds in one more of a bundle's names. The hash ties a bundle to its place in the index.
std::uint64_t hash_of_names(std::uint64_t earlier, std::string_view name);

/// The files must have one form, and should be sorted by their shapes. Only a lone one may pass `most_shared_bytes`.
Result<std::vector<std::byte>> write_bundle(std::span<const BundledFile* const> files, std::uint64_t names_hash,
                                            const Limits& limits);
/// Fails unless it has `count` files and that hash. The limits are those for one file.
Result<std::vector<BundledFile>> read_bundle(ByteSource& source, std::size_t count, std::uint64_t names_hash,
                                             const Limits& limits);

} // namespace cairn::content
