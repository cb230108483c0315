#include "support/check.hpp"

namespace test {

std::string Notices::all() const {
    std::string text;
    for (const std::string& message : messages) text += message + '\n';
    return text;
}

std::string Notices::paths(NoticeCode code) const {
    std::string text;
    for (const Notice& notice : seen) {
        if (notice.code == code) text += (notice.path.steps.empty() ? "." : notice.path.text()) + ' ';
    }
    return text;
}

Result<Block> load_bytes(std::string_view bytes, const LoadOptions& options) {
    MemorySource source(bytes_of(bytes), "input");
    return load(source, options);
}

Document document_from(const Block& block) { return {Node::from(block.view()).value()}; }

Block block_in(const Document& document) {
    XmlNotes unused;
    return document.root.to_block({}, &unused).value();
}

Block from_xml(const std::string& records) { return load_bytes("<Data>" + records + "</Data>").value(); }

Result<std::string> save_bytes(const Block& block, const SaveOptions& options) {
    MemorySink sink;
    if (const Status saved = save(sink, block, options); !saved) return saved.error();
    return std::string(text_of(sink.bytes));
}

std::string to_xml(const Block& block) { return save_bytes(block, {.form = Form::xml}).value(); }

std::string brief(const Block& block) {
    std::string text;
    bool is_indentation = false;
    for (const char c : to_xml(block)) {
        is_indentation = c == '\n' || (is_indentation && c == ' ');
        if (!is_indentation) text += c == '"' ? '\'' : c;
    }
    const std::size_t start = text.find("<Data>");
    return start == std::string::npos ? "" : text.substr(start + 6, text.size() - start - 13);
}

bool survives(const Block& block) {
    return stream_of(load_bytes(save_bytes(block).value()).value()) == stream_of(block) &&
           stream_of(load_bytes(to_xml(block)).value()) == stream_of(block);
}

std::string stream_of(const Block& block) { return std::string(text_of(block.view().bytes())); }

std::string u32(std::uint64_t number) {
    std::string bytes;
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
    return bytes;
}

std::string record(std::string_view id, int type, std::string_view value) {
    return std::string(id) + '\0' + static_cast<char>(type) + u32(value.size()) + std::string(value);
}

std::string frame_of(std::string_view stream) {
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const char c : stream) {
        low = (low + static_cast<unsigned char>(c)) % 65521;
        high = (high + low) % 65521;
    }
    return (stream.empty() ? 'L' : stream[0]) + u32(stream.size()) + std::string(stream) + u32(high << 16U | low);
}

std::string repeat(std::string_view text, std::size_t times) {
    std::string result;
    result.reserve(text.size() * times);
    for (std::size_t count = 0; count < times; ++count) result += text;
    return result;
}

} // namespace test
