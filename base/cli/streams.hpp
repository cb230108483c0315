#pragma once

#include <cairn/document.hpp>
#include <cairn/rules.hpp>

#include <filesystem>
#include <functional>
#include <string>

// The command's input and output, where "-" is a standard stream.
namespace cairn::cli {

enum class Exit : std::uint8_t { success = 0, failure = 1, usage = 2 };

inline constexpr std::string_view standard_stream = "-";

/// One line on standard error.
void say(const std::string& message);
void tell(const Notice& notice);
/// Says the error, if there is one.
Exit report(const Status& status);
Exit wrong_usage(const std::string& message);

/// Writes to standard output. A failure shows in `flush_output`.
void print(std::string_view text);
/// One value and a line end: exactly into a pipe, and made harmless on a terminal.
void print_value(std::string_view text);
Status flush_output();
bool output_is_terminal();

/// Lets `read` read a file, or standard input.
Status with_input(const std::string& file, const std::function<Status(ByteSource&)>& read);
/// Lets `write` write text to standard output. On a terminal, `escape` replaces the control characters that XML and
/// JSON allow.
Status with_output(const std::function<Status(ByteSink&)>& write, std::string (*escape)(char32_t));
/// Gives all that is left in `source` to `take`, a piece at a time.
Status read_pieces(ByteSource& source, const std::function<Status(Bytes)>& take);
/// Fails as `limit` past `Limits::memory_bytes`.
Result<std::vector<std::byte>> read_whole(ByteSource& source);
std::string escape_for_xml(char32_t character);
std::string escape_for_json(char32_t character);

Result<Block> load_input(const std::string& file, const LoadOptions& options);
/// The form that `--to` names, or where that is empty the one for the file's name.
Form output_form(const std::string& named, const std::string& file);
Status save_output(const std::string& file, View view, SaveOptions options);

Result<BlockDocument> load_input_document(const std::string& file, const NoticeSink& notices = tell);
/// `rules` give the layout of XML.
Status save_output(const std::string& file, const BlockDocument& document, const Rules& rules);
Status save_document(const std::string& file, const BlockDocument& document, SaveOptions options);
/// Replaces a file, or writes to standard output.
Status write_output(const std::string& file, Bytes bytes);
/// All of a file, or of standard input.
Result<std::vector<std::byte>> read_input(const std::string& file);
/// Lets `read` read a file, or a copy of standard input, so that it can go back to the start.
Status with_rewindable_input(const std::string& file, const std::function<void(ByteSource&)>& read);
inline std::filesystem::path path_of(const std::string& name) { return std::u8string(name.begin(), name.end()); }
inline bool is_damage(const Error& error) {
    return error.code() == ErrorCode::damaged || error.code() == ErrorCode::checksum;
}
/// What messages call it.
std::string input_name(const std::string& file);
/// Gives an error that has no file this one.
Status blame(const std::string& file, const Status& status);
/// "1 file", or "2 files".
std::string counted(std::size_t count, std::string_view noun);

} // namespace cairn::cli
