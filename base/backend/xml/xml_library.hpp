#pragma once

#include <libxml/encoding.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// What differs between libxml2's versions, and how to call it so that it never prints.
namespace cairn::backend {

#if LIBXML_VERSION >= 21200
using ParserError = const xmlError*;
#else
using ParserError = xmlError*;
#endif

inline std::string_view view_of(const xmlChar* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

inline std::string_view view_of(const xmlChar* begin, const xmlChar* end) {
    return {reinterpret_cast<const char*>(begin), static_cast<std::size_t>(end - begin)};
}

/// Wraps each call into libxml2. Old versions send some errors past the parser's handler to the thread's, which by
/// default prints them. This takes that handler's place, and then gives the game's own back.
class ErrorTrap {
public:
    ErrorTrap();
    ErrorTrap(const ErrorTrap&) = delete;
    ErrorTrap& operator=(const ErrorTrap&) = delete;
    ~ErrorTrap();

    /// libxml2 may go on after that, with data missing.
    [[nodiscard]] bool has_run_out_of_memory() const { return has_run_out_of_memory_; }

private:
#if LIBXML_VERSION < 21300
    xmlGenericErrorFunc generic_ = nullptr;
    void* generic_context_ = nullptr;
    xmlStructuredErrorFunc structured_ = nullptr;
    void* structured_context_ = nullptr;
#endif
    bool has_run_out_of_memory_ = false;
};

struct FreeContext {
    void operator()(xmlParserCtxt* context) const;
};
using ParserContext = std::unique_ptr<xmlParserCtxt, FreeContext>;

/// Null for lack of memory.
ParserContext make_push_parser(xmlSAXHandler& callbacks, void* user_data);

/// Converts between UTF-8 and one other encoding. A call that gives false has run out of memory.
class Converter {
public:
    /// Null if libxml2 doesn't know the encoding.
    static std::unique_ptr<Converter> find(const std::string& encoding);

    static constexpr std::size_t most_bytes = std::size_t{256} << 20U;

    // These append to `to`, and take from the front of `from`, which holds whole characters and at most `most_bytes`.
    // They stop at bad bytes, which some converters take off too.
    bool decode(std::string_view& from, std::string& to) { return convert(xmlCharEncInFunc, from, to); }
    bool encode(std::string_view& from, std::string& to) { return convert(xmlCharEncOutFunc, from, to); }

private:
    struct Close {
        void operator()(xmlCharEncodingHandler* handler) const { xmlCharEncCloseFunc(handler); }
    };

    bool convert(decltype(xmlCharEncInFunc)* function, std::string_view& from, std::string& to);

    std::unique_ptr<xmlCharEncodingHandler, Close> handler_;
};

/// libxml2 keeps each name of an element or an attribute in a hash table. Before 2.12 that stops growing, so that many
/// different names take quadratic time, and a configuration has one for each option. This starts a new table in time.
class NameTables {
public:
    /// Call it between two pieces of input. False for lack of memory.
    bool renew_if_full(xmlParserCtxt& context);

private:
    struct Free {
        void operator()(xmlDict* table) const { xmlDictFree(table); }
    };

    /// Kept, as the names of open elements lie in them.
    std::vector<std::unique_ptr<xmlDict, Free>> full_;
};

} // namespace cairn::backend
