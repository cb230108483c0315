#pragma once

#include <cairn/document.hpp>
#include <cairn/rules.hpp>

#include "cli/printing.hpp"

#include <filesystem>
#include <functional>
#include <string>

// Reading and writing the files that the command is given, where "-" is a standard stream.
namespace cairn::cli {

inline constexpr std::string_view standard_stream = "-";
/// Git gives this name for a version that doesn't exist.
inline constexpr std::string_view null_device = "/dev/null";

inline std::filesystem::path path_of(const std::string& name) { return std::u8string(name.begin(), name.end()); }
/// What messages call the file.
std::string input_name(const std::string& file);
/// Gives an error that has no file this one.
Status blame(const std::string& file, const Status& status);
inline bool is_damage(const Error& error) {
    return error.code() == ErrorCode::damaged || error.code() == ErrorCode::checksum;
}

Result<std::unique_ptr<ByteSource>> open_input(const std::string& file);
/// Opens the file, and lets `read` read it.
Status with_input(const std::string& file, const std::function<Status(ByteSource&)>& read);
/// The same, but standard input is copied first, so that `read` can go back to the start.
Status with_rewindable_input(const std::string& file, const std::function<void(ByteSource&)>& read);
/// All of the file. It fails as `limit` past `Limits::memory_bytes`.
Result<std::vector<std::byte>> read_input(const std::string& file);
Result<Block> load_input(const std::string& file, const LoadOptions& options);
Result<Document> load_input_document(const std::string& file, const LoadOptions& options = {.notices = tell});

/// The form that `--to` names, or where that is empty the one for the file's name.
Form output_form(const std::string& named, const std::string& file);
/// Fails where the file would get binary data that `--to` doesn't ask for, and has another format's ending.
Status check_ending(const std::string& named, Form form, const std::string& file);
/// Runs one of the checks in <cairn/guard.hpp>, unless `--force` was given or the file is standard output.
Status guard(const std::string& file, bool force, const std::function<Status()>& check);
/// The name for `SaveOptions::source`.
inline FileName source_name(const std::string& input) {
    return input == standard_stream ? FileName() : FileName(input);
}

// These replace a file that isn't inside a save slot, or write to standard output.

Status write_output(const std::string& file, Bytes bytes, const FileName& source = {});
Status save_output(const std::string& file, View view, const SaveOptions& options);
Status save_document(const std::string& file, const Document& document, const SaveOptions& options);
/// Keeps the document's form. `rules` give the layout of XML.
Status save_output(const std::string& file, const Document& document, const Rules& rules);

/// Replaces the file with all that is left in `source`. A new file is no more readable than `original`.
Status copy_to_file(ByteSource& source, const FileName& file, const FileName& original = {});

} // namespace cairn::cli
