#include "cli/printing.hpp"

#include "platform/console.hpp"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <system_error>

namespace cairn::cli {
namespace {

class StandardOutput final : public ByteSink {
public:
    Status write(Bytes bytes) override {
        print(text_of(bytes));
        return std::ferror(stdout) == 0 ? Status() : flush_output();
    }
};

/// Takes valid UTF-8, and replaces U+0080 to U+009F, which some terminals obey.
class TerminalOutput final : public ByteSink {
public:
    explicit TerminalOutput(std::string (*escape)(char32_t)) : escape_(escape) {}

    Status write(Bytes bytes) override {
        constexpr char lead = '\xC2';
        std::string text;
        for (const char c : text_of(bytes)) {
            const auto byte = static_cast<unsigned char>(c);
            if (follows_lead_) {
                text += byte < 0xA0 ? escape_(byte) : std::string{lead, c};
            } else if (c != lead) {
                text += c;
            }
            follows_lead_ = c == lead;
        }
        return StandardOutput().write(bytes_of(text));
    }

private:
    std::string (*escape_)(char32_t);
    bool follows_lead_ = false;
};

/// When the line of progress was drawn. Nothing while it is erased.
std::optional<std::chrono::steady_clock::time_point> progress_drawn;

void erase_progress() {
    if (std::exchange(progress_drawn, std::nullopt)) static_cast<void>(std::fputs("\r\x1B[K", stderr));
}

} // namespace

void show_progress(const std::string& text) {
    constexpr std::size_t longest = 60;
    static const bool is_visible = platform::is_terminal(stderr);
    const auto now = std::chrono::steady_clock::now();
    if (!is_visible || (progress_drawn && now - *progress_drawn < std::chrono::milliseconds(50))) return;
    static_cast<void>(std::fflush(stdout));
    static_cast<void>(std::fprintf(stderr, "\r\x1B[K%s", printable(text.substr(0, longest)).c_str()));
    progress_drawn = now;
}

void show_percentage(std::size_t done, std::size_t total) {
    show_progress(std::to_string(100 * done / std::max<std::size_t>(total, 1)) + '%');
}

void say(const std::string& message) {
    erase_progress();
    static_cast<void>(std::fflush(stdout));
    static_cast<void>(std::fprintf(stderr, "cairn: %s\n", printable(message).c_str()));
}

void tell(const Notice& notice) { say("note: " + notice.message()); }

Exit report(const Status& status) {
    if (status) return Exit::success;
    say(status.error().message());
    return Exit::failure;
}

Exit wrong_usage(const std::string& message) {
    say(message);
    return Exit::usage;
}

void print(std::string_view text) {
    erase_progress();
    if (!text.empty()) static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout));
}

void print_value(std::string_view text) { print((output_is_terminal() ? printable(text) : std::string(text)) + '\n'); }

Status flush_output() {
    erase_progress();
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return {};
    const Error error = stream_error("standard output", "write");
    std::clearerr(stdout);
    return error;
}

bool output_is_terminal() { return platform::is_terminal(stdout); }

Status with_output(const std::function<Status(ByteSink&)>& write, std::string (*escape)(char32_t)) {
    StandardOutput plain;
    TerminalOutput terminal(escape);
    return write(output_is_terminal() ? static_cast<ByteSink&>(terminal) : plain).and_then(flush_output);
}

std::string escape_for_xml(char32_t character) { return "&#" + std::to_string(character) + ';'; }

std::string escape_for_json(char32_t character) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    return std::string("\\u00") + digits[character / 16 % 16] + digits[character % 16];
}

Error stream_error(const char* name, const char* action) {
    return Error(ErrorCode::io, std::string("can't ") + action + ": " + std::generic_category().message(errno))
        .with_file(name);
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

} // namespace cairn::cli
