#include "backend/xml/xml_library.hpp"

#include <cstdlib>
#include <utility>

namespace cairn::backend {
namespace {

/// libxml2 crashes where it gets no memory for a thread's state, so it isn't entered when the heap is that full.
bool has_memory_to_start() {
    constexpr std::size_t enough = 16384;
    void* volatile probe = std::malloc(enough);
    const bool has_memory = probe != nullptr;
    std::free(probe);
    return has_memory;
}

} // namespace

#if LIBXML_VERSION >= 21300
ErrorTrap::ErrorTrap() = default;
ErrorTrap::~ErrorTrap() = default;
#else
namespace {
void ignore(void* /*context*/, const char* /*format*/, ...) {}
} // namespace

ErrorTrap::ErrorTrap()
    : generic_(xmlGenericError), generic_context_(xmlGenericErrorContext), structured_(xmlStructuredError),
      structured_context_(xmlStructuredErrorContext) {
    xmlSetGenericErrorFunc(nullptr, ignore);
    xmlSetStructuredErrorFunc(this, [](void* trap, ParserError error) {
        if (error->code == XML_ERR_NO_MEMORY) static_cast<ErrorTrap*>(trap)->has_run_out_of_memory_ = true;
    });
}

ErrorTrap::~ErrorTrap() {
    xmlSetGenericErrorFunc(generic_context_, generic_);
    xmlSetStructuredErrorFunc(structured_context_, structured_);
}
#endif

void FreeContext::operator()(xmlParserCtxt* context) const {
    xmlFreeDoc(context->myDoc); // A DOCTYPE can make one even for a SAX parser.
    xmlFreeParserCtxt(context);
}

namespace {

/// False for lack of memory.
bool start_library() {
    if (!has_memory_to_start()) return false;
    // Old versions must not be started by two threads at once.
    [[maybe_unused]] static const bool is_started = [] {
        const ErrorTrap trap;
        xmlInitParser();
        return true;
    }();
    return true;
}

struct FreeBuffer {
    void operator()(xmlBuffer* buffer) const { xmlBufferFree(buffer); }
};

} // namespace

std::unique_ptr<Converter> Converter::find(const std::string& encoding) {
    // iconv takes a suffix such as //IGNORE, with which it would drop characters.
    if (encoding.find('/') != std::string::npos || !start_library()) return nullptr;
    auto converter = std::make_unique<Converter>();
    const ErrorTrap trap;
    converter->handler_.reset(xmlFindCharEncodingHandler(encoding.c_str()));
    return converter->handler_ ? std::move(converter) : nullptr;
}

bool Converter::convert(decltype(xmlCharEncInFunc)* function, std::string_view& from, std::string& to) {
    // With this much room, libxml2 never has to allocate, and only the text can make it stop.
    constexpr std::size_t most_growth = 5;
    if (from.size() > most_bytes) return false;
    const ErrorTrap trap;
    const std::unique_ptr<xmlBuffer, FreeBuffer> in(xmlBufferCreateSize(from.size() + 1));
    const std::unique_ptr<xmlBuffer, FreeBuffer> out(xmlBufferCreateSize((from.size() + 1) * most_growth));
    const auto* bytes = reinterpret_cast<const xmlChar*>(from.data());
    if (!in || !out || xmlBufferAdd(in.get(), bytes, static_cast<int>(from.size())) != 0) return false;
    function(handler_.get(), out.get(), in.get());
    to += view_of(xmlBufferContent(out.get()), xmlBufferContent(out.get()) + xmlBufferLength(out.get()));
    from.remove_prefix(from.size() - static_cast<std::size_t>(xmlBufferLength(in.get())));
    return true;
}

ParserContext make_push_parser(xmlSAXHandler& callbacks, void* user_data) {
    if (!start_library()) return nullptr;
    const ErrorTrap trap;
    ParserContext context(xmlCreatePushParserCtxt(&callbacks, user_data, nullptr, 0, nullptr));
    if (trap.has_run_out_of_memory()) return nullptr;
    return context;
}

#if LIBXML_VERSION >= 21200
bool NameTables::renew_if_full(xmlParserCtxt& /*context*/) { return true; }
#else
bool NameTables::renew_if_full(xmlParserCtxt& context) {
    constexpr int most_names = 16384;
    // The library that was loaded may be newer than its headers. Versions have five digits.
    if (xmlDictSize(context.dict) < most_names || std::string_view(xmlParserVersion) >= "21200") return true;
    full_.emplace_back(xmlDictCreate());
    if (!full_.back()) return false;
    // The new table was made in the place that keeps the full one, so that nothing can fail in between.
    xmlDict* const full = context.dict;
    context.dict = full_.back().release();
    full_.back().reset(full);

    // The parser knows these by their addresses, so they must be the new table's.
    std::vector<const xmlChar**> names{&context.str_xml, &context.str_xmlns, &context.str_xml_ns};
    for (int index = 0; index < context.nsNr; ++index) names.push_back(&context.nsTab[index]);
    for (const xmlChar** name : names) {
        if (*name == nullptr) continue;
        *name = xmlDictLookup(context.dict, *name, -1);
        if (*name == nullptr) return false;
    }
    return true;
}
#endif

} // namespace cairn::backend
