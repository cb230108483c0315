#include "cli/streams.hpp"

#include <cairn/file_system.hpp>
#include <cairn/guard.hpp>

#include "cli/inside_slot.hpp"
#include "cli/interruption.hpp"

#include <array>
#include <cstdio>

namespace cairn::cli {
namespace {

class StandardInput final : public ByteSource {
public:
    Result<std::size_t> read(std::span<std::byte> into) override {
        const std::size_t count = std::fread(into.data(), 1, into.size(), stdin);
        if (std::ferror(stdin) != 0) return stream_error("standard input", "read");
        return count;
    }
    [[nodiscard]] std::string name() const override { return "standard input"; }
};

/// `data` is a view or a document. `form` is the one that it gets on standard output.
template <class Data>
Status save_to_file_or_stream(const std::string& file, const Data& data, Form form, SaveOptions options) {
    if (file != standard_stream) {
        options.file_system = &interruptible_disk();
        return check_outside_slots(file).and_then([&] { return save(file, data, options); });
    }
    if (form == Form::binary && output_is_terminal())
        return Error(ErrorCode::invalid, "binary data is not written to a terminal; redirect it, or ask for XML");
    return with_output([&](ByteSink& sink) { return save(sink, data, options); },
                       form == Form::json ? escape_for_json : escape_for_xml);
}

/// Gives all that is left in `source` to `take`, a piece at a time.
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

} // namespace

Result<std::unique_ptr<ByteSource>> open_input(const std::string& file) {
    if (file == standard_stream) return std::unique_ptr<ByteSource>(std::make_unique<StandardInput>());
    return native_file_system().open(file);
}

Status with_input(const std::string& file, const std::function<Status(ByteSource&)>& read) {
    return open_input(file).and_then([&](const std::unique_ptr<ByteSource>& source) { return read(*source); });
}

std::string input_name(const std::string& file) { return file == standard_stream ? StandardInput().name() : file; }

Status blame(const std::string& file, const Status& status) {
    return status.transform_error(
        [&](const Error& error) { return error.file().empty() ? error.with_file(input_name(file)) : error; });
}

Result<Document> load_input_document(const std::string& file, const LoadOptions& options) {
    StandardInput input;
    return file == standard_stream ? load_document(input, options) : load_document(file, options);
}

Status save_output(const std::string& file, const Document& document, const Rules& rules) {
    return save_document(file, document, {.notices = tell, .rules = &rules});
}

Status save_document(const std::string& file, const Document& document, const SaveOptions& options) {
    const Form form = options.form.value_or(document.form);
    if (file != standard_stream || !output_is_terminal()) return save_to_file_or_stream(file, document, form, options);
    // A text as it was typed may have another encoding, and control characters.
    Document shown = document;
    shown.layout = {};
    return save_to_file_or_stream(file, shown, form, options);
}

Status copy_to_file(ByteSource& source, const FileName& file, const FileName& original) {
    const auto write = [&](ByteSink& sink) {
        return read_pieces(source, [&](Bytes piece) { return sink.write(piece); });
    };
    return replace_file(file, write, &interruptible_disk(), original);
}

Status write_output(const std::string& file, Bytes bytes, const FileName& source) {
    const auto write = [&](ByteSink& sink) { return sink.write(bytes); };
    if (file == standard_stream) return with_output(write, escape_for_xml);
    return check_outside_slots(file).and_then([&] { return replace_file(file, write, &interruptible_disk(), source); });
}

Result<std::vector<std::byte>> read_input(const std::string& file) {
    return open_input(file).and_then([](const std::unique_ptr<ByteSource>& source) { return read_whole(*source); });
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
    if (named.empty()) return form_for(file);
    if (named == "json") return Form::json;
    return named == "xml" ? Form::xml : Form::binary;
}

Status check_ending(const std::string& named, Form form, const std::string& file) {
    if (!named.empty() || form != Form::binary) return {};
    return check_binary_ending(file).transform_error(
        [](const Error& error) { return error.with_cause(error.cause() + "; name the form with --to"); });
}

Status guard(const std::string& file, bool force, const std::function<Status()>& check) {
    if (force || file == standard_stream) return {};
    return check_outside_slots(file).and_then([&] {
        return check().transform_error([](const Error& error) {
            if (error.code() != ErrorCode::already_exists) return error;
            return error.with_cause(error.cause() + "; to replace it anyway, give --force");
        });
    });
}

Status save_output(const std::string& file, View view, const SaveOptions& options) {
    return save_to_file_or_stream(file, view, options.form.value_or(Form::binary), options);
}

} // namespace cairn::cli
