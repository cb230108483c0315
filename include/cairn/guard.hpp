#pragma once

#include <cairn/csv.hpp>
#include <cairn/file_name.hpp>

// What a tool asks before it replaces a file that a user has named. The command and Python ask it.
// See docs/command.md. Each check passes where there is no file or an empty one, and refuses as `already_exists`.
namespace cairn {

struct GuardOptions {
    /// Where the new data comes from.
    enum class Origin : std::uint8_t {
        conversion, ///< Another file.
        folder,     ///< Another file, as a whole folder is converted. A table's rows may then go from earlier output.
        edit,       ///< This very file, as it is now.
        program,    ///< No file. The values are saved with the layout and the comments of the file that is there.
        salvage,    ///< What is left of a damaged file.
    };

    Origin origin = Origin::conversion;
    /// For any table that is involved. Its `layout` is that of the table which the new data was read from, if it was.
    /// Its `limits` apply to every form, and so does its `encoding` in an edit.
    CsvOptions table{};
    FileSystem* file_system = nullptr;
};

/// Before `next` is saved in this form. It refuses a file that isn't data, that has another form, or whose comments or
/// rows would be lost, and a good file that a salvage would change.
CAIRN_API Result<void> check_replacement(const FileName& file, const Document& next, Form form,
                                         const GuardOptions& options = {});

/// Before a table of `data` is written. It refuses a file that is no table, or that holds anything which `data` lacks:
/// an edit that isn't merged, a title, or a column of notes.
CAIRN_API Result<void> check_export(const FileName& file, const Document& data, const GuardOptions& options = {});

/// Before binary data is written that nobody asked for by name. It fails as `invalid` where the file's ending belongs
/// to another format, such as `.yaml` or `.ldtk`.
CAIRN_API Result<void> check_binary_ending(const FileName& file);

} // namespace cairn
