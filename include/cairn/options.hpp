#pragma once

#include <cairn/context.hpp>
#include <cairn/limits.hpp>
#include <cairn/notice.hpp>
#include <cairn/result.hpp>

#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

namespace cairn {

class Backend;
class FileName;
class FileSystem;
class Rules;
class Schema;
struct XmlNotes;

enum class Form : std::uint8_t { binary, xml, json };

/// How a file's stored checksum compares with its data. Only XML loads with one that doesn't match.
enum class Checksum : std::uint8_t { matches, absent, differs };

/// What to do with a stored type name or enumerator that this build doesn't know.
enum class UnknownNames : std::uint8_t { fail, skip };

/// What to do with a record that no field of its struct takes.
enum class UnknownIds : std::uint8_t {
    ignore, ///< Pass over it in silence, even where a value is lost.
    notice, ///< Fail where it shows a loss, as after a typo or a rename, and otherwise give a notice.
    fail,   ///< Fail on each one. A `Content` takes `notice` for this, except in the saved game's files.
};

/// How to read a struct that has a schema version from data that has no `$version`.
enum class MissingVersion : std::uint8_t {
    /// As `oldest` in binary, and in text that is exactly what `save` writes. Other text fails, and so does all JSON
    /// that a `Content` checks.
    oldest_if_saved,
    oldest,  ///< As version 0, so that every migration runs.
    current, ///< As the struct's own version, for data that people type.
    fail,    ///< Not at all.
};

/// What a load found out on the way.
struct LoadReport {
    Form form = Form::binary;
    Checksum checksum = Checksum::absent;
    /// Fields that kept their default, and records that no field took. Each is listed once, with `[]` for any
    /// element: `party[].mana`.
    std::vector<std::string> missing{};
    std::vector<std::string> unknown{};
};

/// Options for everything that writes. Pointers are borrowed, and null means the default. A call fails as `invalid`
/// on an option that it can't follow and that would change what is stored. It ignores others, such as `level` for XML.
struct SaveOptions {
    std::optional<Form> form{};       ///< By default the one that `form_for` gives the file's name.
    const Backend* backend = nullptr; ///< A backend of your own, in place of `form`.
    bool classic = false;             ///< Write only what the Adonthell engine reads.
    bool checksum = false;            ///< Add `cs` to XML. Binary always has a checksum.
    int level = 1;        ///< Compression, from 0 (none) to 9. A small file gets more effort than 1 to 5 ask.
    unsigned threads = 0; ///< For compression. 0 is one a core, up to 8; with 1 none is started.
    Context context{};
    const XmlNotes* notes = nullptr; ///< Comments to write into XML or JSON.
    NoticeSink notices{};
    Limits limits{};
    std::pmr::memory_resource* memory = nullptr; ///< For buffers. It must outlive a `Block` made from it.
    FileSystem* file_system = nullptr;
    const Rules* rules = nullptr; ///< Its grids are written into XML with one row a line.
    /// For JSON: write it so that a load with this schema gives every type back.
    const Schema* schema = nullptr;
    /// The file that the data came from. A new file is then no more readable than that one.
    const FileName* source = nullptr;
};

/// Options for everything that reads. Pointers are borrowed, and null means the default. A call fails as `invalid` on
/// an option that it can't follow and that would change what is accepted. It ignores others, such as `threads`.
struct LoadOptions {
    const Backend* backend = nullptr; ///< A backend of your own, in place of the built-in ones.
    bool strict = false;              ///< Fail on a `cs` that differs.
    UnknownNames unknown_names = UnknownNames::fail;
    unsigned threads = 0; ///< For inflating. 0 is one a core, up to 8; with 1 none is started.
    Context context{};
    XmlNotes* notes = nullptr; ///< Receives the comments of XML or JSON.
    LoadReport* report = nullptr;
    NoticeSink notices{};
    Limits limits{};
    std::pmr::memory_resource* memory = nullptr; ///< For buffers. It must outlive a `Block` made from it.
    FileSystem* file_system = nullptr;
    bool backend_only = true; ///< With false, data that `backend` doesn't recognise goes to the built-in ones.
    MissingVersion missing_version = MissingVersion::oldest_if_saved;
    UnknownIds unknown_ids = UnknownIds::notice;
    const Schema* schema = nullptr; ///< Gives the values their exact types, as `Schema::conform` does.
    /// For JSON without a byte-order mark, such as "windows-1252". By default it is UTF-8. XML states its own.
    std::string encoding{};
};

namespace detail {
/// For calls that use no backend. These fail on an option that only a backend could follow.
CAIRN_API Result<void> refuse_backend_options(const SaveOptions& options);
CAIRN_API Result<void> refuse_backend_options(const LoadOptions& options);

/// For calls that are so quick that making the options would show.
inline const SaveOptions& default_save_options() {
    static const SaveOptions options;
    return options;
}
} // namespace detail

} // namespace cairn
