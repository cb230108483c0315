#include "backend/json/json_input.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"

// A namespace of its own, as the game may have another version of RapidJSON.
#define RAPIDJSON_NAMESPACE cairn_rapidjson
// Version 1.1.0 adds to a null pointer to find that its buffer has no room yet, which Clang's UBSan reports.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

namespace cairn::backend {
namespace {

namespace rapid = RAPIDJSON_NAMESPACE;

/// RapidJSON's `Stream`, for reading.
class RapidStream {
public:
    using Ch = char;

    explicit RapidStream(JsonInput& input) : input_(input) {}

    [[nodiscard]] char Peek() const { return input_.peek(); }
    char Take() { return input_.take(); }
    static std::size_t Tell() { return 0; }
    /// RapidJSON finds this in place of its own.
    friend void SkipWhitespace(RapidStream& stream) {
        if (core::is_space(stream.Peek())) stream.input_.skip_space();
    }

    // Only parsing in place writes.
    static char* PutBegin() { return nullptr; }
    static void Put(char /*c*/) {}
    static std::size_t PutEnd(char* /*start*/) { return 0; }

private:
    JsonInput& input_;
};

/// RapidJSON's `Allocator`, for the reader's one buffer. Its own doesn't notice when memory runs out.
class RapidBuffer {
public:
    explicit RapidBuffer(std::pmr::memory_resource* memory = nullptr) : bytes_(detail::or_heap(memory)) {}

    void* Realloc(void* /*old*/, std::size_t /*old_size*/, std::size_t size) {
        bytes_.resize(size);
        return bytes_.data();
    }
    static void Free(void* /*bytes*/) {}

private:
    std::pmr::vector<char> bytes_;
};

/// RapidJSON's `Handler`. Numbers come as text, so the members for converted ones are never called.
class RapidHandler : public rapid::BaseReaderHandler<rapid::UTF8<>, RapidHandler> {
public:
    using Kind = JsonToken::Kind;

    RapidHandler(JsonInput& input, JsonHandler& handler) : input_(input), handler_(handler) {}

    bool Null() { return pass(Kind::null); }
    bool Bool(bool value) { return pass(Kind::boolean, value ? "true" : "false"); }
    bool RawNumber(const char* /*text*/, rapid::SizeType /*size*/, bool /*copy*/) {
        return pass(Kind::number, input_.number());
    }
    bool String(const char* text, rapid::SizeType size, bool /*copy*/) {
        return pass_string(Kind::string, {text, size});
    }
    bool Key(const char* text, rapid::SizeType size, bool /*copy*/) { return pass_string(Kind::key, {text, size}); }
    bool StartObject() { return pass(Kind::object); }
    bool StartArray() { return pass(Kind::array); }
    bool EndObject(rapid::SizeType /*count*/) { return pass(Kind::end); }
    bool EndArray(rapid::SizeType /*count*/) { return pass(Kind::end); }

    Status status;

private:
    bool pass(Kind kind, std::string_view text = {}) {
        if (Status taken = handler_.token({kind, text, input_.line()}); !taken) status = std::move(taken);
        input_.token_ends();
        return status.has_value();
    }

    bool pass_string(Kind kind, std::string_view text) {
        if (text.empty()) return pass(kind, input_.skipped_string());
        // Not left to the parser, whose versions differ on half a surrogate pair.
        if (core::is_utf8(text)) return pass(kind, text);
        status = Error(ErrorCode::damaged, core::quoted(text) + " holds half of a surrogate pair");
        return false;
    }

    JsonInput& input_;
    JsonHandler& handler_;
};

std::string_view wanted_by_parser(rapid::ParseErrorCode code) {
    switch (code) {
    case rapid::kParseErrorDocumentRootNotSingular: return "the end of the file";
    case rapid::kParseErrorObjectMissName: return "a key in double quotes";
    case rapid::kParseErrorObjectMissColon: return "a colon after the key";
    case rapid::kParseErrorObjectMissCommaOrCurlyBracket: return "a comma or }";
    case rapid::kParseErrorArrayMissCommaOrSquareBracket: return "a comma or ]";
    case rapid::kParseErrorStringUnicodeEscapeInvalidHex: return "four hex digits after \\u";
    case rapid::kParseErrorStringUnicodeSurrogateInvalid: return "both halves of a surrogate pair";
    case rapid::kParseErrorStringEscapeInvalid:
    case rapid::kParseErrorStringInvalidEncoding:
    case rapid::kParseErrorStringMissQuotationMark:
        return "the rest of a string, in which a backslash is \\\\, a tab is \\t and a line break is \\n";
    case rapid::kParseErrorNumberMissFraction: return "a digit after the point";
    case rapid::kParseErrorNumberMissExponent: return "a digit in the exponent";
    case rapid::kParseErrorUnspecificSyntaxError: return "a whole comment";
    default: return "a value";
    }
}

std::string_view advice_on(std::string_view found) {
    if (found.starts_with("<<<<<<<") || found.starts_with("=======") || found.starts_with(">>>>>>>"))
        return "; this is a merge conflict that isn't settled";
    if (found.starts_with("NaN") || found.starts_with("Infinity")) return R"(; write "nan", "inf" or "-inf")";
    return found.starts_with('\'') ? "; JSON has only double quotes" : "";
}

Error syntax_error(rapid::ParseErrorCode code, std::string_view rest) {
    const std::string_view line = rest.substr(0, std::min<std::size_t>(rest.find('\n'), 20));
    std::string found = core::quoted(line);
    if (line.empty()) found = rest.empty() ? "the end of the file" : "the end of the line";
    return {ErrorCode::damaged,
            "wanted " + std::string(wanted_by_parser(code)) + ", found " + found + std::string(advice_on(line))};
}

} // namespace

bool can_parse_json() { return true; }

Status parse_json(ByteSource& source, JsonHandler& handler, const LoadOptions& options) {
    constexpr unsigned flags =
        rapid::kParseCommentsFlag | rapid::kParseTrailingCommasFlag | rapid::kParseNumbersAsStringsFlag;
    JsonInput input(source, handler, options);
    RapidStream stream(input);
    RapidHandler events(input, handler);
    RapidBuffer buffer(options.memory);
    const rapid::ParseResult parsed =
        rapid::GenericReader<rapid::UTF8<>, rapid::UTF8<>, RapidBuffer>(&buffer).Parse<flags>(stream, events);

    if (!input.status()) return input.status();
    if (!events.status) return events.status.error().with_line(input.line());
    return parsed.IsError() ? syntax_error(parsed.Code(), input.rest()).with_line(input.line()) : input.finish();
}

} // namespace cairn::backend
