#pragma once

#include <cairn/text.hpp>

#include <functional>
#include <map>
#include <vector>

// Telling data files from the others that lie beside them.
namespace cairn::cli {

bool is_folder(const std::string& name);
/// False for standard input and for a pipe, where a look at the start would use that up.
bool can_be_read_twice(const std::string& file);
/// It ignores the case of `name`. `ending` must be in lower case.
bool has_ending(const std::string& name, std::string_view ending);
/// Whether it has no NUL, which is how git tells text from binary data.
bool is_text(Bytes bytes);

// These look at a file's start, unless it can be read only once.

/// As `cairn::is_table`. One that can be read only once goes by its name.
bool is_table_file(const std::string& file);
bool is_json_file(const std::string& file);
/// Whether it has the name or the start of a zip archive.
bool is_zip_file(const std::string& file);
/// Whether it starts like a data file, or has the name of one and isn't plainly something else. So a damaged one
/// counts, and so does one that can't be looked at, as loading it will give the reason.
bool is_data_file(const std::string& file);
inline bool is_table_or_data(const std::string& file) { return is_table_file(file) || is_data_file(file); }
/// As `is_data_file`, but false for a file that can't be looked at.
bool is_known_to_be_data(const std::string& file);
/// As `is_data_file`, but false for binary data and for JSON.
bool is_xml_data_file(const std::string& file);

/// The files that were named, and the wanted ones in the folders that were named, each once. It says what it passes
/// over or can't take. A folder without any wanted file is a failure.
struct FileList {
    /// `unwanted` describes the others, as in "3 files without data". If it is empty, they aren't mentioned.
    FileList(const std::vector<std::string>& places, const std::function<bool(const std::string&)>& is_wanted,
             std::string_view unwanted);
    static FileList of_data(const std::vector<std::string>& places);
    static FileList of_data_and_tables(const std::vector<std::string>& places);

    /// The named folder in which the file was found. Empty if it was named itself.
    [[nodiscard]] std::string folder_of(const std::string& file) const;

    std::vector<std::string> files;
    bool has_failed = false;

private:
    std::map<std::string, std::string> folders_;
};

} // namespace cairn::cli
