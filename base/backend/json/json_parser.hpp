#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/options.hpp>

#include <memory_resource>

// The one interface to the JSON library.
namespace cairn::backend {

struct JsonToken {
    enum class Kind : std::uint8_t { object, array, end, key, string, number, boolean, null };

    Kind kind = Kind::null;
    /// A key or a string without its escapes, or a number or a bool as it is spelled.
    std::string_view text{};
    std::size_t line = 0;
};

class JsonHandler {
public:
    virtual ~JsonHandler() = default;

    /// An error stops the parser. The handler must limit the depth, as each level costs stack.
    virtual Status token(const JsonToken& token) = 0;
    /// Without its `//`, or its `/*` and `*/`.
    virtual void comment(std::string_view text) = 0;
    virtual void line_ends() = 0;
};

/// Whether the build has the feature `json`. Without it, `parse_json` fails.
bool can_parse_json();

/// Takes comments and trailing commas too. Every error has its line.
Status parse_json(ByteSource& source, JsonHandler& handler, const LoadOptions& options);

} // namespace cairn::backend
