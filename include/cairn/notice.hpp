#pragma once

#include <cairn/record_path.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace cairn {

/// Later releases may add codes.
enum class NoticeCode : std::uint8_t {
    stale_checksum,    ///< An XML file's `cs` doesn't match its data.
    comments_dropped,  ///< The form being written has no place for comments.
    skipped,           ///< A value of an unknown type or enumerator was left out or replaced, or a table's title.
    bad_option,        ///< An option's text or name is no use, so it is ignored or another stands in.
    repeated_option,   ///< An option occurs twice, and the last wins.
    broken_file,       ///< A configuration can't be used, or was copied aside.
    backup_used,       ///< A slot is damaged, and an earlier version was loaded.
    rival_version,     ///< The slot that was loaded has another save too, as two machines went separate ways.
    not_saved,         ///< A write failed where no caller could be told.
    not_tidied,        ///< A change to a slot succeeded, but some old files are left for the next one to clear.
    unknown_id,        ///< No field takes a record, as its id is unknown or retired.
    placeholder_used,  ///< An object's type is unknown, so a placeholder keeps it.
    not_checked,       ///< A schema can't tell whether this part is sound without a migration, or more files.
    conflict,          ///< Two patches, or a sheet and its file, disagree; or a patch appends what is there.
    unmatched,         ///< A sheet's row finds no element, or an add-on's file lies where it replaces nothing.
    hidden,            ///< An add-on's file or patch has no effect, as another file of that name wins.
    left_out,          ///< An add-on is missing, or something in it can't be used as a file.
    not_reloaded,      ///< Something that is watched has changed but can't be loaded, so the last good value stays.
    inexact,           ///< JSON or a table doesn't keep some types or values as they are.
    stale_object,      ///< Only unknown records still point to a shared object, so it is saved as it was loaded.
    mended,            ///< A slot's file was damaged, and its spare copy took its place.
    no_spare,          ///< A slot was saved, but the spare copies of its files weren't. The next save tries again.
    unreadable_folder, ///< A folder of slots or backups can't be read, and the call did without it.
};

/// Something worth knowing that is no failure.
struct Notice {
    NoticeCode code{};
    std::string text{};
    std::string file{};
    std::size_t line = 0; ///< From 1; 0 where there is none.
    RecordPath path{};

    /// All of it on one line that is safe to print.
    [[nodiscard]] CAIRN_API std::string message() const;
};

/// Called on the thread that made the call. Where it is empty, notices go to standard error.
using NoticeSink = std::function<void(const Notice&)>;

/// The sink for silence.
inline void ignore_notices(const Notice& /*notice*/) {}

} // namespace cairn
