#pragma once

#include "content/saved_files.hpp"
#include "slots/versions/damage_marks.hpp"

#include <atomic>

namespace cairn::detail::slots {

/// Which files a check reads. Any check looks at presence and size.
enum class Reread : std::uint8_t {
    marked, ///< Those that failed a read earlier.
    all,
};

/// Whether a version's folder has a manifest, or any file of the slot. Sync leaves folders that have neither.
Result<bool> holds_files(FileSystem& disk, const FileName& version);

/// A file that a check found good, or made good.
struct Checked {
    enum class Copy : std::uint8_t {
        own,
        mended, ///< It was bad, and is now a copy of its spare.
        spare,  ///< It is bad or gone, and only its spare can be read.
    };
    Copy copy = Copy::own;
    /// 0 for `spare`.
    std::uint64_t stamp = 0;
};

/// Reads and checks the files of one version, and follows it when a writer moves it. A writer only ever moves or
/// removes it whole, so a file that is missing from it is damage. The code `not_found` means that it has vanished.
class VersionFolder {
public:
    VersionFolder(const Store& store, const std::string& id, const Version& version);

    /// Where it was last seen.
    [[nodiscard]] const FileName& path() const { return places_[seen_at_]; }
    /// Where it may lie, in the order in which it moves.
    [[nodiscard]] const std::vector<FileName>& places() const { return places_; }
    [[nodiscard]] const DamageMarks& marks() const { return marks_; }

    Result<Manifest> read_manifest(FileSystem& disk, const Limits& limits) const;

    [[nodiscard]] FileName spare_of(const ListedFile& file) const { return spares_ / spare_name(file); }
    /// Reads the spare to tell. One that is damaged is removed, so that a save makes it anew.
    bool has_good_spare(FileSystem& disk, const ListedFile& file) const;

    /// Mends a file that is there but bad, if it has a spare. One that is missing may be sync's work, so it stays so.
    Result<Checked> check(FileSystem& disk, const ListedFile& file, Reread reread, const DamageMarks::Set& marks) const;
    /// Checks them all, and gives the names of those whose spares were needed. With `Reread::all`, each file gets its
    /// present stamp.
    Result<std::vector<FileName>> check_all(FileSystem& disk, std::vector<ListedFile>& files, Reread reread,
                                            const Progress& progress = {}) const;
    /// Checks the whole file first.
    Result<std::unique_ptr<ByteSource>> open(FileSystem& disk, const ListedFile& file) const;

    /// Calls `work` with the whole name of `file`, in each place in turn while that fails as `not_found`.
    template <class Work>
    auto with_file(FileSystem& disk, const FileName& file, Work work) const -> decltype(work(file)) {
        for (std::size_t place = seen_at_; place < places_.size(); ++place) {
            auto result = work(places_[place] / file);
            if (result) seen_at_ = place;
            if (result || result.error().code() != ErrorCode::not_found) return result;
            if (was_gone_) continue;
            const Result<bool> is_there = holds_files(disk, places_[place]);
            if (!is_there) return is_there.error();
            if (*is_there) return content::missing_from_slot(places_[place] / file);
        }
        was_gone_ = true;
        return Error(ErrorCode::not_found, "this version of the slot is gone").with_file(path().text());
    }

    static FileName name_of(const ListedFile& file) { return FileName(files_folder) / file.name; }

private:
    /// Gives the file's stamp.
    Result<std::uint64_t> check_own(FileSystem& disk, const ListedFile& file, Reread reread,
                                    const DamageMarks::Set& marks) const;
    /// Gives `fault` back if no spare helps.
    Result<Checked> mend(FileSystem& disk, const ListedFile& file, const Error& fault) const;
    Result<std::unique_ptr<ByteSource>> open_own(FileSystem& disk, const ListedFile& file) const;
    Result<std::unique_ptr<ByteSource>> open_unchecked(FileSystem& disk, const FileName& file) const;
    /// Writes the file to `copy`, if that is given, and marks it if it is damaged or unreadable.
    Status read(FileSystem& disk, const ListedFile& file, std::uint64_t stamp, ByteSink* copy) const;

    std::vector<FileName> places_;
    mutable std::atomic<std::size_t> seen_at_ = 0;
    /// So that the folders which sync has emptied are searched once, and not for each file.
    mutable std::atomic<bool> was_gone_ = false;
    DamageMarks marks_;
    FileName spares_;
};

} // namespace cairn::detail::slots
