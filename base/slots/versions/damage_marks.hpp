#pragma once

#include "slots/store.hpp"
#include "slots/versions/manifest.hpp"

#include <set>

namespace cairn::detail::slots {

/// Remembers the files that failed a read, since a stamp doesn't show what a failing disk did.
/// A mark names a file by its checksum and its stamp, so it covers all of its hard links, and ends when it is replaced.
/// Good copies may have the same stamp, so a mark proves nothing: it only makes each check read the file.
class DamageMarks {
public:
    using Set = std::set<std::string>;

    enum class Fault : std::uint8_t {
        differs,    ///< This mark stays, as a good read may have been that of a copy.
        unreadable, ///< Most such errors pass, so this one goes when a save carries a readable copy on.
    };

    explicit DamageMarks(const Store& store);

    static std::string mark_for(const ListedFile& file, std::uint64_t stamp, Fault fault);
    static bool covers(const Set& marks, const ListedFile& file, std::uint64_t stamp);

    Result<Set> read(FileSystem& disk) const;
    /// For a reader, which checks what it reads anyway, and must get by without `backups/`.
    Result<Set> read_if_possible(FileSystem& disk) const;
    /// Readers call these, so they take no lock, and work where nothing can be written.
    void add(FileSystem& disk, const std::string& mark) const;
    void remove(FileSystem& disk, const std::string& mark) const;

private:
    FileName folder_;
    std::shared_ptr<SlotMemory> memory_;
};

} // namespace cairn::detail::slots
