#pragma once

#include <cairn/text.hpp>

#include <functional>
#include <vector>

// Telling data files from the others that lie beside them.
namespace cairn::cli {

bool is_folder(const std::string& name);
/// In any case. `ending` is in lower case.
bool has_ending(const std::string& name, std::string_view ending);
/// Whether it has no NUL, as git tells text.
bool is_text(Bytes bytes);
/// Whether the text's first element is another than `Data`.
bool is_foreign_xml(std::string_view text);
/// Whether it starts like a binary file.
bool is_binary_data(const std::string& file);
/// Whether it starts like JSON. Standard input is never looked at.
bool is_json_file(const std::string& file);
/// Whether it starts like a data file, or has the name of one and isn't plainly something else. So a damaged one
/// counts.
bool is_data_file(const std::string& file);

/// The files that were named, and the wanted ones in the folders that were named, each once. It says what it passes
/// over or can't take. A folder without any wanted file is a failure.
struct FileList {
    /// `unwanted` describes the others, as in "3 files that aren't data". If it is empty, they aren't mentioned.
    FileList(const std::vector<std::string>& places, const std::function<bool(const std::string&)>& is_wanted,
             std::string_view unwanted);
    static FileList of_data(const std::vector<std::string>& places);

    std::vector<std::string> files;
    bool has_failed = false;
};

} // namespace cairn::cli
