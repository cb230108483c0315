#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/notice.hpp>
#include <cairn/text.hpp>

#include <functional>
#include <string>

// Messages on standard error, and text on standard output.
namespace cairn::cli {

enum class Exit : std::uint8_t { success = 0, failure = 1, usage = 2 };

/// Prints one line on standard error.
void say(const std::string& message);
/// Says the notice, after the word "note".
void tell(const Notice& notice);
/// Says the error, if there is one.
Exit report(const Status& status);
/// Says the message, and returns `Exit::usage`.
Exit wrong_usage(const std::string& message);

/// Where standard error is a terminal, shows a line there that is redrawn now and then, and makes way for all output.
void show_progress(const std::string& text);
void show_percentage(std::size_t done, std::size_t total);

/// Writes to standard output. A failure shows in `flush_output`.
void print(std::string_view text);
/// Prints a value and a line end. Its control characters are escaped on a terminal, and nowhere else.
void print_value(std::string_view text);
Status flush_output();
bool output_is_terminal();

/// Lets `write` write text to standard output. On a terminal, `escape` replaces the control characters that XML and
/// JSON allow, which are U+0080 to U+009F.
Status with_output(const std::function<Status(ByteSink&)>& write, std::string (*escape)(char32_t));
std::string escape_for_xml(char32_t character);
std::string escape_for_json(char32_t character);

/// The error of a standard stream that has just failed, with the reason from `errno`.
Error stream_error(const char* name, const char* action);
/// "1 file", or "2 files".
std::string counted(std::size_t count, std::string_view noun);

} // namespace cairn::cli
