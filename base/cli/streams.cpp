#include "cli/streams.hpp"

#include <cairn/file_system.hpp>

#include "cli/data_files.hpp"
#include "cli/inside_slot.hpp"
#include "cli/interruption.hpp"
#include "platform/console.hpp"

#include <array>
#include <cerrno>
#include <system_error>

namespace cairn::cli {
namespace {

Error stream_error(const char* name, const char* action) {
    return Error(ErrorCode::io, std::string("can't ") + action + ": " + std::generic_category().message(errno))
        .with_file(name);
}

class StandardInput final : public ByteSource {
public:
    Result<std::size_t> read(std::span<std::byte> into) override {
        const std::size_t count = std::fread(into.data(), 1, into.size(), stdin);
        if (std::ferror(stdin) != 0) return stream_error("standard input", "read");
        return count;
    }
    [[nodiscard]] std::string name() const override { return "standard input"; }
};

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
            if (std::exchange(follows_lead_, c == lead)) {
                text += byte < 0xA0 ? escape_(byte) : std::string{lead, c};
            } else if (c != lead) {
                text += c;
            }
        }
        return StandardOutput().write(bytes_of(text));
    }

private:
    std::string (*escape_)(char32_t);
    bool follows_lead_ = false;
};

Status to_standard_output(Form form, const std::function<Status(ByteSink&)>& write) {
    if (form == Form::binary && output_is_terminal()) {
        return Error(ErrorCode::invalid, "binary data is not written to a terminal; redirect it, or ask for XML");
    }
    return with_output(write, form == Form::json ? escape_for_json : escape_for_xml);
}

} // namespace

void say(const std::string& message) {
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
    if (!text.empty()) static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout));
}

void print_value(std::string_view text) { print((output_is_terminal() ? printable(text) : std::string(text)) + '\n'); }

Status flush_output() {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return {};
    const Error error = stream_error("standard output", "write");
    std::clearerr(stdout);
    return error;
}

bool output_is_terminal() { return platform::is_terminal(stdout); }

Status with_input(const std::string& file, const std::function<Status(ByteSource&)>& read) {
    StandardInput input;
    if (file == standard_stream) return read(input);
    return native_file_system().open(file).and_then(
        [&](const std::unique_ptr<ByteSource>& source) { return read(*source); });
}

Status with_output(const std::function<Status(ByteSink&)>& write, std::string (*escape)(char32_t)) {
    StandardOutput plain;
    TerminalOutput terminal(escape);
    return write(output_is_terminal() ? static_cast<ByteSink&>(terminal) : plain).and_then(flush_output);
}

Status read_pieces(ByteSource& source, const std::function<Status(Bytes)>& take) {
    std::array<std::byte, 65536> piece{};
    while (true) {
        const Result<std::size_t> count = source.read(piece);
        if (!count) return count.error();
        if (*count == 0) return {};
        if (Status taken = take(Bytes(piece).first(*count)); !taken) return taken;
    }
}

Result<std::vector<std::byte>> read_whole(ByteSource& source) {
    std::vector<std::byte> bytes;
    const auto append = [&](Bytes piece) -> Status {
        bytes.insert(bytes.end(), piece.begin(), piece.end());
        if (bytes.size() <= Limits().memory_bytes) return {};
        return Error(ErrorCode::limit, "is too large to hold in memory").with_file(source.name());
    };
    return read_pieces(source, append).transform([&] { return std::move(bytes); });
}

std::string escape_for_xml(char32_t character) { return "&#" + std::to_string(character) + ';'; }

std::string escape_for_json(char32_t character) {
    return std::string("\\u00") + (character < 0x90 ? '8' : '9') + "0123456789ABCDEF"[character % 16];
}

std::string input_name(const std::string& file) { return file == standard_stream ? StandardInput().name() : file; }

Status blame(const std::string& file, const Status& status) {
    return status.transform_error(
        [&](const Error& error) { return error.file().empty() ? error.with_file(input_name(file)) : error; });
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

Result<BlockDocument> load_input_document(const std::string& file, const NoticeSink& notices) {
    StandardInput input;
    const LoadOptions options{.notices = notices};
    return file == standard_stream ? load_block_document(input, options) : load_block_document(file, options);
}

Status save_output(const std::string& file, const BlockDocument& document, const Rules& rules) {
    return save_document(file, document, {.notices = tell, .rules = document.form == Form::xml ? &rules : nullptr});
}

Status save_document(const std::string& file, const BlockDocument& document, SaveOptions options) {
    if (file != standard_stream) {
        options.file_system = &interruptible_disk();
        return check_outside_slots(file).and_then([&] { return save(file, document, options); });
    }
    return to_standard_output(options.form.value_or(document.form),
                              [&](ByteSink& sink) { return save(sink, document, options); });
}

Status write_output(const std::string& file, Bytes bytes) {
    const auto write = [&](ByteSink& sink) { return sink.write(bytes); };
    if (file == standard_stream) return with_output(write, escape_for_xml);
    return check_outside_slots(file).and_then([&] { return replace_file(file, write, &interruptible_disk()); });
}

Result<std::vector<std::byte>> read_input(const std::string& file) {
    StandardInput input;
    if (file == standard_stream) return read_whole(input);
    return native_file_system().open(file).and_then(
        [](const std::unique_ptr<ByteSource>& source) { return read_whole(*source); });
}

Status with_rewindable_input(const std::string& file, const std::function<void(ByteSource&)>& read) {
    if (file != standard_stream) {
        return native_file_system().open(file).transform(
            [&](const std::unique_ptr<ByteSource>& source) { read(*source); });
    }
    return read_input(file).transform([&](const std::vector<std::byte>& bytes) {
        MemorySource source(bytes, input_name(file));
        read(source);
    });
}

Result<Block> load_input(const std::string& file, const LoadOptions& options) {
    StandardInput input;
    return file == standard_stream ? load(input, options) : load(file, options);
}

Form output_form(const std::string& named, const std::string& file) {
    if (named == "json" || (named.empty() && has_ending(file, ".json"))) return Form::json;
    if (named.empty()) return form_for(file);
    return named == "xml" ? Form::xml : Form::binary;
}

Status save_output(const std::string& file, View view, SaveOptions options) {
    if (file != standard_stream) {
        options.file_system = &interruptible_disk();
        return check_outside_slots(file).and_then([&] { return save(file, view, options); });
    }
    return to_standard_output(options.form.value_or(Form::binary),
                              [&](ByteSink& sink) { return save(sink, view, options); });
}

} // namespace cairn::cli
