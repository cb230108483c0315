#include "backend/xml_library.hpp"

#include <cstdlib>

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

ParserContext make_push_parser(xmlSAXHandler& callbacks, void* user_data) {
    if (!has_memory_to_start()) return nullptr;
    // Old versions must not be started by two threads at once.
    [[maybe_unused]] static const bool is_started = [] {
        const ErrorTrap trap;
        xmlInitParser();
        return true;
    }();
    const ErrorTrap trap;
    ParserContext context(xmlCreatePushParserCtxt(&callbacks, user_data, nullptr, 0, nullptr));
    if (trap.has_run_out_of_memory()) return nullptr;
    return context;
}

} // namespace cairn::backend
