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

/// Reads and checks the files of one version, and follows it when a writer moves it. A version only ever moves or
/// vanishes whole, so a file that is missing from it is damage. The code `not_found` means that it has vanished.
class VersionFolder {
public:
    VersionFolder(const Store& store, const std::string& id, const Version& version);

    /// Where it was last seen.
    [[nodiscard]] const FileName& path() const { return places_[seen_at_]; }
    /// Where it may lie, in the order in which it moves.
    [[nodiscard]] const std::vector<FileName>& places() const { return places_; }
    [[nodiscard]] const DamageMarks& marks() const { return marks_; }

    Result<Manifest> read_manifest(FileSystem& disk, const Limits& limits) const;

    /// Gives the file's stamp.
    Result<std::uint64_t> check(FileSystem& disk, const ListedFile& file, Reread reread,
                                const DamageMarks::Set& marks) const;
    /// Checks them all. With `Reread::all`, each file gets its present stamp.
    Status check_all(FileSystem& disk, std::vector<ListedFile>& files, Reread reread,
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
            const Result<FileInfo> folder = disk.info(places_[place]);
            if (!folder) return folder.error();
            if (folder->kind != FileInfo::Kind::missing) return content::missing_from_slot(places_[place] / file);
        }
        return Error(ErrorCode::not_found, "this version of the slot is gone").with_file(path().text());
    }

    static FileName name_of(const ListedFile& file) { return FileName(files_folder) / file.name; }

private:
    Result<std::unique_ptr<ByteSource>> open_unchecked(FileSystem& disk, const FileName& file) const;
    /// Writes the file to `copy`, if that is given, and marks it if it is damaged or unreadable.
    Status read(FileSystem& disk, const ListedFile& file, std::uint64_t stamp, ByteSink* copy) const;

    std::vector<FileName> places_;
    mutable std::atomic<std::size_t> seen_at_ = 0;
    DamageMarks marks_;
};

} // namespace cairn::detail::slots
